"""Finds a position in a tree, by any order of moves and in any orientation.

There is no index to keep up to date: only the branches whose stones are all in the position are
entered, and those are few.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.symmetry import SYMMETRIES
from gomoku_tui.formats.markup import labels_of, marks_of
from gomoku_tui.formats.tree import Node
from gomoku_tui.study.tree_cursor import Place

_Stones = dict[Point, Colour]


@dataclass(slots=True)
class Notes:
    """What a tree holds on one position, as it lies on the board."""

    comment: str = ""
    continuations: list[Move] = field(default_factory=list)
    variations: list[Move] = field(default_factory=list)  # The continuations off the main line.
    labels: dict[Point, str] = field(default_factory=dict)
    marks: set[Point] = field(default_factory=set)


def find_position(root: Node, position: Position) -> Iterator[Place]:
    """Each place's symmetry turns its node's stones into the position's."""
    for symmetry in SYMMETRIES:
        inverse = symmetry.inverse
        wanted = {inverse.apply(point, position.size): c for point, c in position.stones.items()}
        for nodes in _paths_to(root, wanted, position.to_move):
            yield Place(nodes, symmetry)


def distinct_nodes(places: list[Place]) -> list[Place]:
    """A symmetric position is found in several orientations. Only the first is kept."""
    by_node: dict[Node, Place] = {}
    for place in places:
        by_node.setdefault(place.nodes[-1], place)
    return list(by_node.values())


def notes_at(places: list[Place], size: int) -> Notes:
    """Where two differ, the earlier place counts."""
    notes = Notes()
    for nodes, symmetry in distinct_nodes(places):
        node = nodes[-1]
        notes.comment = notes.comment or node.comment
        for child in node.children:
            move = child.move and symmetry.apply_to_move(child.move, size)
            if move and move not in notes.continuations:
                notes.continuations.append(move)
                if child is not node.main_child:
                    notes.variations.append(move)
        for point, label in labels_of(node, size).items():
            notes.labels.setdefault(symmetry.apply(point, size), label)
        notes.marks |= {symmetry.apply(point, size) for point in marks_of(node, size)}
    return notes


def place_after(places: list[Place], move: Move, size: int) -> Place | None:
    """Where the tree goes on with a move from one of these places, if it does."""
    for nodes, symmetry in places:
        wanted = symmetry.inverse.apply_to_move(move, size)
        for child in nodes[-1].children:
            if child.move == wanted and not child.edits:
                return Place((*nodes, child), symmetry)
    return None


def _paths_to(root: Node, wanted: _Stones, to_move: Colour) -> Iterator[tuple[Node, ...]]:
    pending: list[tuple[tuple[Node, ...], _Stones, Colour]] = [((root,), {}, Colour.BLACK)]
    while pending:
        nodes, stones, next_colour = pending.pop()
        node = nodes[-1]
        stones = _stones_after(node, stones)
        if not stones.items() <= wanted.items():
            continue
        if node.colour:
            next_colour = node.colour.other if node.move else node.colour
        if len(stones) == len(wanted) and next_colour is to_move:
            yield nodes
        for child in reversed(node.children):
            move = child.move
            if not isinstance(move, Point) or (move in wanted and move not in stones):
                pending.append(((*nodes, child), stones, next_colour))


def _stones_after(node: Node, before: _Stones) -> _Stones:
    stones = {**before, **(node.edits or {})}
    if isinstance(node.move, Point):
        stones[node.move] = node.colour
    return {point: colour for point, colour in stones.items() if colour}
