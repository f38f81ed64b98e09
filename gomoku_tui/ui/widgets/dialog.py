"""The bases of the dialogs."""

from textual.binding import Binding
from textual.screen import ModalScreen
from textual.widget import Widget

from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.page import Page, Result


class Dialog(Page[Result], ModalScreen[Result], inherit_bindings=False):
    BINDINGS = [
        Binding("down,right,tab,j,l", "step_focus(1)"),
        Binding("up,left,shift+tab,k,h", "step_focus(-1)"),
        Binding("ctrl+c,ctrl+q", "app.quit", priority=True),
    ]

    def on_mount(self) -> None:
        self.set_focus(self.first_focus())

    def first_focus(self) -> Widget | None:
        buttons = self.query(ActionButton)
        return (buttons.filter("#default") or buttons).first() if buttons else None

    def answer(self, result: Result) -> None:
        if self.is_active:  # The second click of a double click finds it already closed.
            self.dismiss(result)
