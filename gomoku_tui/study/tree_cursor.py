"""A place in a game's tree, and the ways to move about in it."""

from itertools import pairwise
from typing import NamedTuple

from gomoku_tui.core.position import Position
from gomoku_tui.core.symmetry import IDENTITY, Symmetry
from gomoku_tui.formats.tree import Game, Node
from gomoku_tui.formats.trees import is_empty
from gomoku_tui.study.orientation import turned_position


class Place(NamedTuple):
    nodes: tuple[Node, ...]  # From the root on.
    symmetry: Symmetry  # Takes the tree's points to those of the board that is shown.


class _PathStep(NamedTuple):
    node: Node
    position: Position  # After the node.


class TreeCursor:
    """Going into a broken variation raises `Refusal`, and stops before the bad move.

    Where a recorded game ends, an empty first child keeps later moves out of its main line.
    The cursor never enters an empty node.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.symmetry = IDENTITY
        self._path = [_PathStep(game.root, game.root.after(game.empty_board()))]
        self._undone: list[Node] = []  # After stepping back, the nodes to step forward into.
        self.go_to(0)

    @property
    def node(self) -> Node:
        return self._path[-1].node

    @property
    def position(self) -> Position:
        """As the tree has it."""
        return self._path[-1].position

    @property
    def shown_position(self) -> Position:
        return turned_position(self.position, self.symmetry)

    @property
    def place(self) -> Place:
        return Place(tuple(step.node for step in self._path), self.symmetry)

    @property
    def indexes(self) -> list[int]:
        """Of each node on the way here, among its parent's children."""
        return [parent.children.index(child) for parent, child in pairwise(self.place.nodes)]

    @property
    def in_variation(self) -> bool:
        return self._variation_depth() is not None

    @property
    def alternatives(self) -> list[Node]:
        """The moves tried here, besides the first."""
        return self.node.children[1:]

    @property
    def has_variation(self) -> bool:
        return len(self._siblings) > 1 or bool(self.alternatives)

    def go_to_place(self, place: Place) -> None:
        """The positions are made anew, so it also follows a change of the nodes or the game."""
        root = self.game.root
        self._path = [_PathStep(root, root.after(self.game.empty_board()))]
        self._undone.clear()
        self.symmetry = place.symmetry
        for node in place.nodes[1:]:
            self.enter(node)

    def go_to_indexes(self, indexes: list[int]) -> None:
        del self._path[1:]
        self._undone.clear()
        for index in indexes:
            self.enter(self.node.children[index])

    @property
    def is_at_end(self) -> bool:
        return not self._next_node()

    def step(self, count: int) -> None:
        """Forward, or back if `count` is negative. It stops at either end."""
        if count > 0:
            self._step_forward(count)
        else:
            self._step_back(-count)

    def step_to_start(self) -> None:
        self._step_back(len(self._path))

    def step_to_end(self) -> None:
        while self._next_node():
            self._step_forward(1)

    def go_to(self, moves: int) -> None:
        """So many moves into the main line."""
        del self._path[1:]
        self._undone.clear()
        while child := self._next_node():
            if child.move and len(self.position.moves) >= moves:
                break
            self.enter(child)

    def leave_variation(self) -> None:
        depth = self._variation_depth()
        if depth is not None:
            del self._path[depth:]
        self._undone.clear()

    def next_variation(self, steps: int = 1) -> None:
        """Goes to the next move tried in place of this one or, if there is none, after it."""
        siblings = self._siblings
        if len(siblings) > 1:
            next_index = (siblings.index(self.node) + steps) % len(siblings)
            chosen = siblings[next_index]
            self._path.pop()
        elif self.alternatives:
            chosen = self.alternatives[0]
        else:
            return
        self._undone.clear()
        if not is_empty(chosen):
            self.enter(chosen)

    def enter(self, child: Node) -> None:
        self._path.append(_PathStep(child, child.after(self.position)))
        self._undone.clear()

    @property
    def _at_root(self) -> bool:
        return len(self._path) == 1

    @property
    def _siblings(self) -> list[Node]:
        """The current node among them."""
        return [] if self._at_root else self._path[-2].node.children

    def _next_node(self) -> Node | None:
        node = self._undone[-1] if self._undone else self.node.main_child
        return node if node and not is_empty(node) else None

    def _step_forward(self, count: int) -> None:
        for _step in range(count):
            node = self._next_node()
            if not node:
                return
            self._path.append(_PathStep(node, node.after(self.position)))
            if self._undone:
                self._undone.pop()

    def _step_back(self, count: int) -> None:
        for _step in range(count):
            if self._at_root:
                return
            self._undone.append(self._path.pop().node)

    def _variation_depth(self) -> int | None:
        """The depth at which the path leaves the main line."""
        for depth in range(1, len(self._path)):
            parent = self._path[depth - 1].node
            if self._path[depth].node is not parent.main_child:
                return depth
        return None
