"""A diagram as SVG."""

from collections.abc import Iterator
from string import ascii_uppercase
from typing import Final
from xml.etree.ElementTree import Element, indent, tostring

from textual.color import Color

from gomoku_tui.core.point import Point
from gomoku_tui.ui.board.geometry import star_points
from gomoku_tui.ui.board.palette import Palette
from gomoku_tui.ui.board.scene import Scene, Spot, paint_of

_STEP: Final = 40
_MARGIN: Final = 50
_LABEL_MARGIN: Final = 17
_STONE_RADIUS: Final = 18.5
_MARK_RADIUS: Final = 14


def draw(scene: Scene, palette: Palette) -> str:
    side = _STEP * (scene.size - 1) + 2 * _MARGIN
    svg = _element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=side,
        height=side,
        viewBox=f"0 0 {side} {side}",
        font_family="sans-serif",
        text_anchor="middle",
    )
    svg.append(_element("rect", width=side, height=side, fill=palette["wood"]))
    svg.extend(_grid(scene.size, side, palette))
    for point, spot in scene.spots.items():
        svg.extend(_spot(spot, *_centre(point, scene.size), palette))
    indent(svg)
    return tostring(svg, encoding="unicode") + "\n"


def _grid(size: int, side: int, palette: Palette) -> Iterator[Element]:
    far = side - _MARGIN
    for index in range(size):
        x, y = _centre(Point(index, index), size)
        lines = f"M{x} {_MARGIN}V{far}M{_MARGIN} {y}H{far}"
        yield _element("path", d=lines, stroke=palette["line"])
        for edge in (_LABEL_MARGIN, side - _LABEL_MARGIN):
            yield _text(ascii_uppercase[index], x, edge, palette["label"])
            yield _text(str(index + 1), edge, y, palette["label"])
    for point in sorted(star_points(size)):
        x, y = _centre(point, size)
        yield _element("circle", cx=x, cy=y, r=4, fill=palette["line"])


def _spot(spot: Spot, x: int, y: int, palette: Palette) -> Iterator[Element]:
    if not spot.stone:
        yield _element("circle", cx=x, cy=y, r=_MARK_RADIUS, fill=palette[spot.ground])
        if spot.text:
            yield _text(spot.text, x, y, palette[spot.ink])
        return
    fill = palette[paint_of(spot.stone)]
    stone = _element("circle", cx=x, cy=y, r=_STONE_RADIUS, fill=fill, stroke=palette["black"])
    if spot.ground != "wood" or spot.last:
        ring = palette["last" if spot.ground == "wood" else spot.ground]
        stone.attrib |= {"stroke": ring.hex, "stroke-width": "3"}
    yield stone
    if spot.text:
        yield _text(spot.text, x, y, palette[paint_of(spot.stone.other)])


def _centre(point: Point, size: int) -> tuple[int, int]:
    return _MARGIN + _STEP * point.x, _MARGIN + _STEP * (size - 1 - point.y)


def _text(text: str, x: int, y: int, colour: Color) -> Element:
    element = _element("text", x=x, y=y, dy="0.35em", font_size=17, fill=colour)
    element.text = text
    return element


def _element(tag: str, **attributes: object) -> Element:
    element = Element(tag)
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value.hex if isinstance(value, Color) else str(value))
    return element
