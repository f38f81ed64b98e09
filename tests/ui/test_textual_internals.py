import ast
import inspect
import pkgutil
import re
from functools import cache
from importlib import import_module

from textual._compositor import Compositor
from textual.app import App
from textual.content import Content
from textual.css.stylesheet import Stylesheet
from textual.driver import Driver
from textual.screen import Screen
from textual.widgets import TextArea

from gomoku_tui import ui
from gomoku_tui.ui import textual_internals
from gomoku_tui.ui.textual_internals import (
    AppWithHooks,
    CroppingCompositor,
    DriverWithHooks,
    SharedStylesheet,
)
from gomoku_tui.ui.widgets.page import Page
from tests.ui.player import LEFT

PRIVATE_NAME = re.compile(r"(?:self\.|def )(_[a-z]\w*)")


@cache
def private_names(cls):
    return set(PRIVATE_NAME.findall(inspect.getsource(cls)))


def textuals_private_names(cls):
    bases = [base for base in cls.__mro__ if base.__module__.startswith("textual")]
    return set().union(*map(private_names, bases))


def test_no_other_module_uses_or_hides_a_private_name_of_textual():
    found = []
    for info in pkgutil.walk_packages(ui.__path__, f"{ui.__name__}."):
        module = import_module(info.name)
        if module is textual_internals:
            continue
        source = inspect.getsource(module)
        found += re.findall(r"from textual\S*\._\w+|\b(?:app|screen)\._\w+", source)
        for node in ast.parse(source).body:
            if isinstance(node, ast.ClassDef):
                used = set(PRIVATE_NAME.findall(ast.unparse(node)))
                clashes = used & textuals_private_names(getattr(module, node.name))
                found += [f"{node.name}.{name}" for name in clashes]
    assert found == []


def test_textual_still_has_the_private_names_that_are_used():
    assert private_names(AppWithHooks) <= textuals_private_names(App)
    assert private_names(DriverWithHooks) <= textuals_private_names(Driver)
    assert private_names(CroppingCompositor) <= textuals_private_names(Compositor)
    assert private_names(SharedStylesheet) <= textuals_private_names(Stylesheet)


def test_the_overridden_methods_still_have_their_parameters():
    methods = {name: each for name, each in vars(AppWithHooks).items() if inspect.isfunction(each)}
    overridden = [name for name in methods if re.match("_[a-z]", name)]
    assert overridden
    for name in overridden:
        theirs = inspect.signature(getattr(App, name))
        assert list(inspect.signature(methods[name]).parameters) == list(theirs.parameters)


async def test_a_screens_own_css_applies(start):
    class Styled(Screen):
        CSS = "Styled { padding: 3; }"

    async with start({}) as player:
        await player.app.push_screen(Styled())
        assert player.app.screen.styles.padding.top == 3


async def test_keys_and_pastes_reach_a_text_area(start):
    class Editor(Page):
        def compose(self):
            yield TextArea()

    async with start({}) as player:
        await player.app.push_screen(Editor())
        area = player.app.screen.query_one(TextArea)
        player.app.screen.set_focus(area)
        await player.send(f"ac{LEFT}b\r\x1b[200~x\ry\x07\x1b[201~z")
        assert area.text == "ab\nx\nyzc"


def test_chinese_wraps_between_characters_but_not_before_a_full_stop():
    lines = Content("得 10 分为胜利。").wrap(12)
    assert [line.plain for line in lines] == ["得 10 分为胜", "利。"]
