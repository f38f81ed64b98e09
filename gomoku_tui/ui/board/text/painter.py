"""Lays out the text board, and draws it line by line."""

from itertools import groupby
from string import ascii_uppercase
from typing import Final

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Size, clamp
from textual.strip import Strip

from gomoku_tui.core.point import Point
from gomoku_tui.ui.board.geometry import Cells, Geometry, star_points
from gomoku_tui.ui.board.palette import Paint, Palette
from gomoku_tui.ui.board.scene import Spot, Spots
from gomoku_tui.ui.board.text.cell import Cell, Dot, Glyphs, Rule
from gomoku_tui.ui.board.text.grid import Crossing
from gomoku_tui.ui.board.text.sprites import gap, sprite

_CELL_HEIGHTS: Final = (9, 7, 5, 4, 3, 2, 1)
_LEFT_MARGIN: Final = 4  # Row numbers.
_RIGHT_MARGIN: Final = 1  # Arrows, if the board scrolls.
_FRAME_ROWS: Final = 3  # A rim above and below, and the letters again at the bottom.
_EMPTY: Final = Spot()
# How grounds are shown without colour.
_WITHOUT_COLOUR: Final[dict[Paint, Style]] = {
    "cursor": Style(reverse=True, underline=True),
    "lit": Style(reverse=True),
    "foul": Style(reverse=True),
    "black": Style(reverse=True),
    "four": Style(underline=True, italic=True),
    "three": Style(underline=True),
}


class TextPainter:
    def __init__(
        self, palette: Palette, *, colours: int, ascii_only: bool, smooth: bool = False
    ) -> None:
        """`colours` is how many the terminal shows: 0, 16, 256 or more. For `smooth` see Glyphs."""
        self._palette = palette
        self._colours = colours
        self.glyphs: Glyphs = "smooth" if smooth else "blocks"
        if ascii_only or not colours:
            self.glyphs = "letters"
        self._styles: dict[tuple[Paint, Paint, Rule, bool], Style] = {}

    def fit(self, size: int, room: Size) -> Geometry:
        width = room.width - _LEFT_MARGIN - _RIGHT_MARGIN
        height = room.height - 1
        most_rows = min(width // 2, height) // max(size, 1)
        cell = Cell(next((rows for rows in _CELL_HEIGHTS if rows <= most_rows), 1), self.glyphs)
        columns = clamp(width // cell.width, 1, size)
        rows = clamp(height // cell.height, 1, size)
        framed = height - size * cell.height >= _FRAME_ROWS
        extent = Size(
            _LEFT_MARGIN + columns * cell.width + _RIGHT_MARGIN,
            1 + rows * cell.height + (_FRAME_ROWS if framed else 0),
        )
        # A box takes half of the gap on each side, so both gaps are repainted with it.
        left = _LEFT_MARGIN - 0.5 if cell.has_gap else _LEFT_MARGIN
        origin = Cells(left, 2 if framed else 1)
        return Geometry(size, extent, origin, Cells(cell.width, cell.height), columns, rows)

    def render_line(self, geometry: Geometry, spots: Spots, y: int) -> Strip:
        width, height = geometry.extent
        cell = Cell(int(geometry.step.y), self.glyphs)
        line = y - int(geometry.origin.y)
        if geometry.origin.y == 2 and y in (0, height - 1):
            dots = [self._rim(lower=y > 0)] * width
        elif 0 <= line < geometry.rows * cell.height:
            dots = self._row(geometry, spots, cell, line)
        else:
            dots = self._letters(geometry, cell)
        return Strip(
            Segment("".join(dot.character for dot in run), self._style(*look))
            for look, run in groupby(dots, lambda dot: (dot.ink, dot.ground, dot.rule, dot.bold))
        )

    def _rim(self, *, lower: bool) -> Dot:
        if self._colours <= 16 or self.glyphs == "letters":
            return Dot(" ", "wood", "wood")
        # Many fonts leave a gap above the upper half block, so the lower rim swaps colours.
        return Dot("▄", "outside", "wood") if lower else Dot("▄", "wood", "outside")

    def _letters(self, geometry: Geometry, cell: Cell) -> list[Dot]:
        columns = ascii_uppercase[geometry.left : geometry.right + 1]
        letters = "".join(f"{letter:^{cell.width}}" for letter in columns)
        return [
            *_label("  "),
            self._arrow("◀<", shown=geometry.left > 0),
            *_label(" " + letters),
            self._arrow("▶>", shown=geometry.right < geometry.size - 1),
        ]

    def _row(self, geometry: Geometry, spots: Spots, cell: Cell, line: int) -> list[Dot]:
        from_top, row = divmod(line, cell.height)
        y = geometry.top - from_top
        number = y + 1 if row == cell.middle_row else ""
        dots = _label(f"{number:>3}" if cell.has_gap else f"{number:>3} ")
        stars = star_points(geometry.size)
        edge = geometry.size - 1
        before = _EMPTY if geometry.left > 0 else None
        for x in range(geometry.left, geometry.right + 1):
            point = Point(x, y)
            spot = spots.get(point, _EMPTY)
            if cell.has_gap:
                dots.append(gap(before, spot, cell, row))
            crossing = Crossing(x > 0, x < edge, y < edge, y > 0, point in stars)
            dots += sprite(spot, crossing, cell)[row]
            before = spot
        if cell.has_gap:
            dots.append(gap(before, _EMPTY if geometry.right < edge else None, cell, row))
        if y == geometry.top and y < edge:
            return [*dots, self._arrow("▲^", shown=True)]
        return [*dots, self._arrow("▼v", shown=y == geometry.bottom and y > 0)]

    def _arrow(self, forms: str, *, shown: bool) -> Dot:
        """`forms` is the arrow, then its stand-in among letters."""
        if not shown:
            return Dot(" ", "label", "wood")
        arrow, stand_in = forms[0], forms[1]
        return Dot(stand_in if self.glyphs == "letters" else arrow, "alert", "wood", bold=True)

    def _style(self, ink: Paint, ground: Paint, rule: Rule, bold: bool) -> Style:
        look = (ink, ground, rule, bold)
        if look not in self._styles:
            if ground == "cursor" and ink in ("line", "faint-line", "label", "alert"):
                ink = "white"
            style = Style(
                color=self._palette[ink].rich_color,
                bgcolor=self._palette[ground].rich_color,
                underline=rule == "underline" or None,
                strike=rule == "strike" or None,
                bold=(bold and self._colours != 16) or None,  # There, bold black turns grey.
            )
            if not self._colours:
                style += _WITHOUT_COLOUR.get(ground)
            self._styles[look] = style
        return self._styles[look]


def _label(text: str) -> list[Dot]:
    return [Dot(character, "label", "wood") for character in text]
