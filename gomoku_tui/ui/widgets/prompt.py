"""A line under the board in which to type: a point, a remark, a comment."""

from collections.abc import Awaitable, Callable
from typing import Final

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from gomoku_tui.ui.widgets.fields import LineInput

_SHORT: Final = 40


class Prompt(Horizontal):
    """Hidden until it is opened."""

    BINDINGS = [Binding("enter", "submit")]

    def compose(self) -> ComposeResult:
        self._field = LineInput("", "", _SHORT, keeps_arrows=True)
        yield Static()
        yield self._field

    @property
    def is_open(self) -> bool:
        return self.display

    @property
    def is_long(self) -> bool:
        return self.is_open and self.has_class("-long")

    def open(
        self,
        label: str,
        take: Callable[[str], Awaitable[None]],
        text: str = "",
        example: str = "",
        length: int = _SHORT,
    ) -> None:
        self._take = take
        self.query_one(Static).update(label)
        self.set_class(length > _SHORT, "-long")
        self._show(True)
        field = self._field
        field.max_length, field.placeholder, field.value = length, example, text[:length]
        field.cursor_position = len(field.value)
        self.screen.set_focus(field)

    def close(self) -> None:
        self._show(False)
        self.screen.set_focus(None)

    async def action_submit(self) -> None:
        self.close()
        await self._take(self._field.value.strip())

    def _show(self, shown: bool) -> None:
        """In the place of the message line. A class on the screen would restyle all of it."""
        self.display = shown
        self.screen.query_one("StatusLine, NoticeLine").set_class(shown, "-covered")
        self.screen.refresh_bindings()
