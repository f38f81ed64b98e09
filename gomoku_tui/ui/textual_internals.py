"""The only module that uses private parts of Textual. It gives each of them a public name.

`tests/ui/test_textual_internals.py` fails when Textual changes one.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Final
from weakref import WeakSet

from rich import _wrap
from rich.console import RenderableType
from textual._compositor import ChopsUpdate, Compositor, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.cache import LRUCache
from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.css.types import CSSLocation
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Offset, Region, Size
from textual.keys import _character_to_key
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from gomoku_tui.i18n.spacing import UNBREAKABLE

_MAX_PARSED_SOURCES: Final = 512

# Textual wraps text by this pattern of Rich's, which breaks only at spaces. Chinese has none.
_wrap.re_word = UNBREAKABLE


class SharedStylesheet(Stylesheet):
    """The apps in one process share the parsed rules, which are a fifth of an app's start."""

    def _parse_rules(
        self,
        css: str,
        read_from: CSSLocation,
        is_default_rules: bool = False,
        tie_breaker: int = 0,
        scope: str = "",
    ) -> list[RuleSet]:
        parser = _parser_for(tuple(self._variables.items()))
        return parser._parse_rules(css, read_from, is_default_rules, tie_breaker, scope)

    def reparse(self) -> None:
        self.parse()


@cache
def _parser_for(variables: tuple[tuple[str, str], ...]) -> Stylesheet:
    """One for each theme. It keeps what it has parsed."""
    parser = Stylesheet(variables=dict(variables))
    parser._parse_cache.grow(_MAX_PARSED_SOURCES)
    return parser


class CroppingCompositor(Compositor):
    """Renders only the lines of an update. Textual's renders all widgets for a clock's tick."""

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterator[tuple[Region, Region, list[Strip]]]:
        crop = crop or self.size.region
        rows = Region(0, crop.y, self.size.width, crop.height)
        for widget, (region, clip) in self.visible_widgets.items():
            shown = region.intersection(clip).intersection(rows)
            if shown and shown.overlaps(crop):
                yield region, shown, widget.render_lines(shown.translate(-region.offset))


class AppWithHooks(App[None], inherit_bindings=False):
    crash: Exception | None = None  # Whoever runs the app reports it.

    def __init__(self, driver_class: type[Driver] | None = None) -> None:
        super().__init__(driver_class)
        self.stylesheet = SharedStylesheet(variables=self.get_css_variables())
        self.all_widgets: WeakSet[Widget] = WeakSet()  # With those that have been removed.

    def break_cycles(self) -> None:
        """Frees an app that has ended, without the garbage collector, by breaking its cycles."""
        for node in [*self.all_widgets, self.stylesheet, self]:
            for part in vars(node).values():
                if isinstance(part, LRUCache):
                    _unlink(part)
            vars(node).clear()

    def prepare_styles(self, screen: Screen[Any]) -> None:
        """Called before a screen is shown."""

    def write_to_terminal(self, text: str) -> None:
        if self._driver:
            self._driver.write(text)

    def _register_child(
        self, parent: DOMNode, child: Widget, before: int | None, after: int | None
    ) -> None:
        self.all_widgets.add(child)
        super()._register_child(parent, child, before, after)

    def _start_widget(self, parent: Widget, widget: Widget) -> None:
        self.all_widgets.add(widget)  # A scroll bar.
        super()._start_widget(parent, widget)

    def _load_screen_css(self, screen: Screen[Any]) -> None:
        self.prepare_styles(screen)
        if not isinstance(screen._compositor, CroppingCompositor):
            screen._compositor = CroppingCompositor()
        super()._load_screen_css(screen)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback. A test needs that, and a user does not."""
        self.crash = self.crash or error
        if self.is_headless:
            super()._handle_exception(error)
        else:
            self.exit(return_code=1)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """Our driver takes the lines of an update, where Textual's take escape codes."""
        if isinstance(self._driver, DriverWithHooks):
            if self._running and not self._batch_count:
                self._driver.draw(_pieces_of(renderable), screen.outer_size)
            renderable = None
        super()._display(screen, renderable)


class DriverWithHooks(Driver):
    @property
    def app(self) -> App[Any]:
        return self._app

    def set_size(self, size: tuple[int, int]) -> None:
        self._size = size

    def report_crash(self, error: Exception) -> None:
        self._app._handle_exception(error)

    @abstractmethod
    def draw(self, pieces: Iterable[tuple[Offset, Strip]], size: Size) -> None:
        """Show parts of lines, which were laid out for a screen of that size."""


class InputParser(XTermParser):
    def use_pixel_mouse(self, cell: Size | None) -> None:
        """With the size of a cell, mouse reports are in pixels. With None, in cells."""
        self.mouse_pixels = cell is not None
        self.terminal_size = (1, 1)
        self.terminal_pixel_size = cell


def key_name(character: str) -> str:
    """As bindings name it: `question_mark` for `?`."""
    return _character_to_key(character)


def _pieces_of(update: RenderableType | None) -> Iterator[tuple[Offset, Strip]]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield Offset(update.region.x, y), Strip.join(strips)
    elif isinstance(update, ChopsUpdate):
        for y, left, right in update.spans:
            chops = zip(update.chops[y].items(), update.chop_ends[y], strict=False)
            for (start, strip), end in chops:
                if strip is not None and start < right and end > left:
                    yield Offset(start, y), strip


def _unlink(lru_cache: LRUCache[Any, Any]) -> None:
    """Its entries form a ring."""
    for link in lru_cache._cache.values():
        link.clear()


def release_closed_widgets() -> None:
    """A method's cache in Textual keeps the drawn lines of the last 1,024 widgets alive."""
    StylesCache.get_inner_outer.cache_clear()
