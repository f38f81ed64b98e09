"""Asks before something that cannot be undone."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.language import N_, _
from gomoku_tui.ui.widgets.button import ActionButton, ButtonRow
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import Result


class ConfirmDialog(Dialog[Result]):
    """Gives the chosen option, or None. `y` picks the first.

    Enter cancels unless the first option is `harmless`: a mistyped point, such as r5 and Enter
    on a board that ends at o, must not resign the round.
    """

    BINDINGS = [
        Binding("y", "pick(0)"),
        Binding("escape,n", "back", N_("Cancel")),
    ]

    def __init__(
        self, question: str, detail: str, options: Mapping[Result, str], *, harmless: bool = False
    ) -> None:
        super().__init__()
        self._question = question
        self._detail = detail
        self._options = options
        self._harmless = harmless

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet"):
            yield Static(Content(self._question), classes="heading")
            yield Static(Content(self._detail), classes="detail")
            with ButtonRow():
                for index, label in enumerate(self._options.values()):
                    yield ActionButton(label, f"pick({index})")
                cancel_id = None if self._harmless else "default"
                yield ActionButton(_("Cancel"), "back", id=cancel_id)
        yield KeyHints()

    def hints(self) -> list[Binding]:
        first_label = next(iter(self._options.values()))
        return [Binding("y", "pick(0)", first_label), *super().hints()]

    def action_pick(self, index: int) -> None:
        self.answer(list(self._options)[index])
