"""A line under the board in which to type: a point, a remark, a comment."""

from collections.abc import Awaitable, Callable
from typing import Final

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from gomoku_tui.ui.widgets.fields import LineInput

_DEFAULT_LENGTH: Final = 40


def _no_preview(_text: str) -> str:
    return ""


class Prompt(Horizontal):
    """Hidden until it is opened."""

    BINDINGS = [Binding("enter", "submit")]

    def __init__(self, after_submit: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._after_submit = after_submit
        self._preview: Callable[[str], str] = _no_preview
        self._label = Static()
        self._field = LineInput("", "", _DEFAULT_LENGTH, keeps_arrows=True)
        self._note = Static(classes="note")

    def compose(self) -> ComposeResult:
        yield self._label
        yield self._field
        yield self._note

    def on_mount(self) -> None:
        self.watch(self._field, "value", self._show_preview, init=False)

    @property
    def is_open(self) -> bool:
        return self.display

    @property
    def has_long_text(self) -> bool:
        """Whether a comment or a remark is being typed, rather than a point."""
        return self.has_class("-long") and bool(self._field.value)

    def open(
        self,
        label: str,
        on_submit: Callable[[str], Awaitable[None]],
        text: str = "",
        example: str = "",
        length: int = _DEFAULT_LENGTH,
        preview: Callable[[str], str] = _no_preview,
    ) -> None:
        """`preview` gets the text at each change, and "" at the end. It returns a note to show."""
        self._on_submit = on_submit
        self._preview = preview
        self._label.update(label)
        self.set_class(length > _DEFAULT_LENGTH, "-long")
        self._show(True)
        self._field.max_length = length
        self._field.placeholder = example
        self._field.value = text[:length]
        self._field.cursor_position = len(self._field.value)
        self.screen.set_focus(self._field)

    def close(self) -> None:
        self._field.value = ""
        self._show(False)
        self.screen.set_focus(None)

    async def action_submit(self) -> None:
        text = self._field.value.strip()
        self.close()
        await self._on_submit(text)
        await self._after_submit()

    def _show_preview(self, text: str) -> None:
        note = self._preview(text)
        if note != self._note.content:
            self._note.update(note)
            self.set_class(bool(note), "-with-note")

    def _show(self, shown: bool) -> None:
        """In the place of the message line. A class on the screen would restyle all of it."""
        self.display = shown
        self.screen.query_one("StatusLine, NoticeLine").set_class(shown, "-covered")
        self.screen.refresh_bindings()
