"""Asks for one line of text."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.language import N_, _
from gomoku_tui.ui.widgets.button import ActionButton, ButtonRow
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.fields import LineInput
from gomoku_tui.ui.widgets.key_hints import KeyHints


class TextDialog(Dialog[str]):
    BINDINGS = [
        Binding("enter", "submit", N_("OK")),
        Binding("escape", "back", N_("Cancel")),
    ]

    def __init__(self, question: str, example: str, length: int, text: str = "") -> None:
        super().__init__()
        self._question = question
        self._field = LineInput(text, example, length, keeps_arrows=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet"):
            yield Static(Content(self._question), classes="heading")
            yield self._field
            with ButtonRow():
                yield ActionButton(_("OK"), "submit")
                yield ActionButton(_("Cancel"), "back")
        yield KeyHints()

    def first_focus(self) -> LineInput:
        return self._field

    def action_submit(self) -> None:
        self.answer(self._field.value.strip())


class PasteDialog(TextDialog):
    async def take_paste(self, text: str) -> None:
        self.answer(text)
