"""Writes a review's findings into the game, as comments and variations."""

from collections.abc import Callable, Iterable

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import parse_move
from gomoku_tui.formats.tree import Game, Node
from gomoku_tui.formats.trees import merge
from gomoku_tui.study.review import MainLine, Mistake, MistakeKind, Review


def annotate(game: Game, line: MainLine, review: Review, words: Callable[[Mistake], str]) -> None:
    """Doing it again adds nothing."""
    nodes = _nodes_by_move_number(game)
    for mistake in review.mistakes:
        node = nodes.get(mistake.number)
        if not node:
            continue
        next_colour = line.positions[mistake.number].to_move
        merge(node, Node(comment=words(mistake)))
        if mistake.kind is MistakeKind.WRONG_COLOUR:
            continue
        node.extra = {**(node.extra or {}), "BM": ["1"]}  # SGF's "bad move".
        before = nodes.get(mistake.number - 1)
        if before:
            merge(before, _tree_of(mistake.better, next_colour.other))
        if mistake.allowed:
            merge(node, _tree_of(mistake.allowed.line, next_colour))


def _nodes_by_move_number(game: Game) -> dict[int, Node]:
    """A pass that the record only implies has none."""
    nodes = {}
    position = game.empty_board()
    for node in game.root.main_line():
        if node.edits and position.moves:  # The review ends here.
            break
        position = node.after(position)
        if node.move or not position.moves:
            nodes[len(position.moves)] = node
    return nodes


def _tree_of(moves: Iterable[str], colour: Colour) -> Node:
    root = Node()
    node = root
    for move in moves:
        node = node.add(Node(parse_move(move), colour))
        colour = colour.other
    return root
