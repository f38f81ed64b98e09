"""The only module that uses private parts of Textual. It gives each of them a public name.

`tests/ui/test_textual_internals.py` fails when Textual changes one.
"""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any

from rich.console import RenderableType
from textual._compositor import ChopsUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Offset, Size
from textual.keys import _character_to_key
from textual.screen import Screen
from textual.strip import Strip


class AppWithHooks(App[None], inherit_bindings=False):
    crash: Exception | None = None  # Whoever runs the app reports it.

    def prepare_styles(self, screen: Screen[Any]) -> None:
        """Called before a screen is shown."""

    def write_to_terminal(self, text: str) -> None:
        if self._driver:
            self._driver.write(text)

    def _load_screen_css(self, screen: Screen[Any]) -> None:
        self.prepare_styles(screen)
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


def release_closed_widgets() -> None:
    """A method's cache in Textual keeps the drawn lines of the last 1,024 widgets alive."""
    StylesCache.get_inner_outer.cache_clear()
