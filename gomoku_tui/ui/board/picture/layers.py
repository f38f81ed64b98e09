"""What a point shows, as layers from the wood upwards. Each is drawn once and used everywhere."""

from typing import Final, Literal, NamedTuple

from textual.color import Color

from gomoku_tui.core.lines import Direction
from gomoku_tui.ui.board.palette import Palette
from gomoku_tui.ui.board.scene import Spot, paint_of

Shape = Literal[
    "star", "tint", "stone", "ghost", "ring", "link", "dot", "number", "badge", "cross", "cursor"
]

_MARK_SHAPES: Final[dict[str, Shape]] = {"×": "cross", "*": "dot"}


class Layer(NamedTuple):
    shape: Shape
    colour: Color
    text: str = ""
    directions: frozenset[Direction] = frozenset()


def layers_of(spot: Spot, palette: Palette) -> list[Layer]:
    layers = []
    if spot.ground != "wood" and not _has_ring(spot):
        layers.append(Layer("tint", palette[spot.ground]))
    if spot.stone:
        layers += _stone_layers(spot, palette[paint_of(spot.stone)], palette)
    elif spot.ghost:
        layers.append(Layer("ghost", palette[paint_of(spot.ghost)]))
    elif spot.text in _MARK_SHAPES:
        layers.append(Layer(_MARK_SHAPES[spot.text], palette[spot.ink]))
    elif spot.text:
        layers.append(Layer("badge", palette[spot.ink], spot.text))
    if spot.hover and not spot.ghost:
        layers.append(Layer("ring", palette["hover"]))
    if spot.cursor:
        layers.append(Layer("cursor", palette["cursor"]))
    return layers


def _has_ring(spot: Spot) -> bool:
    """A stone's own highlight is a ring around it. That of an area lies under the stone."""
    return bool(spot.stone) and not spot.in_area and spot.ground not in ("wood", "barred")


def _stone_layers(spot: Spot, stone: Color, palette: Palette) -> list[Layer]:
    layers = [Layer("stone", stone)]
    if _has_ring(spot):
        layers.append(Layer("ring", palette[spot.ground]))
    if spot.text:
        if spot.last:
            layers.append(Layer("ring", palette["last"]))
        layers.append(Layer("number", stone.get_contrast_text(1), spot.text))
        return layers
    if spot.links:
        layers.append(Layer("link", palette["lit"], directions=spot.links))
    if spot.last:
        layers.append(Layer("dot", palette["last"]))
    return layers
