"""Where each point of the board falls on the screen. Drawing and the mouse share this."""

from dataclasses import dataclass, replace
from typing import Final, Self

from textual.geometry import Offset, Region, Size, clamp

from gomoku_tui.core.point import Point

CELLS: Final = tuple(
    Size(*cell) for cell in [(18, 9), (14, 7), (10, 5), (6, 3), (4, 2), (3, 1), (2, 1)]
)
LEFT_MARGIN: Final = 3  # Row numbers.
RIGHT_MARGIN: Final = 1
_FRAME_ROWS: Final = 3  # A rim above and below, and the letters again at the bottom.


@dataclass(frozen=True, slots=True)
class Geometry:
    size: int
    cell: Size
    columns: int  # How many are in view.
    rows: int
    framed: bool
    left: int = 0  # The first column in view.
    bottom: int = 0  # The lowest row in view.

    @classmethod
    def fit(cls, size: int, room: Size) -> Self:
        """The largest stones that fit, or else as many of the smallest as do."""
        width, height = room.width - LEFT_MARGIN - RIGHT_MARGIN, room.height - 1
        fitting = (c for c in CELLS if c.width * size <= width and c.height * size <= height)
        cell = next(fitting, CELLS[-1])
        columns = clamp(width // cell.width, 1, size)
        rows = clamp(height // cell.height, 1, size)
        return cls(size, cell, columns, rows, framed=height - size * cell.height >= _FRAME_ROWS)

    @property
    def extent(self) -> Size:
        height = 1 + self.grid.height + (_FRAME_ROWS if self.framed else 0)
        return Size(self.grid.right + RIGHT_MARGIN, height)

    @property
    def grid(self) -> Region:
        top = 2 if self.framed else 1
        return Region(
            LEFT_MARGIN, top, self.columns * self.cell.width, self.rows * self.cell.height
        )

    def region_of(self, point: Point) -> Region:
        x = self.grid.x + (point.x - self.left) * self.cell.width
        y = self.grid.bottom - (point.y - self.bottom + 1) * self.cell.height
        return Region(x, y, *self.cell)

    def nearest_point(self, offset: Offset) -> Point:
        """The point at an offset. On a margin, it is the next point beyond the view, if any."""
        x = self.left + (offset.x - self.grid.x) // self.cell.width
        y = self.bottom + (self.grid.bottom - 1 - offset.y) // self.cell.height
        return self.clamp(Point(x, y))

    def clamp(self, point: Point) -> Point:
        return Point(clamp(point.x, 0, self.size - 1), clamp(point.y, 0, self.size - 1))

    def showing(self, point: Point, margin: int) -> Self:
        """Scrolled as little as it takes to show a point and `margin` lines around it."""

        def start(current: int, target: int, span: int) -> int:
            before, after = min(margin, span // 2), min(margin, (span - 1) // 2)
            nearest = clamp(current, target + after - span + 1, target - before)
            return clamp(nearest, 0, self.size - span)

        left = start(self.left, point.x, self.columns)
        return replace(self, left=left, bottom=start(self.bottom, point.y, self.rows))


def centre(size: int) -> Point:
    return Point(size // 2, size // 2)


def star_points(size: int) -> frozenset[Point]:
    inset = 3 if size >= 13 else 2
    lines = [inset, size - 1 - inset] if size >= 9 else []
    if size % 2 and size >= 19:
        lines.append(size // 2)
    stars = {Point(x, y) for x in lines for y in lines}
    return frozenset(stars | {centre(size)} if size % 2 else stars)
