import pytest
from textual.geometry import Region, Size

from gomoku_tui.ui.board.geometry import Cells, Geometry
from gomoku_tui.ui.board.stage import PANEL_WIDTH, divide


class FillingPainter:
    """Its board is square and fills the room, as a picture does. It scrolls below a row a point."""

    def fit(self, size, room):
        rows = min(room.height, room.width // 2)
        if rows > size:
            step = rows / (size + 1)
            return Geometry(
                size, Size(2 * rows, rows), Cells(0, 0), Cells(2 * step, step), size, size
            )
        shown = Size(min(size, room.width // 2 - 1), min(size, room.height - 1))
        extent = Size(2 * shown.width + 2, shown.height + 1)
        return Geometry(size, extent, Cells(0, 0), Cells(2, 1), *shown)


@pytest.mark.parametrize("size", [9, 15, 26])
def test_board_and_panel_fit_every_room_and_never_overlap(size):
    for width in range(40, 220, 7):
        for height in range(9, 70, 3):
            board, panel, stacked = divide(FillingPainter(), size, Size(width, height))
            room = Region(0, 0, width, height)
            assert room.contains_region(board)
            assert room.contains_region(panel)
            assert (panel.y >= board.bottom) if stacked else (panel.x > board.right)
            assert panel.width >= PANEL_WIDTH
            assert panel.height >= 2


@pytest.mark.parametrize(
    ("room", "stacked"),
    [((45, 27), True), ((50, 37), True), ((80, 60), True), ((80, 21), False), ((200, 57), False)],
)
def test_the_panel_goes_where_the_board_is_larger(room, stacked):
    assert divide(FillingPainter(), 15, Size(*room)).stacked == stacked


def test_the_panel_gives_up_rows_before_the_board_scrolls():
    places = divide(FillingPainter(), 15, Size(40, 18))
    assert (places.board.height, places.panel.height, places.tight) == (16, 2, True)


def test_a_large_window_is_used():
    places = divide(FillingPainter(), 15, Size(200, 57))
    assert places.board.height == 57
    assert places.board.width + places.panel.width >= 190
