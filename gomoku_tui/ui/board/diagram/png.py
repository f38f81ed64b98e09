"""A diagram as PNG, drawn as the picture board is."""

from io import BytesIO
from typing import Final

from textual.geometry import Size

from gomoku_tui.ui.board.geometry import Cells, Geometry
from gomoku_tui.ui.board.palette import Palette
from gomoku_tui.ui.board.picture.background import draw_background
from gomoku_tui.ui.board.picture.sprites import paste_spot
from gomoku_tui.ui.board.picture.view import PixelGrid
from gomoku_tui.ui.board.scene import Scene

_CELL: Final = Size(24, 24)  # In pixels. A point takes two each way, and a margin one and a half.


def draw(scene: Scene, palette: Palette) -> bytes:
    size = scene.size
    side = 2 * size + 3
    geometry = Geometry(size, Size(side, side), Cells(1.5, 1.5), Cells(2, 2), size, size)
    grid = PixelGrid(geometry, _CELL)
    image = draw_background(grid, palette, plain=False)
    for point, spot in scene.spots.items():
        paste_spot(image, spot, grid.box_of(point), palette)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
