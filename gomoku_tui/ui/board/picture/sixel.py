"""Shows boards in sixel. The terminal keeps no images, so what changes is drawn again."""

from collections.abc import Iterator
from typing import Final

from PIL import Image
from textual.color import BLACK, WHITE
from textual.geometry import Offset, Region, Size

from gomoku_tui.ui.board.palette import Palette
from gomoku_tui.ui.board.picture.background import bevel_tones, draw_background, wood_tones
from gomoku_tui.ui.board.picture.sixel_encoding import Rgb, SixelEncoder
from gomoku_tui.ui.board.picture.sprites import GHOST_OPACITY, TINT_OPACITY, paste_spot
from gomoku_tui.ui.board.picture.view import FindViews, PixelGrid, View
from gomoku_tui.ui.board.scene import Spots, changed_points
from gomoku_tui.ui.terminal.frame import Frame, move_to
from gomoku_tui.ui.terminal.output import CLEAR_SCREEN

_MAX_PIXELS: Final = 996  # Of a side. xterm drops each band of six rows that passes row 1,000.
_GREYS: Final = (0, 0.07, 0.14, 0.23, 0.34, 0.46, 0.6, 0.72, 0.8, 0.88, 0.94, 1)


class SixelPictures:
    def __init__(self, find_views: FindViews, palette: Palette, pixel_mouse: Size | None) -> None:
        self.pixel_mouse = pixel_mouse
        self._find_views = find_views
        self._palette = palette
        self._encoder = SixelEncoder(_colours_of(palette))
        self._shown: dict[tuple[Offset, PixelGrid], View] = {}
        self._backgrounds: dict[PixelGrid, Image.Image] = {}

    def draw(self, frame: Frame) -> str:
        views = self._find_views()
        output = "".join(part for view in views for part in self._update(view, frame))
        self._shown = {(view.offset, view.grid): view for view in views}
        if views:
            grids = self._backgrounds.keys() & {view.grid for view in views}
            self._backgrounds = {grid: self._backgrounds[grid] for grid in grids}
        return output

    def mark_uncovered(self) -> None:
        """xterm repaints a window from only the last few images."""
        self._shown = {}

    def erase(self) -> str:
        self._shown = {}
        return CLEAR_SCREEN

    def _update(self, view: View, frame: Frame) -> Iterator[str]:
        old = self._shown.get((view.offset, view.grid))
        old_spots = old.spots if old else {}
        wiped = frame.wiped if old else view.region
        changed = changed_points(old_spots, view.spots)
        above_last_row = Region(0, 0, frame.size.width, frame.size.height - 1)  # Or it scrolls.
        for part in frame.picture_parts(view.region.intersection(above_last_row)):
            for block in _blocks_of(part.intersection(wiped), view):
                yield self._show(view, block, {})
            for point in sorted({*view.spots, *changed}):
                cells = view.grid.geometry.region_of(point).translate(view.offset)
                cells = cells.intersection(part)
                if point not in changed:
                    cells = cells.intersection(wiped)
                if cells:
                    yield self._show(view, cells, view.spots)

    def _show(self, view: View, cells: Region, spots: Spots) -> str:
        """A point's cells may hold parts of its neighbours too."""
        area = view.pixels_of(cells)
        image = self._background_of(view.grid).crop(area.corners)
        for point, spot in spots.items():
            box = view.grid.box_of(point)
            if box.overlaps(area):
                paste_spot(image, spot, box.translate(-area.offset), self._palette)
        return move_to(*cells.offset) + self._encoder.encode(image)

    def _background_of(self, grid: PixelGrid) -> Image.Image:
        if grid not in self._backgrounds:
            self._backgrounds[grid] = draw_background(grid, self._palette, plain=True)
        return self._backgrounds[grid]


def _blocks_of(cells: Region, view: View) -> Iterator[Region]:
    width = _MAX_PIXELS // view.grid.cell.width
    height = _MAX_PIXELS // view.grid.cell.height
    for y in cells.line_range[::height]:
        for x in cells.column_range[::width]:
            yield Region(x, y, width, height).intersection(cells)


def _colours_of(palette: Palette) -> list[Rgb]:
    """The paints, and the mixtures that edges, shadows and highlights make of them."""
    wood = palette["wood"]
    colours = [*wood_tones(palette, plain=True), *bevel_tones(palette)]
    colours += [BLACK.blend(WHITE, amount) for amount in _GREYS]
    colours += [wood.blend(BLACK, amount) for amount in (0.15, 0.3, 0.7)]
    colours += [wood.blend(palette["label"], amount) for amount in (0.25, 0.5, 0.75)]
    for paint, colour in palette.items():
        opacity = GHOST_OPACITY if paint in ("black", "white") else TINT_OPACITY
        if paint not in ("wood", "outside"):
            colours += [colour, wood.blend(colour, opacity)]
    return list(dict.fromkeys(colour.rgb for colour in colours))
