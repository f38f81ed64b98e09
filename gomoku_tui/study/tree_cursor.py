"""A place in a game's tree, and the ways to move about in it and add to it."""

from typing import Final, NamedTuple

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point, on_board
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.formats.tree import Game, Node
from gomoku_tui.study.trees import is_empty

_NEXT_STONE: Final = {None: Colour.BLACK, Colour.BLACK: Colour.WHITE, Colour.WHITE: None}


class _PathStep(NamedTuple):
    node: Node
    position: Position  # After the node.


class TreeCursor:
    """Going into a broken variation raises `Refusal`, and stops before the bad move.

    Where a recorded game ends, an empty first child keeps later moves out of its main line.
    The cursor never enters an empty node.
    """

    def __init__(self, game: Game, *, is_round: bool = False) -> None:
        """A round of a match is a record even before its first move."""
        self.game = game
        self._path = [_PathStep(game.root, game.root.after(game.empty_board()))]
        self._is_recorded_game = is_round or bool(game.root.children or game.result)
        self._undone: list[Node] = []  # After stepping back, the nodes to step forward into.
        self.go_to(0)

    @property
    def node(self) -> Node:
        return self._path[-1].node

    @property
    def position(self) -> Position:
        return self._path[-1].position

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

    @property
    def can_delete_move(self) -> bool:
        """Only the last move of a line can go, if it has no comment and is not of the record."""
        if self._at_root or self.node.children or self.node.comment:
            return False
        return self.in_variation or not self._is_recorded_game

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
            self._enter(child)

    def leave_variation(self) -> None:
        depth = self._variation_depth()
        if depth is not None:
            del self._path[depth:]
        self._undone.clear()

    def next_variation(self) -> None:
        """Goes to the next move tried in place of this one or, if there is none, after it."""
        siblings = self._siblings
        if len(siblings) > 1:
            next_index = (siblings.index(self.node) + 1) % len(siblings)
            chosen = siblings[next_index]
            self._path.pop()
        elif self.alternatives:
            chosen = self.alternatives[0]
        else:
            return
        self._undone.clear()
        if not is_empty(chosen):
            self._enter(chosen)

    def play(self, move: Move) -> bool:
        """Returns whether the move is new. Raises `Refusal` if it is illegal."""
        for child in self.node.children:
            if child.move == move and not child.edits:
                self._enter(child)
                return False
        self.position.play(move)  # A node alone would accept what the rules forbid.
        self._add_and_enter(Node(move, self.position.to_move))
        return True

    def cycle_stone(self, point: Point) -> None:
        """Turns a point from empty to black, to white, and to empty again."""
        if not on_board(point, self.game.size):
            raise Refusal(Reason.OFF_THE_BOARD)
        stone = _NEXT_STONE[self.position.stones.get(point)]
        self._set_up({point: stone}, self.position.to_move)

    def switch_side_to_move(self) -> None:
        self._set_up({}, self.position.to_move.other)

    def delete_move(self) -> None:
        deleted = self._path.pop().node
        self.node.children.remove(deleted)
        if all(is_empty(child) for child in self.node.children):
            self.node.children.clear()
        self._undone.clear()

    @property
    def _at_root(self) -> bool:
        return len(self._path) == 1

    @property
    def _siblings(self) -> list[Node]:
        """The current node among them."""
        return [] if self._at_root else self._path[-2].node.children

    def _set_up(self, edits: dict[Point, Colour | None], to_move: Colour) -> None:
        """Changes the current node only if no move, and no record, depends on it."""
        is_recorded = self._is_recorded_game and not self.in_variation
        if self.node.move or self.node.children or is_recorded:
            self._add_and_enter(Node(colour=self.position.to_move))
        node = self._path.pop().node
        if edits:
            node.edits = {**(node.edits or {}), **edits}
        node.colour = to_move
        before = self.position if self._path else self.game.empty_board()
        self._path.append(_PathStep(node, node.after(before)))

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

    def _add_and_enter(self, child: Node) -> None:
        at_end_of_main_line = not self.node.children and not self.in_variation
        if at_end_of_main_line and self._is_recorded_game:
            self.node.add(Node())
        self.node.add(child)
        self._enter(child)

    def _enter(self, node: Node) -> None:
        self._path.append(_PathStep(node, node.after(self.position)))
        self._undone.clear()

    def _variation_depth(self) -> int | None:
        """The depth at which the path leaves the main line."""
        for depth in range(1, len(self._path)):
            parent = self._path[depth - 1].node
            if self._path[depth].node is not parent.main_child:
                return depth
        return None
