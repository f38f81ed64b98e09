"""The base of the dialogs that cover the panel, and leave the board in view."""

from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.geometry import Region, Size
from textual.layout import ArrangeResult, Layout
from textual.widget import Widget

from gomoku_tui.ui.board.painter import painter_of
from gomoku_tui.ui.board.stage import divide, place, title_rows
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import Result

_STATUS_ROWS: Final = 1
_LOWEST_WITH_BUTTONS_IN_A_COLUMN: Final = 14
_LOWEST_WITH_FRAME: Final = 7
_ROW_OF_BUTTONS_WIDTH: Final = 44  # With the frame.


class SideDialog(Dialog[Result]):
    """Its class is `-low` if the buttons must share a row, and `-tight` if no frame fits either."""

    def __init__(self, board_size: int) -> None:
        super().__init__()
        self._board_size = board_size

    def compose_sheet(self, title: str, body: list[Widget], buttons: list[Widget]) -> ComposeResult:
        with Vertical(classes="sheet") as sheet:
            sheet.border_title = Content(title)
            yield Vertical(*body, classes="body")
            yield Vertical(*buttons, classes="buttons")
        yield KeyHints()

    @property
    def layout(self) -> Layout:
        return _SheetLayout()

    def sheet_region(self) -> Region:
        window = self.app.size
        top = title_rows(window)
        hint_rows = self._hint_rows_of_page()
        room = window - (0, top + _STATUS_ROWS + hint_rows)
        places = divide(painter_of(self.app), self._board_size, room)
        panel = places.panel.translate((0, top))
        if not places.stacked:
            return _widened_for_buttons(panel, window)
        # A panel below the board is low, so all down to the dialog's own row of hints is covered.
        sheet = panel.grow((0, 0, _STATUS_ROWS + hint_rows - 1, 0))
        if sheet.height < _LOWEST_WITH_FRAME:
            return Region(0, panel.y, window.width, window.height - panel.y)
        return sheet

    def _hint_rows_of_page(self) -> int:
        """Some pages have two in a narrow window."""
        stack = self.app.screen_stack
        below = stack[: stack.index(self)] if self in stack else stack
        page = next(screen for screen in reversed(below) if not screen.is_modal)
        heights = [hints.styles.height for hints in page.query_children(KeyHints)]
        return sum(int(height.value) for height in heights if height)

    def set_classes_for(self, sheet: Region) -> None:
        self.set_class(sheet.height < _LOWEST_WITH_BUTTONS_IN_A_COLUMN, "-low")
        self.set_class(sheet.height < _LOWEST_WITH_FRAME, "-tight")

    def on_mount(self) -> None:
        self.set_classes_for(self.sheet_region())

    def on_resize(self, _event: events.Resize) -> None:
        self.set_classes_for(self.sheet_region())


def _widened_for_buttons(panel: Region, window: Size) -> Region:
    """Where the buttons share a row, the sheet may have to cover a part of the board."""
    if panel.height >= _LOWEST_WITH_BUTTONS_IN_A_COLUMN or panel.width >= _ROW_OF_BUTTONS_WIDTH:
        return panel
    left = min(panel.x, window.width - _ROW_OF_BUTTONS_WIDTH)
    return Region(left, panel.y, _ROW_OF_BUTTONS_WIDTH, panel.height)


class _SheetLayout(Layout):
    name = "sheet"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, SideDialog)
        return [place(child, parent.sheet_region()) for child in children]
