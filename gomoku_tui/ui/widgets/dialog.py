"""The bases of the dialogs."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.layout import Layout
from textual.screen import ModalScreen
from textual.widget import Widget

from gomoku_tui.ui.board.stage import StageLayout
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.key_hints import KeyHints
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


class SideDialog(Dialog[Result]):
    """Takes the side panel's place, or a strip below the board, and leaves the board in view."""

    def __init__(self, board_size: int) -> None:
        super().__init__()
        self._board_size = board_size

    @property
    def layout(self) -> Layout:
        # The game screen has a title bar above its stage, and a status line below.
        return super().layout if self.compact else StageLayout(lambda: self._board_size, bars=1)

    def compose_sheet(self, title: str, body: list[Widget], buttons: list[Widget]) -> ComposeResult:
        with Vertical(classes="sheet") as sheet:
            sheet.border_title = title
            yield Vertical(*body, classes="body")
            yield Vertical(*buttons, classes="buttons")
        yield KeyHints()
