"""Places the board and its panel: side by side, or the panel below in a narrow window."""

from typing import Final, NamedTuple

from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size, clamp
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget

from gomoku_tui.ui.board.geometry import Geometry
from gomoku_tui.ui.board.painter import Painter, painter_of
from gomoku_tui.ui.board.widget import Board

PANEL_WIDTH: Final = 28  # The least, beside the board.
_WIDEST_PANEL: Final = 76
_PANEL_HEIGHT: Final = 19  # Beside a board that is lower.
_NARROWEST_STAGE_WITH_SIDE_PANEL: Final = 64
_PANEL_WIDTH_BELOW: Final = 50  # Below a board that is narrower.
_PANEL_ROWS_BELOW: Final = (7, 4, 2)  # The panel gives up rows before the board scrolls.
_LOWEST_FRAMED_PANEL: Final = 6
_LOWEST_WINDOW_WITH_TITLE: Final = 21


class Places(NamedTuple):
    board: Region
    panel: Region
    stacked: bool  # Whether the panel is below the board.

    @property
    def tight(self) -> bool:
        """Whether the panel is too low for a frame."""
        return self.panel.height < _LOWEST_FRAMED_PANEL


def title_rows(window: Size) -> int:
    """In a low window the board needs the row."""
    return 1 if window.height >= _LOWEST_WINDOW_WITH_TITLE else 0


def divide(painter: Painter, board_size: int, room: Size) -> Places:
    """The panel goes beside the board, unless the board is larger with the panel below."""
    above = _fit_above_panel(painter, board_size, room)
    if room.width < _NARROWEST_STAGE_WITH_SIDE_PANEL:
        return _stacked(above.extent, room)
    beside = painter.fit(board_size, room - (PANEL_WIDTH + 1, 0))
    leaves_full_panel = room.height - above.extent.height >= _PANEL_ROWS_BELOW[0]
    if leaves_full_panel and _merit(above) > _merit(beside):
        return _stacked(above.extent, room)
    return _side_by_side(beside.extent, room)


def divide_steadily(painter: Painter, board_size: int, room: Size, lent_rows: int) -> Places:
    """The panel gives up the rows that a long message took, so that the board does not jump."""
    usual = divide(painter, board_size, room + Size(0, lent_rows))
    panel = usual.panel.intersection(room.region)
    if usual.board.bottom <= room.height and panel.height >= _PANEL_ROWS_BELOW[-1]:
        return usual._replace(panel=panel)
    return divide(painter, board_size, room)


def _merit(geometry: Geometry) -> tuple[int, float]:
    """More points in view count first, and then larger points."""
    return geometry.columns * geometry.rows, geometry.step.y


def _fit_above_panel(painter: Painter, board_size: int, room: Size) -> Geometry:
    for rows in _PANEL_ROWS_BELOW:
        geometry = painter.fit(board_size, room - (0, rows))
        if geometry.rows == board_size:
            break
    return geometry


def _stacked(extent: Size, room: Size) -> Places:
    board = Region((room.width - extent.width) // 2, 0, *extent)
    width = min(room.width, max(extent.width, _PANEL_WIDTH_BELOW))
    height = max(0, room.height - extent.height)
    panel = Region((room.width - width) // 2, board.bottom, width, height)
    return Places(board, panel, stacked=True)


def _side_by_side(extent: Size, room: Size) -> Places:
    spare = room.width - extent.width
    gap = 2 if spare >= PANEL_WIDTH + 10 else 1
    margins = 2 if spare >= PANEL_WIDTH + 3 else 0
    widest = min(_WIDEST_PANEL, room.width // 2)
    width = clamp(spare - gap - margins, PANEL_WIDTH, widest)
    height = min(room.height, max(_PANEL_HEIGHT, extent.height))
    board = Region((spare - gap - width) // 2, (room.height - extent.height) // 2, *extent)
    panel = Region(board.right + gap, (room.height - height) // 2, width, height)
    return Places(board, panel, stacked=False)


def place(widget: Widget, region: Region) -> WidgetPlacement:
    return WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, widget)


class Stage(Widget):
    """Holds a `Board` and at most one panel.

    It has the class `-stacked` while the panel is below the board, and `-tight` while the panel is
    too low for a frame.
    """

    @property
    def layout(self) -> Layout:
        return _StageLayout()

    def rows_lent_to_messages(self, room: Size) -> int:
        """A line that is as high as its text usually has one row."""
        lines = [each for each in self.siblings if each.display and each.styles.is_auto_height]
        heights = [line.get_content_height(room, self.app.size, room.width) for line in lines]
        return sum(max(0, height - 1) for height in heights)

    def set_classes_for(self, places: Places) -> None:
        self.set_class(places.stacked, "-stacked")
        self.set_class(places.tight, "-tight")


class _StageLayout(Layout):
    name = "stage"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        assert isinstance(parent, Stage)
        painter = painter_of(parent.app)
        boards = [child for child in children if isinstance(child, Board)]
        if not boards:
            return []
        board = boards[0]
        if children == boards:
            extent = painter.fit(board.scene.size, size).extent
            spare = size - extent
            return [place(board, Region(spare.width // 2, spare.height // 2, *extent))]
        lent_rows = parent.rows_lent_to_messages(size)
        places = divide_steadily(painter, board.scene.size, size, lent_rows)
        parent.call_next(parent.set_classes_for, places)  # Styles must not change during a layout.
        return [place(each, places.board if each is board else places.panel) for each in children]
