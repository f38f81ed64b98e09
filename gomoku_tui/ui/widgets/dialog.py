"""The base of the dialogs."""

from textual.binding import ActiveBinding, Binding
from textual.screen import ModalScreen
from textual.widget import Widget

from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.input_guard import InputGuard
from gomoku_tui.ui.widgets.page import PROCESS_KEYS, Page, Result


class Dialog(Page[Result], ModalScreen[Result], inherit_bindings=False):
    BINDINGS = [
        Binding("down,right,tab,j,l", "step_focus(1)"),
        Binding("up,left,shift+tab,k,h", "step_focus(-1)"),
        *PROCESS_KEYS,
    ]

    guard: InputGuard | None = None  # Set on a dialog that appears unasked.

    @property
    def _is_guarded(self) -> bool:
        return bool(self.guard and self.guard.is_blocking)

    @property
    def takes_input(self) -> bool:
        return super().takes_input and not self._is_guarded

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """Ctrl+C and Ctrl+Z work even while the dialog is guarded."""
        bindings = super().active_bindings
        if self._is_guarded:
            return {key: active for key, active in bindings.items() if active.binding.priority}
        return bindings

    def on_mount(self) -> None:
        self.set_focus(self.first_focus())

    def first_focus(self) -> Widget | None:
        buttons = self.query(ActionButton)
        preferred = buttons.filter("#default") or buttons
        return preferred.first() if preferred else None

    def answer(self, result: Result) -> None:
        if self.is_active:  # The second click of a double click finds it already closed.
            self.dismiss(result)
