"""A place in a game's tree, and the ways to move about in it and add to it."""

from itertools import pairwise

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.formats.tree import Game, Node


class TreeCursor:
    """Going into a broken variation raises `Refusal`, and stops before the bad move."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._path = [(game.root, game.root.after(game.empty_board()))]
        self._recorded = bool(game.root.children or game.result)
        self._ahead: list[Node] = []  # The way back down, after stepping up.
        self.go_to(0)

    @property
    def node(self) -> Node:
        return self._path[-1][0]

    @property
    def position(self) -> Position:
        return self._path[-1][1]

    @property
    def in_variation(self) -> bool:
        return self._fork() is not None

    @property
    def alternatives(self) -> list[Node]:
        """The moves tried here, besides the first."""
        return self.node.children[1:]

    def step(self, count: int) -> None:
        for _step in range(count):
            ahead = self._ahead[-1:] or self.node.children
            if not ahead or _is_blank(ahead[0]):
                break
            self._path.append((ahead[0], ahead[0].after(self.position)))
            del self._ahead[-1:]
        for _step in range(min(-count, len(self._path) - 1)):
            self._ahead.append(self._path.pop()[0])

    def go_to(self, moves: int) -> None:
        """So many moves into the main line."""
        del self._path[1:]
        self._ahead.clear()
        while (next_node := next(iter(self.node.children), None)) and not _is_blank(next_node):
            if next_node.move and len(self.position.moves) >= moves:
                break
            self.step(1)

    def leave_variation(self) -> None:
        del self._path[self._fork() or len(self._path) :]
        self._ahead.clear()

    def next_variation(self) -> bool:
        """To the next move tried in place of this one or, if there is none, after it."""
        if len(self._path) > 1 and (siblings := self._path[-2][0].children)[1:]:
            chosen = siblings[(siblings.index(self._path.pop()[0]) + 1) % len(siblings)]
        elif self.node.children[1:]:
            chosen = self.node.children[1]
        else:
            return False
        self._ahead.clear()
        if not _is_blank(chosen):
            self._enter(chosen)
        return True

    def play(self, move: Move) -> bool:
        """Returns whether the move is new. Raises `Refusal` if it is illegal."""
        known = [each for each in self.node.children if each.move == move and not each.edits]
        if not known:
            self.position.play(move)
        self._enter(known[0] if known else self._add(Node(move, self.position.to_move)))
        return not known

    def edit(self, point: Point | None) -> None:
        """Turns a point from empty to black to white or, without one, changes who is to move."""
        if self.node.move or self.node.children:
            self._enter(self._add(Node(colour=self.position.to_move)))
        node, position = self._path.pop()
        node.colour = position.to_move if point else position.to_move.other
        if point:
            following = {None: Colour.BLACK, Colour.BLACK: Colour.WHITE, Colour.WHITE: None}
            node.edits = {**(node.edits or {}), point: following[position.stones.get(point)]}
        before = self.position if self._path else self.game.empty_board()
        self._path.append((node, node.after(before)))

    @property
    def can_delete_move(self) -> bool:
        """At the last move of a line that is no part of the record, with nothing to lose."""
        node, tried = self.node, self.in_variation or not self._recorded
        return tried and len(self._path) > 1 and not (node.children or node.comment)

    def delete_move(self) -> None:
        node = self._path.pop()[0]
        self.node.children.remove(node)
        if all(map(_is_blank, self.node.children)):
            self.node.children.clear()
        self._ahead.clear()

    def _add(self, child: Node) -> Node:
        if not self.node.children and not self.in_variation and self._recorded:
            self.node.add(Node())  # The game ended here, and what is tried is no part of it.
        return self.node.add(child)

    def _enter(self, node: Node) -> None:
        self._path.append((node, node.after(self.position)))
        self._ahead.clear()

    def _fork(self) -> int | None:
        """The depth at which the path leaves the main line."""
        pairs = enumerate(pairwise(node for node, _position in self._path), 1)
        return next((depth for depth, (up, down) in pairs if up.children[0] is not down), None)


def _is_blank(node: Node) -> bool:
    return not (node.move or node.colour or node.edits or node.comment or node.children)
