"""A board on the screen, measured in pixels."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from gomoku_tui.core.point import Point
from gomoku_tui.ui.board.geometry import Geometry
from gomoku_tui.ui.board.scene import Spots


@dataclass(frozen=True, slots=True)
class PixelGrid:
    """Positions are counted from the picture's top left corner."""

    geometry: Geometry
    cell: Size
    is_logo: bool = False  # One line across, and no labels.

    @property
    def size(self) -> Size:
        width, height = self.geometry.extent
        return Size(width * self.cell.width, height * self.cell.height)

    @property
    def box_size(self) -> Size:
        x, y = self.geometry.step
        return Size(round(x * self.cell.width), round(y * self.cell.height))

    def box_of(self, point: Point) -> Region:
        x, y = self.geometry.corner_of(point)
        return Region(round(x * self.cell.width), round(y * self.cell.height), *self.box_size)


class View(NamedTuple):
    offset: Offset  # Of the picture on the screen, in cells.
    grid: PixelGrid
    spots: Spots  # Those in view.

    @property
    def region(self) -> Region:
        return Region(*self.offset, *self.grid.geometry.extent)

    def pixels_of(self, cells: Region) -> Region:
        """The part of the picture that lies in these cells of the screen."""
        x, y, width, height = cells.translate(-self.offset)
        cell = self.grid.cell
        return Region(x * cell.width, y * cell.height, width * cell.width, height * cell.height)


FindViews = Callable[[], list[View]]


def line_width(box: Size) -> int:
    return max(1, min(box) // 32)


def crossing_in(box: Size) -> tuple[float, float]:
    """The middle of the lines. It is off the box's middle if that keeps them on whole pixels."""
    width = line_width(box)
    x = (box.width - width) // 2 + width / 2
    y = (box.height - width) // 2 + width / 2
    return x, y
