"""The only module that uses private parts of Textual. It gives each of them a public name.

`tests/ui/test_textual_internals.py` fails when Textual changes one.
"""

from typing import Any

from rich.console import Console, RenderableType
from rich.control import Control
from textual._compositor import ChopsUpdate
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

__all__ = ["AppWithHooks", "DriverWithHooks", "XTermParser"]


class AppWithHooks(App[None], inherit_bindings=False):
    crash: Exception | None = None  # Whoever runs the app reports it.

    def prepare_styles(self, screen: Screen[Any]) -> None:
        """Called before a screen is shown."""

    def write_to_terminal(self, text: str) -> None:
        if self._driver:
            self._driver.write(text)

    def add_line_filter(self, line_filter: LineFilter) -> None:
        self._filters.append(line_filter)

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
        if isinstance(renderable, ChopsUpdate):
            renderable = _TightUpdate(renderable.chops, renderable.spans, renderable.chop_ends)
        super()._display(screen, renderable)


class DriverWithHooks(Driver):
    @property
    def app(self) -> App[Any]:
        return self._app

    def set_size(self, size: tuple[int, int]) -> None:
        self._size = size


class _TightUpdate(ChopsUpdate):
    """Textual repaints from a widget's left edge up to a change. This sends only the change."""

    def render_segments(self, console: Console) -> str:
        output = []
        for y, left, right in self.spans:
            for end, (start, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or start >= right or end <= left:
                    continue
                if len(strip.text) == strip.cell_length:  # Never cut through a wide character.
                    first = max(start, left)
                    strip = strip.crop(first - start, min(end, right) - start)
                    start = first
                output += [Control.move_to(start, y).segment.text, strip.render(console)]
        return "".join(output)
