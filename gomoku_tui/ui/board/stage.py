"""Places the board and the panel beside it in the middle of a screen."""

from collections.abc import Callable
from typing import Final

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from gomoku_tui.ui.board.painter import painter_of
from gomoku_tui.ui.board.widget import Board

PANEL_WIDTH: Final = 28
_PANEL_HEIGHT: Final = 19
_GAP: Final = 1


class StageLayout(Layout):
    """Any child but a `Board` takes the panel's place, so a dialog can cover the panel exactly."""

    name = "stage"

    def __init__(self, board_size: Callable[[], int], bars: int = 0) -> None:
        """`bars` rows stay free above and below."""
        self._bars = bars
        self._board_size = board_size

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        size -= (0, 2 * self._bars)
        alone = all(isinstance(child, Board) for child in children)
        beside = 0 if alone else PANEL_WIDTH + _GAP
        extent = painter_of(parent.app).fit(self._board_size(), size - (beside, 0)).extent
        left = (size.width - extent.width - beside) // 2
        board = Region(left, (size.height - extent.height) // 2, *extent)
        height = min(size.height, max(_PANEL_HEIGHT, extent.height))
        panel = Region(board.right + _GAP, (size.height - height) // 2, PANEL_WIDTH, height)
        return [
            WidgetPlacement(
                (board if isinstance(child, Board) else panel).translate((0, self._bars)),
                NULL_OFFSET,
                NULL_SPACING,
                child,
            )
            for child in children
        ]


class Stage(Widget):
    @property
    def layout(self) -> Layout:
        return StageLayout(lambda: self.query_one(Board).scene.size)
