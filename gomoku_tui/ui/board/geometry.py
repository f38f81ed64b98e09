"""Where each point of the board falls on the screen. Drawing and the mouse share this."""

from dataclasses import dataclass, replace
from math import ceil, floor
from typing import NamedTuple, Self

from textual.geometry import Region, Size, clamp

from gomoku_tui.core.point import Point


class Cells(NamedTuple):
    """Columns and rows. In a picture they need not be whole."""

    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Geometry:
    """Each point in view has a box of one `step`. Labels and the rim lie outside the boxes."""

    size: int
    extent: Size  # Of the whole board.
    origin: Cells  # The top left corner of the top left box.
    step: Cells
    columns: int  # How many are in view.
    rows: int
    left: int = 0  # The first column in view.
    bottom: int = 0  # The lowest row in view.

    @property
    def top(self) -> int:
        """The highest row in view."""
        return self.bottom + self.rows - 1

    @property
    def right(self) -> int:
        """The last column in view."""
        return self.left + self.columns - 1

    @property
    def scrolls(self) -> bool:
        return self.columns < self.size or self.rows < self.size

    def shows(self, point: Point) -> bool:
        return self.left <= point.x <= self.right and self.bottom <= point.y <= self.top

    def corner_of(self, point: Point) -> Cells:
        """The top left corner of a point's box."""
        x = self.origin.x + (point.x - self.left) * self.step.x
        y = self.origin.y + (self.top - point.y) * self.step.y
        return Cells(x, y)

    def region_of(self, point: Point) -> Region:
        """Every cell that a point's box touches."""
        x, y = self.corner_of(point)
        return Region.from_corners(floor(x), floor(y), ceil(x + self.step.x), ceil(y + self.step.y))

    def point_at(self, position: Cells) -> Point:
        """The point whose box holds a position. On a margin it is out of view."""
        column = floor((position.x - self.origin.x) / self.step.x)
        row = floor((position.y - self.origin.y) / self.step.y)
        return Point(self.left + column, self.top - row)

    def clamp(self, point: Point) -> Point:
        return Point(clamp(point.x, 0, self.size - 1), clamp(point.y, 0, self.size - 1))

    def showing(self, point: Point, margin: int) -> Self:
        """Scrolled as little as it takes to show a point and `margin` lines around it."""

        def start(current: int, target: int, span: int) -> int:
            before = min(margin, span // 2)
            after = min(margin, (span - 1) // 2)
            nearest = clamp(current, target + after - span + 1, target - before)
            return clamp(nearest, 0, self.size - span)

        left = start(self.left, point.x, self.columns)
        bottom = start(self.bottom, point.y, self.rows)
        return replace(self, left=left, bottom=bottom)


def centre(size: int) -> Point:
    return Point(size // 2, size // 2)


def star_points(size: int) -> frozenset[Point]:
    inset = 3 if size >= 13 else 2
    lines = [inset, size - 1 - inset] if size >= 9 else []
    has_centre = size % 2 == 1
    if has_centre and size >= 19:
        lines.append(size // 2)
    stars = {Point(x, y) for x in lines for y in lines}
    if has_centre:
        stars.add(centre(size))
    return frozenset(stars)
