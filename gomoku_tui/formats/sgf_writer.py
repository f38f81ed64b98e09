"""Writes SGF, which keeps everything that a game holds."""

from string import ascii_lowercase
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Point
from gomoku_tui.formats.tree import Game, Node

_RESULTS: Final = {"black": "B+", "white": "W+", "draw": "0", None: None}
_EDITS: Final = {"AB": Colour.BLACK, "AW": Colour.WHITE, "AE": None}


def write(game: Game) -> str:
    facts = {
        "PB": game.black,
        "PW": game.white,
        "RU": game.rule and game.rule.title(),
        "RE": _RESULTS[game.result],
    }
    own = game.root.extra or {}  # The file's own words for the rule or result say more.
    parts = [f"(;FF[4]GM[4]CA[UTF-8]SZ[{game.size}]"]
    parts += [f"{key}[{escaped(text)}]" for key, text in facts.items() if text and key not in own]
    unwritten: list[Node | str] = [")\n", game.root]
    while unwritten:
        if isinstance(node := unwritten.pop(), str):
            parts.append(node)
            continue
        parts.append(_properties(node, game.size))
        for child in reversed(node.children):
            unwritten += [")", child, "\n(;"] if node.children[1:] else [child, ";"]
    return "".join(parts)


def escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def letters(point: Point, size: int) -> str:
    return ascii_lowercase[point.x] + ascii_lowercase[size - 1 - point.y]


def _properties(node: Node, size: int) -> str:
    properties: dict[str, list[str]] = {}
    for key, stone in _EDITS.items() if node.edits else ():
        points = sorted(point for point, colour in (node.edits or {}).items() if colour is stone)
        properties[key] = [letters(point, size) for point in points]
    if node.colour and node.move:
        point = letters(node.move, size) if isinstance(node.move, Point) else ""
        properties[node.colour[0].upper()] = [point]
    elif node.colour:
        properties["PL"] = [node.colour[0].upper()]
    if node.comment:
        properties["C"] = [escaped(node.comment)]
    properties |= node.extra or {}
    return "".join(f"{key}[{']['.join(values)}]" for key, values in properties.items() if values)
