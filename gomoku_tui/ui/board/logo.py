"""The name of the game, on a row of stones."""

from typing import Final

from textual.content import Content
from textual.geometry import Offset, Size
from textual.widget import Widget

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Point
from gomoku_tui.ui.board.geometry import Cells, Geometry
from gomoku_tui.ui.board.painter import painter_of
from gomoku_tui.ui.board.picture.painter import PicturePainter
from gomoku_tui.ui.board.picture.view import PixelGrid, View
from gomoku_tui.ui.board.scene import Spot
from gomoku_tui.ui.board.text.cell import Cell, Dot
from gomoku_tui.ui.board.text.grid import Crossing
from gomoku_tui.ui.board.text.painter import TextPainter
from gomoku_tui.ui.board.text.sprites import gap, sprite
from gomoku_tui.ui.terminal.ascii import stones_are_letters
from gomoku_tui.ui.terminal.frame import PICTURE_CELL

_NAME: Final = "GOMOKU"
_COLOURS: Final = [Colour.BLACK, Colour.WHITE] * 3
_STONES: Final = [Spot(colour, text=letter) for colour, letter in zip(_COLOURS, _NAME, strict=True)]
_STONE_ROWS: Final = 3
_PICTURE_SIZE: Final = Size(42, 4)


class Logo(Widget):
    def render(self) -> Content:
        painter = painter_of(self.app)
        view = self.picture_view()
        if view:
            width, height = _PICTURE_SIZE
            return Content("\n".join([PICTURE_CELL * width] * height))
        if not self._has_room or self.app.native_ansi_color or stones_are_letters(self.app):
            return Content.styled("  ".join(_NAME), "bold $primary")
        cell = Cell(_STONE_ROWS, painter.glyphs if isinstance(painter, TextPainter) else "blocks")
        rows = [_row(cell, row) for row in range(cell.height)]
        rim = Content("▄" * rows[0].cell_length)
        top, bottom = rim.stylize("$board-wood"), rim.stylize("$background on $board-wood")
        return Content("\n").join([top, *rows, bottom])

    @property
    def _has_room(self) -> bool:
        return self.size.height >= _STONE_ROWS + 2

    def picture_view(self) -> View | None:
        """None where the logo is text."""
        painter = painter_of(self.app)
        if not (self._has_room and isinstance(painter, PicturePainter)):
            return None
        spare_width = self.size.width - _PICTURE_SIZE.width
        if spare_width < 0:
            return None
        grid = PixelGrid(_geometry(_PICTURE_SIZE, painter.cell), painter.cell, is_logo=True)
        centred = Offset(spare_width // 2, 0)
        spots = {Point(x, 0): spot for x, spot in enumerate(_STONES)}
        return View(self.content_region.offset + centred, grid, spots)


def _geometry(extent: Size, cell: Size) -> Geometry:
    count = len(_STONES)
    pixels = min(_STONE_ROWS * cell.height, extent.width * cell.width // (count + 1))
    step = Cells(pixels / cell.width, pixels / cell.height)
    origin = Cells((extent.width - count * step.x) / 2, (extent.height - step.y) / 2)
    return Geometry(count, extent, origin, step, columns=count, rows=1)


def _row(cell: Cell, row: int) -> Content:
    line = gap(Spot(), Spot(), cell, row)
    dots = [line, line]
    for stone in _STONES:
        dots += sprite(stone, Crossing(), cell)[row]
        dots.append(line)
    dots.append(line)
    return Content.assemble(*((dot.character, _style(dot)) for dot in dots))


def _style(dot: Dot) -> str:
    weight = "bold" if dot.bold else "not bold"
    return f"{weight} $board-{dot.ink} on $board-{dot.ground}"
