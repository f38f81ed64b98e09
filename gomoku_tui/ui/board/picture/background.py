"""Draws the empty board: wood, lines, star points, labels and the arrows of one that scrolls."""

from random import Random
from string import ascii_uppercase
from typing import Final

from PIL import Image, ImageDraw
from textual.color import Color
from textual.geometry import Region

from gomoku_tui.core.point import Point
from gomoku_tui.ui.board.geometry import star_points
from gomoku_tui.ui.board.palette import Palette
from gomoku_tui.ui.board.picture.layers import Layer
from gomoku_tui.ui.board.picture.sprites import font_of, sprite_of
from gomoku_tui.ui.board.picture.view import PixelGrid, crossing_in, line_width

_GRAIN_DEPTH: Final = 0.035  # How much lighter or darker than the wood its grain gets.
_GRAIN_COLUMNS: Final = 5  # The grain changes this often from left to right.
_GRAIN_PIXELS: Final = 2.5
_GRAIN_TONES: Final = 9
_PLAIN_TONES: Final = 3


def wood_tones(palette: Palette, *, plain: bool) -> list[Color]:
    count = _PLAIN_TONES if plain else _GRAIN_TONES
    depth = _GRAIN_DEPTH / 2 if plain else _GRAIN_DEPTH
    dark = palette["wood"].darken(depth)
    light = palette["wood"].lighten(depth)
    return [dark.blend(light, index / (count - 1)) for index in range(count)]


def bevel_tones(palette: Palette) -> tuple[Color, Color]:
    return palette["wood"].lighten(0.08), palette["wood"].darken(0.18)


def draw_background(grid: PixelGrid, palette: Palette, *, plain: bool) -> Image.Image:
    """`plain` wood has a straight grain in few tones, which takes few bytes in sixel."""
    image = _wood(grid, palette, plain=plain)
    draw = ImageDraw.Draw(image)
    _draw_bevel(draw, grid, palette)
    if grid.is_logo:
        _draw_logo_line(draw, grid, palette)
        return image
    _draw_lines(draw, grid, palette)
    _draw_labels(draw, grid, palette)
    _draw_arrows(draw, grid, palette)
    star = sprite_of(Layer("star", palette["line"]), grid.box_size)
    for point in filter(grid.geometry.shows, star_points(grid.geometry.size)):
        image.paste(star, grid.box_of(point).corners, star)
    return image


def _wood(grid: PixelGrid, palette: Palette, *, plain: bool) -> Image.Image:
    """Noise, stretched sideways."""
    tones = wood_tones(palette, plain=plain)
    columns = 1 if plain else _GRAIN_COLUMNS
    rows = round(grid.size.height / _GRAIN_PIXELS)
    random = Random(0)
    noise = bytearray()
    for _row in range(rows):
        level = random.triangular(40, 215)
        noise += bytes(round(level + random.uniform(-40, 40)) for _column in range(columns))
    grain = Image.frombytes("L", (columns, rows), bytes(noise))
    grain = grain.resize(grid.size, Image.Resampling.BICUBIC)
    colours = [tones[level * len(tones) // 256] for level in range(256)]
    grain.putpalette([channel for colour in colours for channel in colour.rgb])
    return grain.convert("RGB")


def _draw_bevel(draw: ImageDraw.ImageDraw, grid: PixelGrid, palette: Palette) -> None:
    light, dark = bevel_tones(palette)
    width, height = grid.size
    depth = line_width(grid.box_size)
    _fill(draw, Region(0, 0, width, depth), light)
    _fill(draw, Region(0, 0, depth, height), light)
    _fill(draw, Region(width - depth, 0, depth, height), dark)
    _fill(draw, Region(0, height - 2 * depth, width, 2 * depth), dark)


def _draw_lines(draw: ImageDraw.ImageDraw, grid: PixelGrid, palette: Palette) -> None:
    edge = grid.geometry.size - 1
    width = line_width(grid.box_size)
    in_view = _boxes_in_view(grid)

    def dot_at(point: Point) -> Region:
        x, y = _crossing_of(grid, point)
        return Region(round(x - width / 2), round(y - width / 2), width, width)

    for index in range(edge + 1):
        row = dot_at(Point(0, index)).union(dot_at(Point(edge, index)))
        column = dot_at(Point(index, 0)).union(dot_at(Point(index, edge)))
        _fill(draw, row.intersection(in_view), palette["line"])
        _fill(draw, column.intersection(in_view), palette["line"])
    corners = dot_at(Point(0, 0)).union(dot_at(Point(edge, edge)))
    for side in _sides_of(corners.grow((1, 1, 1, 1))):  # The outer lines are thicker.
        _fill(draw, side.intersection(in_view), palette["line"])


def _draw_logo_line(draw: ImageDraw.ImageDraw, grid: PixelGrid, palette: Palette) -> None:
    width = line_width(grid.box_size)
    _x, y = _crossing_of(grid, Point(0, 0))
    _fill(draw, Region(0, round(y - width / 2), grid.size.width, width), palette["line"])


def _draw_labels(draw: ImageDraw.ImageDraw, grid: PixelGrid, palette: Palette) -> None:
    geometry = grid.geometry
    left, top, right, bottom = _label_lines(grid)
    font = font_of(round(min(grid.box_size) * 0.25 + grid.cell.height * 0.3))
    ink = palette["label"].rgb
    for column in range(geometry.left, geometry.right + 1):
        x, _y = _crossing_of(grid, Point(column, 0))
        for y in (top, bottom):
            draw.text((x, y), ascii_uppercase[column], ink, font, anchor="mm")
    for row in range(geometry.bottom, geometry.top + 1):
        _x, y = _crossing_of(grid, Point(0, row))
        for x in (left, right):
            draw.text((x, y), str(row + 1), ink, font, anchor="mm")


def _draw_arrows(draw: ImageDraw.ImageDraw, grid: PixelGrid, palette: Palette) -> None:
    """One in a corner for each way in which there is more of the board."""
    geometry = grid.geometry
    edge = geometry.size - 1
    left, top, right, bottom = _label_lines(grid)
    radius = grid.cell.height // 4
    arrows = [
        (geometry.top < edge, left, top, 0),
        (geometry.left > 0, left, bottom, 90),
        (geometry.bottom > 0, right, bottom, 180),
        (geometry.right < edge, right, top, 270),
    ]
    for has_more, x, y, rotation in arrows:
        if has_more:
            draw.regular_polygon((x, y, radius * 1.6), 3, rotation, palette["alert"].rgb)


def _label_lines(grid: PixelGrid) -> tuple[float, float, float, float]:
    """The middle of the left, top, right and bottom margin."""
    boxes = _boxes_in_view(grid)
    x = round(boxes.x * 0.58)
    y = round(boxes.y * 0.58)
    return x, y, grid.size.width - x - 1, grid.size.height - y - 1


def _boxes_in_view(grid: PixelGrid) -> Region:
    geometry = grid.geometry
    first = grid.box_of(Point(geometry.left, geometry.top))
    last = grid.box_of(Point(geometry.right, geometry.bottom))
    return first.union(last)


def _crossing_of(grid: PixelGrid, point: Point) -> tuple[float, float]:
    box = grid.box_of(point)
    x, y = crossing_in(box.size)
    return box.x + x, box.y + y


def _sides_of(region: Region) -> list[Region]:
    x, y, width, height = region
    return [
        Region(x, y, width, 1),
        Region(x, y + height - 1, width, 1),
        Region(x, y, 1, height),
        Region(x + width - 1, y, 1, height),
    ]


def _fill(draw: ImageDraw.ImageDraw, region: Region, colour: Color) -> None:
    if region:
        draw.rectangle((region.x, region.y, region.right - 1, region.bottom - 1), colour.rgb)
