"""The name of the game, on a row of stones."""

from typing import Final

from textual.content import Content
from textual.widget import Widget

from gomoku_tui.core.lines import Colour
from gomoku_tui.ui.board.painter import painter_of
from gomoku_tui.ui.board.scene import Spot
from gomoku_tui.ui.board.text.cell import Cell, Dot
from gomoku_tui.ui.board.text.grid import Crossing
from gomoku_tui.ui.board.text.painter import TextPainter
from gomoku_tui.ui.board.text.sprites import gap, sprite
from gomoku_tui.ui.terminal.ascii import stones_are_letters

_NAME: Final = "GOMOKU"
_COLOURS: Final = [Colour.BLACK, Colour.WHITE] * 3
_STONE_ROWS: Final = 3


class Logo(Widget):
    def render(self) -> Content:
        if self.size.height < 5 or self.app.native_ansi_color or stones_are_letters(self.app):
            return Content.styled("  ".join(_NAME), "bold $primary")
        painter = painter_of(self.app)
        cell = Cell(_STONE_ROWS, painter.glyphs if isinstance(painter, TextPainter) else "blocks")
        rows = [_row(cell, row) for row in range(cell.height)]
        rim = Content("▄" * rows[0].cell_length)
        top, bottom = rim.stylize("$board-wood"), rim.stylize("$background on $board-wood")
        return Content("\n").join([top, *rows, bottom])


def _row(cell: Cell, row: int) -> Content:
    line = gap(Spot(), Spot(), cell, row)
    dots = [line, line]
    for colour, letter in zip(_COLOURS, _NAME, strict=True):
        dots += sprite(Spot(colour, text=letter), Crossing(), cell)[row]
        dots.append(line)
    dots.append(line)
    return Content.assemble(*((dot.character, _style(dot)) for dot in dots))


def _style(dot: Dot) -> str:
    weight = "bold" if dot.bold else "not bold"
    return f"{weight} $board-{dot.ink} on $board-{dot.ground}"
