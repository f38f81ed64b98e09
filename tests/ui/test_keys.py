"""The same thing has the same key and name on every screen."""

import pytest

from gomoku_tui.core.opening import Opening
from gomoku_tui.ui.routes import Menu
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.form import FormPage
from tests.helpers import BLACK_WINS
from tests.ui.pages import leaf_page_classes, page_classes
from tests.ui.player import ESCAPE, typed

KEY_OF = {
    "Help": "question_mark",
    "Quit": "q",
    "Back": "escape",
    "Leave": "escape",
    "Undo": "u",
    "Redo": "y",
    "Hint": "exclamation_mark",
    "Pause": "p",
    "Review": "r",
    "Chat": "slash",
    "Delete": "delete",
}


def test_a_name_has_one_key():
    named = [
        (page.__name__, binding)
        for page in page_classes()
        for binding in page.BINDINGS
        if binding.description in KEY_OF
    ]
    assert {binding.description for _page, binding in named} == KEY_OF.keys()
    wrong = [(page, b.key) for page, b in named if KEY_OF[b.description] not in b.key.split(",")]
    assert wrong == []


def test_every_screen_but_a_form_names_the_help():
    screens = [page for page in leaf_page_classes() if not issubclass(page, Dialog | FormPage)]
    lacking = [page for page in screens if "Help" not in {b.description for b in page.BINDINGS}]
    assert lacking == []


@pytest.mark.parametrize(
    ("route", "keys"),
    [
        (Menu.HISTORY, ""),
        (Menu.LESSONS, ""),
        ({}, typed(BLACK_WINS)),
        ({"opening": Opening.SWAP}, typed("h8 h9 i8")),
    ],
)
@pytest.mark.sample(route=[Menu.HISTORY, {}])
async def test_the_help_opens_above_lists_and_side_dialogs(start, route, keys):
    async with start(route) as player:
        await player.send(keys)
        before = player.app.screen
        await player.send("?")
        assert "Black moves first." in player.text
        await player.send(ESCAPE)
        assert player.app.screen is before


async def test_ctrl_z_suspends_from_a_dialog_too(start):
    async with start({}) as player:
        stopped_on = []
        player.app.action_stop_process = lambda: stopped_on.append(player.app.screen.is_modal)
        await player.send("\x1ar\x1a")
        assert stopped_on == [False, True]
