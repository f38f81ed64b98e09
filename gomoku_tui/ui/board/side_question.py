"""A question, or a result, beside the board."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.i18n.language import N_
from gomoku_tui.ui.board.side_dialog import SideDialog
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.page import Result


class SideQuestion(SideDialog[Result]):
    """Gives the chosen option. Enter picks the first, and Escape gives None."""

    BINDINGS = [Binding("escape", "back", N_("Back"))]

    def __init__(
        self, board_size: int, title: str, heading: str, detail: str, options: Mapping[Result, str]
    ) -> None:
        super().__init__(board_size)
        self._title = title
        self._heading = heading
        self._detail = detail
        self._options = options

    def compose(self) -> ComposeResult:
        body: list[Widget] = [
            Static(Content(self._heading), classes="heading"),
            Static(Content(self._detail), classes="detail"),
        ]
        buttons: list[Widget] = [
            ActionButton(label, f"pick({index})")
            for index, label in enumerate(self._options.values())
        ]
        yield from self.compose_sheet(self._title, body, buttons)

    def action_pick(self, index: int) -> None:
        self.answer(list(self._options)[index])
