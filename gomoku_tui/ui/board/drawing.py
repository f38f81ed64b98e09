"""Chooses between a text board and a picture, by the setting and what the terminal can do."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, Final

from textual.app import App
from textual.geometry import Size

from gomoku_tui.storage.settings import BoardStyle
from gomoku_tui.ui.board.logo import Logo
from gomoku_tui.ui.board.painter import Painter
from gomoku_tui.ui.board.palette import Palette, palette_of
from gomoku_tui.ui.board.picture.painter import PicturePainter
from gomoku_tui.ui.board.picture.view import PixelGrid, View
from gomoku_tui.ui.board.text.painter import TextPainter
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.terminal.interface import Terminal
from gomoku_tui.ui.terminal.output import Pictures
from gomoku_tui.ui.terminal.probe import Abilities

_USUAL_CELL: Final = Size(10, 20)  # For a style that is forced on a terminal that tells nothing.
_SIXEL_GAIN: Final = 0.3  # Points that share cells take about twice the bytes to draw again.


@dataclass(slots=True)
class BoardDrawing:
    """All that decides how an app's boards are drawn."""

    style: BoardStyle
    theme: str
    colours: int
    ascii_only: bool
    abilities: Abilities = field(default_factory=Abilities)

    def choose(self, app: App[Any], terminal: Terminal | None) -> tuple[Painter, Pictures | None]:
        cell = self.abilities.cell_size(terminal) if terminal else None
        style = self._automatic_style(cell) if self.style == "auto" else self.style
        if style == "text" or not terminal:
            return self._text_painter(palette_of(app.current_theme)), None
        # A picture has the colours of the chosen theme, however few the text has.
        palette = palette_of(app.available_themes[self.theme])
        pixel_mouse = cell if self.abilities.pixel_mouse else None
        return _picture_board(app, style, palette, cell or _USUAL_CELL, pixel_mouse)

    def _automatic_style(self, cell: Size | None) -> BoardStyle:
        if self.ascii_only or not self.colours or self.abilities.multiplexer or not cell:
            return "text"
        if self.abilities.kitty:  # Konsole has both, and draws sixel with faults.
            return "kitty"
        return "sixel" if self.abilities.sixel else "text"

    def _text_painter(self, palette: Palette) -> Painter:
        smooth = self.abilities.smooth_glyphs
        return TextPainter(palette, colours=self.colours, ascii_only=self.ascii_only, smooth=smooth)


def _picture_board(
    app: App[Any], style: BoardStyle, palette: Palette, cell: Size, pixel_mouse: Size | None
) -> tuple[Painter, Pictures]:
    """Pillow is imported only here, so that a text board starts without it."""
    from gomoku_tui.ui.board.picture.kitty import KittyPictures
    from gomoku_tui.ui.board.picture.sixel import SixelPictures

    find_views = partial(_views_in, app, cell)
    if style == "sixel":
        painter = PicturePainter(cell, whole_cells=not pixel_mouse, least_gain=_SIXEL_GAIN)
        return painter, SixelPictures(find_views, palette, pixel_mouse)
    painter = PicturePainter(cell, whole_cells=not pixel_mouse)
    return painter, KittyPictures(find_views, palette, pixel_mouse)


def _views_in(app: App[Any], cell: Size) -> list[View]:
    """The boards and the logo of the top screen, and of those that show behind a dialog."""
    views = []
    for screen in reversed(app.screen_stack):
        views += [_view_of(board, cell) for board in screen.walk_children(Board) if board.size]
        views += filter(None, (logo.picture_view() for logo in screen.walk_children(Logo)))
        if not screen.is_modal:
            break
    return views


def _view_of(board: Board, cell: Size) -> View:
    geometry = board.geometry
    spots = {point: spot for point, spot in board.spots.items() if geometry.shows(point)}
    return View(board.content_region.offset, PixelGrid(geometry, cell), spots)
