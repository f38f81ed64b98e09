"""Shows boards by kitty's graphics protocol: each image is sent once, and then only placed.

https://sw.kovidgoyal.net/kitty/graphics-protocol/
"""

from base64 import b64encode
from collections.abc import Iterator
from io import BytesIO
from itertools import count
from typing import Final, NamedTuple

from PIL import Image
from textual.geometry import Offset, Region, Size

from gomoku_tui.ui.board.palette import Palette
from gomoku_tui.ui.board.picture.background import draw_background
from gomoku_tui.ui.board.picture.layers import Layer, layers_of
from gomoku_tui.ui.board.picture.sprites import sprite_of
from gomoku_tui.ui.board.picture.view import FindViews, PixelGrid, View
from gomoku_tui.ui.terminal.frame import Frame, move_to

_CHUNK: Final = 4096
_PNG: Final = 100


class _Sprite(NamedTuple):
    layer: Layer
    box: Size


class _Placement(NamedTuple):
    image: PixelGrid | _Sprite  # A grid stands for its background.
    cell: Offset
    shift: Offset  # In pixels, within that cell.
    crop: Region | None
    z: int


class KittyPictures:
    def __init__(self, find_views: FindViews, palette: Palette, pixel_mouse: Size | None) -> None:
        self.pixel_mouse = pixel_mouse
        self._find_views = find_views
        self._palette = palette
        self._ids = count(1)
        self._images: dict[PixelGrid | _Sprite, int] = {}  # What the terminal has, with its id.
        self._placements: dict[_Placement, int] = {}

    def draw(self, frame: Frame) -> str:
        views = self._find_views()
        wanted = dict.fromkeys(each for view in views for each in self._placements_of(view, frame))
        added = [each for each in wanted if each not in self._placements]
        removed = [each for each in self._placements if each not in wanted]
        output = [*map(self._place, added), *map(self._remove, removed)]
        # With no views, the images are kept: a board behind another screen may well come back.
        if views and self._has_unfit_images(views):
            output += map(self._forget, self._unplaced_images())
        return "".join(output)

    def mark_uncovered(self) -> None:
        """Nothing is lost: the terminal keeps every placement."""

    def erase(self) -> str:
        self._placements.clear()
        return "".join(map(self._forget, list(self._images)))

    def _placements_of(self, view: View, frame: Frame) -> Iterator[_Placement]:
        """Cropped to what no dialog covers, since text does not hide an image."""
        parts = [view.pixels_of(part) for part in frame.picture_parts(view.region)]
        yield from _cropped(view, view.grid, view.grid.size.region, parts, 0)
        for point, spot in view.spots.items():
            box = view.grid.box_of(point)
            for z, layer in enumerate(layers_of(spot, self._palette), 1):
                yield from _cropped(view, _Sprite(layer, box.size), box, parts, z)

    def _has_unfit_images(self, views: list[View]) -> bool:
        """Those made for another size, or another part of a board that scrolls."""
        grids = {view.grid for view in views}
        boxes = {grid.box_size for grid in grids}

        def fits(image: PixelGrid | _Sprite) -> bool:
            return image.box in boxes if isinstance(image, _Sprite) else image in grids

        return not all(map(fits, self._images))

    def _unplaced_images(self) -> list[PixelGrid | _Sprite]:
        """They go together, since kitty 0.26 frees them all when it is told to free one."""
        placed = {placement.image for placement in self._placements}
        return [image for image in self._images if image not in placed]

    def _place(self, placement: _Placement) -> str:
        output = "" if placement.image in self._images else self._send(placement.image)
        self._placements[placement] = next(self._ids)
        keys = {"i": self._images[placement.image], "p": self._placements[placement]}
        keys |= {"X": placement.shift.x, "Y": placement.shift.y, "z": placement.z}
        if placement.crop:
            keys |= dict(zip("xywh", placement.crop, strict=True))
        return output + move_to(*placement.cell) + _command(a="p", C=1, **keys)

    def _remove(self, placement: _Placement) -> str:
        image_id = self._images[placement.image]
        return _command(a="d", d="i", i=image_id, p=self._placements.pop(placement))

    def _send(self, image: PixelGrid | _Sprite) -> str:
        self._images[image] = next(self._ids)
        if isinstance(image, _Sprite):
            drawn = sprite_of(*image)
        else:
            drawn = draw_background(image, self._palette, plain=False)
        return _transmission(drawn, self._images[image])

    def _forget(self, image: PixelGrid | _Sprite) -> str:
        return _command(a="d", d="I", i=self._images.pop(image))


def _cropped(
    view: View, image: PixelGrid | _Sprite, area: Region, parts: list[Region], z: int
) -> Iterator[_Placement]:
    for part in filter(area.overlaps, parts):
        shown = area.intersection(part)
        column, x = divmod(shown.x, view.grid.cell.width)
        row, y = divmod(shown.y, view.grid.cell.height)
        crop = None if shown == area else shown.translate(-area.offset)
        if shown:
            yield _Placement(image, view.offset + Offset(column, row), Offset(x, y), crop, z)


def _transmission(image: Image.Image, image_id: int) -> str:
    png = BytesIO()
    image.save(png, "PNG")
    data = b64encode(png.getvalue()).decode()
    commands = []
    for start in range(0, len(data), _CHUNK):
        keys = {} if start else {"a": "t", "f": _PNG, "i": image_id}
        has_more = start + _CHUNK < len(data)
        commands.append(_command(data[start : start + _CHUNK], **keys, m=str(int(has_more))))
    return "".join(commands)


def _command(payload: str = "", /, **keys: object) -> str:
    """Keys that are 0 are left out, as that is their default. `q=2` asks for no answer."""
    control = "".join(f"{key}={value}," for key, value in keys.items() if value) + "q=2"
    body = f"{control};{payload}" if payload else control
    return f"\x1b_G{body}\x1b\\"
