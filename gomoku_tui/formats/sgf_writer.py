"""Writes SGF, which keeps everything that a game holds."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from string import ascii_lowercase
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import Point
from gomoku_tui.formats.tree import Game, Node

COLOUR_LETTERS: Final = {Colour.BLACK: "B", Colour.WHITE: "W"}
EDIT_PROPERTIES: Final = {"AB": Colour.BLACK, "AW": Colour.WHITE, "AE": None}
# These two are our own.
OPENING_PROPERTY: Final = "OPENING"
CHOICES_PROPERTY: Final = "CHOICES"
_ESCAPE: Final = re.compile(r"\\(?:\n|(.))", re.DOTALL)  # An escaped line end is dropped.
_PARTS_IN_A_PIECE: Final = 10_000
_RESULTS: Final = {"black": "B+", "white": "W+", "draw": "0", None: None}


def write(game: Game) -> str:
    return "".join(write_in_pieces(game))


def write_in_pieces(game: Game) -> Iterator[str]:
    parts = [root_text(game)]
    # A stack of the nodes and punctuation to come. A tree can be too deep for recursion.
    pending: list[Node | str] = [")\n"]
    _add_children(pending, game.root)
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            parts.append(item)
            continue
        node = item.peek()
        parts.append(_node_text(node, game.size))
        _add_children(pending, node)
        if len(parts) > _PARTS_IN_A_PIECE:
            yield "".join(parts)
            parts.clear()
    yield "".join(parts)


def root_text(game: Game) -> str:
    """What `write` begins with: all that the game has besides the nodes after its root."""
    header = f"(;FF[4]GM[4]CA[UTF-8]SZ[{game.size}]"
    if game.rule_is_given and game.root.extra:  # The file's own RU was not understood.
        extra = {name: values for name, values in game.root.extra.items() if name != "RU"}
        game = replace(game, root=replace(game.root, extra=extra))
    return header + _game_info_text(game) + _node_text(game.root, game.size)


def _add_children(pending: list[Node | str], node: Node) -> None:
    if len(node.children) == 1:
        pending += [node.children[0], ";"]
    else:
        for child in reversed(node.children):
            pending += [")", child, "\n(;"]


def escape(text: str) -> str:
    return text.replace("\\", "\\\\").replace("]", "\\]")


def unescape(value: str) -> str:
    return _ESCAPE.sub(r"\1", value)


@cache
def point_letters(point: Point, size: int) -> str:
    """SGF's name for a point: its column, and its row from the top."""
    return ascii_lowercase[point.x] + ascii_lowercase[size - 1 - point.y]


def _game_info_text(game: Game) -> str:
    info = {
        "PB": game.black,
        "PW": game.white,
        "RU": game.rule.title() if game.rule else None,
        "RE": _RESULTS[game.result],
        OPENING_PROPERTY: None if game.opening is Opening.FREE else game.opening,
        CHOICES_PROPERTY: " ".join(map(str, game.choices)),
    }
    # The rule and result as a file wrote them are more exact, such as Soosyrv-8 or W+R.
    original = game.root.extra or {}
    return "".join(
        f"{name}[{escape(value)}]" for name, value in info.items() if value and name not in original
    )


def _node_text(node: Node, size: int) -> str:
    has_only_a_move = not (node.edits or node.comment or node.extra)
    if has_only_a_move and node.colour and isinstance(node.move, Point):  # The usual case, quickly.
        return f"{COLOUR_LETTERS[node.colour]}[{point_letters(node.move, size)}]"
    properties: dict[str, list[str]] = {}
    if node.edits:
        for name, stone in EDIT_PROPERTIES.items():
            points = sorted(point for point, colour in node.edits.items() if colour is stone)
            properties[name] = [point_letters(point, size) for point in points]
    if node.colour and node.move:
        move_text = point_letters(node.move, size) if isinstance(node.move, Point) else ""
        properties[COLOUR_LETTERS[node.colour]] = [move_text]
    elif node.colour:
        properties["PL"] = [COLOUR_LETTERS[node.colour]]
    if node.comment:
        properties["C"] = [escape(node.comment)]
    if node.extra:
        properties.update(node.extra)
    return "".join(_property_text(name, values) for name, values in properties.items() if values)


def _property_text(name: str, values: list[str]) -> str:
    return name + "".join(f"[{value}]" for value in values)
