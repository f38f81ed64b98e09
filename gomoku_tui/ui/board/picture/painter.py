"""Lays out a picture of a board, and keeps its place free of text."""

from dataclasses import dataclass
from math import ceil
from typing import Final

from rich.segment import Segment
from textual.geometry import Size, clamp
from textual.strip import Strip

from gomoku_tui.ui.board.geometry import Cells, Geometry
from gomoku_tui.ui.board.scene import Spots
from gomoku_tui.ui.terminal.frame import PICTURE_CELL

_MAX_PIXELS: Final = 2400  # Of a side. A visitor's terminal can claim any size.
_MARGIN: Final = 0.65  # In steps from line to line.
_MIN_STEP: Final = 0.75  # In rows. Below that the labels cannot be read.


@dataclass(frozen=True, slots=True)
class PicturePainter:
    cell: Size  # In pixels.
    whole_cells: bool  # Whether each point must fill whole cells, since the mouse tells no pixels.
    least_gain: float = 0  # In rows: how much a step must grow to leave whole cells.

    def fit(self, size: int, room: Size) -> Geometry:
        width = min(room.width, _MAX_PIXELS // self.cell.width)
        height = min(room.height, _MAX_PIXELS // self.cell.height)
        room = Size(width, height)
        side = min(width * self.cell.width, height * self.cell.height)
        step = int(side / (size + 2 * _MARGIN))
        in_cells = self._fit_to_cells(size, room)
        least_rows = in_cells.step.y + self.least_gain if self.least_gain else _MIN_STEP
        if self.whole_cells or step < least_rows * self.cell.height:
            return in_cells
        return self._fit_to_pixels(size, step)

    def render_line(self, geometry: Geometry, spots: Spots, y: int) -> Strip:
        if y >= geometry.extent.height:
            return Strip([])
        width = geometry.extent.width
        return Strip([Segment(PICTURE_CELL * width)], width)

    def _fit_to_pixels(self, size: int, step: int) -> Geometry:
        cell = self.cell
        side = step * (size + 2 * _MARGIN)
        extent = Size(ceil(side / cell.width), ceil(side / cell.height))
        left = (extent.width * cell.width - step * size) // 2
        top = (extent.height * cell.height - step * size) // 2
        origin = Cells(left / cell.width, top / cell.height)
        step_in_cells = Cells(step / cell.width, step / cell.height)
        return Geometry(size, extent, origin, step_in_cells, size, size)

    def _fit_to_cells(self, size: int, room: Size) -> Geometry:
        for rows_per_point in range(room.height // size, 1, -1):
            geometry = self._in_cells(size, room, rows_per_point)
            if not geometry.scrolls:
                return geometry
        return self._in_cells(size, room, 1)

    def _in_cells(self, size: int, room: Size, rows_per_point: int) -> Geometry:
        step = self._square(rows_per_point)
        margin = self._square(max(1, rows_per_point // 2))
        columns = clamp((room.width - 2 * margin.width) // step.width, 1, size)
        rows = clamp((room.height - 2 * margin.height) // step.height, 1, size)
        width = columns * step.width + 2 * margin.width
        height = rows * step.height + 2 * margin.height
        return Geometry(size, Size(width, height), Cells(*margin), Cells(*step), columns, rows)

    def _square(self, rows: int) -> Size:
        columns = round(rows * self.cell.height / self.cell.width)
        return Size(max(1, columns), rows)
