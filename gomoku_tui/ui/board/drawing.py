"""Chooses between a text board and a picture, by the setting and what the terminal can do."""

from functools import partial
from typing import Any, Final

from textual.app import App
from textual.geometry import Size

from gomoku_tui.storage.settings import BoardStyle
from gomoku_tui.ui.board.painter import Painter
from gomoku_tui.ui.board.palette import Palette
from gomoku_tui.ui.board.picture.painter import PicturePainter
from gomoku_tui.ui.board.picture.view import PixelGrid, View
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.terminal.output import Pictures
from gomoku_tui.ui.terminal.probe import Abilities

_USUAL_CELL: Final = Size(10, 20)  # For a style that is forced on a terminal that tells nothing.


def automatic_style(abilities: Abilities, window: Size) -> BoardStyle:
    if abilities.multiplexer or not abilities.cell_size(window):
        return "text"
    if abilities.kitty:  # Konsole has both, and draws sixel with faults.
        return "kitty"
    return "sixel" if abilities.sixel else "text"


def picture_board(
    app: App[Any], style: BoardStyle, abilities: Abilities, window: Size, palette: Palette
) -> tuple[Painter, Pictures]:
    """Pillow is imported only here, so that a text board starts without it."""
    from gomoku_tui.ui.board.picture.kitty import KittyPictures
    from gomoku_tui.ui.board.picture.sixel import SixelPictures

    known_cell = abilities.cell_size(window)
    cell = known_cell or _USUAL_CELL
    find_views = partial(_views_in, app, cell)
    if style == "sixel":
        return PicturePainter(cell, whole_cells=True), SixelPictures(find_views, palette)
    pixel_mouse = known_cell if abilities.pixel_mouse else None
    painter = PicturePainter(cell, whole_cells=not pixel_mouse)
    return painter, KittyPictures(find_views, palette, pixel_mouse)


def _views_in(app: App[Any], cell: Size) -> list[View]:
    """The boards of the top screen, and of those that show behind a dialog."""
    views = []
    for screen in reversed(app.screen_stack):
        views += [_view_of(board, cell) for board in screen.walk_children(Board) if board.size]
        if not screen.is_modal:
            break
    return views


def _view_of(board: Board, cell: Size) -> View:
    geometry = board.geometry
    spots = {point: spot for point, spot in board.spots.items() if geometry.shows(point)}
    return View(board.content_region.offset, PixelGrid(geometry, cell), spots)
