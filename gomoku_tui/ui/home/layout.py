"""Places the home screen's logo and menu and, in a large window, a board beside them."""

from typing import Final

from textual.geometry import Region, Size
from textual.layout import ArrangeResult, Layout
from textual.widget import Widget

from gomoku_tui.ui.board.painter import painter_of
from gomoku_tui.ui.board.stage import place
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.home.menu import HomeMenu, plan_menu

_MENU_WIDTH: Final = 58
_WIDE_MENU_WIDTH: Final = 78
_LOWEST_WITH_WIDE_MENU: Final = 30
_LOGO_HEIGHT: Final = 5
_SMALLEST_WITH_BOARD: Final = Size(116, 34)
_NARROW_MENU_WIDTH: Final = 44  # Beside the board, until there is room for a wide one.
_NARROWEST_WITH_BOARD_AND_WIDE_MENU: Final = 190
_BOARD_MARGIN: Final = Size(4, 1)


class HomeLayout(Layout):
    name = "home"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        if len(children) < 3:  # They are being mounted or removed.
            return []
        logo, menu, board = children
        assert isinstance(menu, HomeMenu)
        assert isinstance(board, Board)
        wanted = _WIDE_MENU_WIDTH if size.height >= _LOWEST_WITH_WIDE_MENU else _MENU_WIDTH
        width = min(wanted, size.width - 2)
        x = (size.width - width) // 2
        placements = []
        if size.width >= _SMALLEST_WITH_BOARD.width and size.height >= _SMALLEST_WITH_BOARD.height:
            if size.width < _NARROWEST_WITH_BOARD_AND_WIDE_MENU:
                width = _NARROW_MENU_WIDTH
            room = size - (width + 2 * _BOARD_MARGIN.width, 2 * _BOARD_MARGIN.height)
            extent = painter_of(parent.app).fit(board.scene.size, room).extent
            left = (size.width - extent.width - _BOARD_MARGIN.width - width) // 2
            placements.append(
                place(board, Region(left, (size.height - extent.height) // 2, *extent))
            )
            x = left + extent.width + _BOARD_MARGIN.width
        logo_region, menu_region = _logo_above_menu(menu, Region(x, 0, width, size.height))
        return [*placements, place(logo, logo_region), place(menu, menu_region)]


def _logo_above_menu(menu: HomeMenu, room: Region) -> tuple[Region, Region]:
    """The logo shrinks to a line before the menu scrolls."""
    for logo_height in (_LOGO_HEIGHT, 1):
        left_over = room.size - (0, logo_height)
        needed = plan_menu(menu.entries, left_over).height
        if needed <= left_over.height:
            break
    menu_height = min(needed, left_over.height)
    top = (left_over.height - menu_height) // 2
    logo = Region(room.x, top, room.width, logo_height)
    return logo, Region(room.x, logo.bottom, room.width, menu_height)
