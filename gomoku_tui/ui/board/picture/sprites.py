"""Draws each layer of a point as a transparent image of the size of the point's box."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from textual.color import BLACK, WHITE, Color
from textual.geometry import Region, Size

from gomoku_tui.i18n.strokes import STROKES
from gomoku_tui.ui.board.palette import Palette
from gomoku_tui.ui.board.picture.layers import Layer, Shape, layers_of
from gomoku_tui.ui.board.picture.view import crossing_in
from gomoku_tui.ui.board.scene import Spot

TINT_OPACITY: Final = 0.6
GHOST_OPACITY: Final = 0.5
_SUPERSAMPLING: Final = 4  # Pillow draws shapes with hard edges.
_STONE_RADIUS: Final = 0.46


class _Canvas:
    """Lengths are in steps from line to line, and positions are from the crossing."""

    def __init__(self, box: Size) -> None:
        self.box = box
        self.step = min(box) * _SUPERSAMPLING
        self.image = Image.new("RGBA", (box.width * _SUPERSAMPLING, box.height * _SUPERSAMPLING))
        self.draw = ImageDraw.Draw(self.image)

    def at(self, x: float, y: float) -> tuple[int, int]:
        middle_x, middle_y = crossing_in(self.box)
        left = middle_x * _SUPERSAMPLING + x * self.step
        top = middle_y * _SUPERSAMPLING + y * self.step
        return round(left), round(top)

    def around(self, radius: float, x: float = 0, y: float = 0) -> tuple[int, int, int, int]:
        left, top = self.at(x - radius, y - radius)
        right, bottom = self.at(x + radius, y + radius)
        return left, top, right - 1, bottom - 1

    def length(self, steps: float) -> int:
        return round(steps * self.step)

    def write(self, text: str, height: float, colour: Color) -> None:
        if text in STROKES:
            for stroke in STROKES[text]:
                points = [self.at(x * height * 0.45, y * height * 0.45) for x, y in stroke]
                self.draw.line(points, colour.rgb, self.length(height / 10), joint="curve")
            return
        if not text.isascii():  # The font would draw a crossed box.
            text = "#"
        font = font_of(self.length(height))
        bold = self.length(height / 45)
        self.draw.text(self.at(0, 0), text, colour.rgb, font, anchor="mm", stroke_width=bold)


@lru_cache(maxsize=256)
def sprite_of(layer: Layer, box: Size) -> Image.Image:
    canvas = _Canvas(box)
    _DRAWERS[layer.shape](canvas, layer)
    return canvas.image.reduce(_SUPERSAMPLING)


def paste_spot(image: Image.Image, spot: Spot, box: Region, palette: Palette) -> None:
    for layer in layers_of(spot, palette):
        sprite = sprite_of(layer, box.size)
        image.paste(sprite, box.corners, sprite)


@lru_cache(maxsize=16)
def font_of(pixels: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(pixels)


def _stone(canvas: _Canvas, layer: Layer) -> None:
    shadow = Image.new("RGBA", canvas.image.size)
    ImageDraw.Draw(shadow).ellipse(canvas.around(0.44, 0.035, 0.05), (0, 0, 0, 150))
    canvas.image.paste(shadow.filter(ImageFilter.GaussianBlur(canvas.length(0.025))))
    outline = Image.new("L", canvas.image.size)
    ImageDraw.Draw(outline).ellipse(canvas.around(_STONE_RADIUS), 255)
    canvas.image.paste(_shading(canvas, layer.colour), mask=outline)


def _shading(canvas: _Canvas, colour: Color) -> Image.Image:
    """Lit from the top left."""
    left, top, right, bottom = canvas.around(0.75, -0.15, -0.17)
    gradient = Image.radial_gradient("L").resize((right - left, bottom - top))
    distance = Image.new("L", canvas.image.size, 255)
    distance.paste(gradient, (left, top))
    if colour.brightness < 0.5:
        near = colour.blend(WHITE, 0.48)
        middle = colour.blend(WHITE, 0.13)
        return ImageOps.colorize(distance, near.rgb, colour.rgb, middle.rgb, 0, 150, 60)
    middle = colour.blend(BLACK, 0.06)
    far = colour.blend(BLACK, 0.34)
    return ImageOps.colorize(distance, colour.rgb, far.rgb, middle.rgb, 20, 180, 100)


def _ghost(canvas: _Canvas, layer: Layer) -> None:
    canvas.draw.ellipse(canvas.around(_STONE_RADIUS), _faded(layer.colour, GHOST_OPACITY))


def _star(canvas: _Canvas, layer: Layer) -> None:
    canvas.draw.ellipse(canvas.around(0.07 + 1 / min(canvas.box)), layer.colour.rgb)


def _tint(canvas: _Canvas, layer: Layer) -> None:
    canvas.draw.rectangle((0, 0, *canvas.image.size), _faded(layer.colour, TINT_OPACITY))


def _ring(canvas: _Canvas, layer: Layer) -> None:
    width = canvas.length(0.09)
    canvas.draw.ellipse(canvas.around(_STONE_RADIUS + 0.01), None, layer.colour.rgb, width)


def _dot(canvas: _Canvas, layer: Layer) -> None:
    canvas.draw.ellipse(canvas.around(0.19), layer.colour.rgb)


def _link(canvas: _Canvas, layer: Layer) -> None:
    for right, up in layer.directions:
        x, y = canvas.at(0, 0)
        end = (x + right * canvas.image.width, y - up * canvas.image.height)
        canvas.draw.line([(x, y), end], layer.colour.rgb, canvas.length(0.16))
    canvas.draw.ellipse(canvas.around(0.08), layer.colour.rgb)


def _cross(canvas: _Canvas, layer: Layer) -> None:
    for y in (-0.27, 0.27):
        ends = [canvas.at(-0.27, y), canvas.at(0.27, -y)]
        canvas.draw.line(ends, layer.colour.rgb, canvas.length(0.13))


def _number(canvas: _Canvas, layer: Layer) -> None:
    height = 0.56 if len(layer.text) < 3 else 0.42
    canvas.write(layer.text, height, layer.colour)


def _badge(canvas: _Canvas, layer: Layer) -> None:
    """Square, so that it is not taken for a stone."""
    canvas.draw.rounded_rectangle(canvas.around(0.31), canvas.length(0.1), layer.colour.rgb)
    height = 0.56 if len(layer.text) < 2 else 0.42
    canvas.write(layer.text, height, layer.colour.get_contrast_text(1))


def _cursor(canvas: _Canvas, layer: Layer) -> None:
    """Four corners, on whole pixels: they stay sharp, and take one colour in sixel."""
    width, height = canvas.image.size
    side = min(canvas.box)
    thickness = max(2, round(side / 10)) * _SUPERSAMPLING
    arm = round(side / 3) * _SUPERSAMPLING
    canvas.draw.rectangle((0, 0, width - 1, height - 1), None, layer.colour.rgb, thickness)
    canvas.draw.rectangle((arm, 0, width - arm - 1, height), (0, 0, 0, 0))
    canvas.draw.rectangle((0, arm, width, height - arm - 1), (0, 0, 0, 0))


def _faded(colour: Color, opacity: float) -> tuple[int, int, int, int]:
    return (*colour.rgb, round(255 * opacity))


_DRAWERS: Final[dict[Shape, Callable[[_Canvas, Layer], None]]] = {
    "star": _star,
    "tint": _tint,
    "stone": _stone,
    "ghost": _ghost,
    "ring": _ring,
    "link": _link,
    "dot": _dot,
    "number": _number,
    "badge": _badge,
    "cross": _cross,
    "cursor": _cursor,
}
