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
from gomoku_tui.ui.board.text.sprites import Crossing, Dot, sprite

_CELLS: Final = [Size(*cell) for cell in [(18, 9), (14, 7), (10, 5), (6, 3), (4, 2), (2, 1)]]
_LEFT_MARGIN: Final = 3  # Row numbers.
_RIGHT_MARGIN: Final = 1
_FRAME_ROWS: Final = 3  # A rim above and below, and the letters again at the bottom.
# Without colour, these grounds are shown in reverse video.
_REVERSED: Final = ("cursor", "lit", "foul", "black")


class TextPainter:
    def __init__(self, palette: Palette, *, colours: int, ascii_only: bool) -> None:
        """`colours` is how many the terminal shows: 0, 16, 256 or more."""
        self._palette = palette
        self._colours = colours
        self._letters = ascii_only or not colours
        self._styles: dict[tuple[Paint, Paint, bool], Style] = {}

    def fit(self, size: int, room: Size) -> Geometry:
        width = room.width - _LEFT_MARGIN - _RIGHT_MARGIN
        height = room.height - 1
        fitting = (c for c in _CELLS if c.width * size <= width and c.height * size <= height)
        cell = next(fitting, _CELLS[-1])
        columns = clamp(width // cell.width, 1, size)
        rows = clamp(height // cell.height, 1, size)
        framed = height - size * cell.height >= _FRAME_ROWS
        extent = Size(
            _LEFT_MARGIN + columns * cell.width + _RIGHT_MARGIN,
            1 + rows * cell.height + (_FRAME_ROWS if framed else 0),
        )
        origin = Cells(_LEFT_MARGIN, 2 if framed else 1)
        return Geometry(size, extent, origin, Cells(*cell), columns, rows)

    def render_line(self, geometry: Geometry, spots: Spots, y: int) -> Strip:
        width, height = geometry.extent
        line = y - int(geometry.origin.y)
        if geometry.origin.y == 2 and y in (0, height - 1):
            dots = [self._rim(lower=y > 0)] * width
        elif 0 <= line < geometry.rows * geometry.step.y:
            dots = self._row(geometry, spots, line)
        else:
            columns = ascii_uppercase[geometry.left : geometry.right + 1]
            letters = "".join(f"{letter:^{geometry.step.x}}" for letter in columns)
            dots = _label(" " * _LEFT_MARGIN + letters + " " * _RIGHT_MARGIN)
        return Strip(
            Segment("".join(dot.character for dot in run), self._style(*look))
            for look, run in groupby(dots, lambda dot: (dot.ink, dot.ground, dot.underline))
        )

    def _rim(self, *, lower: bool) -> Dot:
        if self._colours <= 16:
            return Dot(" ", "wood", "wood")
        # Many fonts leave a gap above the upper half block, so the lower rim swaps colours.
        return Dot("▄", "outside", "wood") if lower else Dot("▄", "wood", "outside")

    def _row(self, geometry: Geometry, spots: Spots, line: int) -> list[Dot]:
        cell = Size(int(geometry.step.x), int(geometry.step.y))
        from_top, within = divmod(line, cell.height)
        y = geometry.top - from_top
        number = y + 1 if within == (cell.height - 1) // 2 else ""
        dots = _label(f"{number:>2} ")
        stars = star_points(geometry.size)
        edge = geometry.size - 1
        for x in range(geometry.left, geometry.right + 1):
            point = Point(x, y)
            crossing = Crossing(x > 0, x < edge, y < edge, y > 0, point in stars)
            dots += sprite(spots.get(point, Spot()), crossing, cell, self._letters)[within]
        return dots + _label(" " * _RIGHT_MARGIN)

    def _style(self, ink: Paint, ground: Paint, underline: bool) -> Style:
        look = (ink, ground, underline)
        if look not in self._styles:
            if ground == "cursor" and ink in ("line", "label", "alert"):
                ink = "white"
            self._styles[look] = Style(
                color=self._palette[ink].rich_color,
                bgcolor=self._palette[ground].rich_color,
                underline=underline or None,
                reverse=(not self._colours and ground in _REVERSED) or None,
            )
        return self._styles[look]


def _label(text: str) -> list[Dot]:
    return [Dot(character, "label", "wood") for character in text]
