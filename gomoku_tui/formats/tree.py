"""A recorded game, with its variations and comments. Every format is read into this."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Final, Literal

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import DEFAULT_SIZE, PASS, Move, Point, on_board
from gomoku_tui.core.position import Position, after_recorded
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import MAX_MAIN_LINE, FormatError, FormatErrorKind

Result = Literal["black", "white", "draw"]

_RULE_NAMES: Final = {
    Rule.CARO: r"\bcaro(?![a-z])",
    Rule.FREESTYLE: r"\b(free(style)?|fastgame)(?![a-z])|无禁",
    Rule.STANDARD: r"\bstandard(?![a-z])(?! renju)",
    Rule.RENJU: r"\b(renju|rif|soos.rv|taraguchi|yamaguchi|sakata)(?![a-z])|连珠|有禁",
}


@dataclass(slots=True, eq=False)
class Node:
    """Its edits come before its move. The first child goes on with the main line."""

    move: Move | None = None
    colour: Colour | None = None  # Who moves or, without a move, who is to. None is "in turn".
    edits: dict[Point, Colour | None] | None = None
    comment: str = ""
    extra: dict[str, list[str]] | None = None  # Other SGF properties, as they were written.
    children: list["Node"] = field(default_factory=list)
    line: int = 0  # Where the file has it, for messages; a binary file's byte, negated.

    def add(self, child: "Node") -> "Node":
        self.children.append(child)
        return child

    def main_line(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.children[0] if node.children else None

    def after(self, position: Position) -> Position:
        """Raises `Refusal` if the move's point is taken."""
        if self.edits or (self.colour and not self.move):
            stones = {**position.stones, **(self.edits or {})}
            black, white = ([p for p in stones if stones[p] is colour] for colour in Colour)
            position = Position.from_stones(
                black, white, rule=position.rule, size=position.size, to_move=self.colour
            )
        if self.move and self.colour is position.to_move.other:
            position = after_recorded(position, PASS)
        return after_recorded(position, self.move) if self.move else position


@dataclass(slots=True, eq=False)
class Game:
    """None stands for what the file does not tell."""

    size: int = DEFAULT_SIZE
    rule: Rule | None = None
    black: str | None = None
    white: str | None = None
    result: Result | None = None
    root: Node = field(default_factory=Node)
    size_is_guessed: bool = False

    def empty_board(self) -> Position:
        return Position.empty(size=self.size, rule=self.rule or Rule.FREESTYLE)

    def start(self) -> Position:
        """The position before the first move."""
        position = self.empty_board()
        for node in self.root.main_line():
            position = Node(colour=node.colour, edits=node.edits).after(position)
            if node.move:
                break
        return position

    def moves(self) -> list[Move]:
        """The main line. Where a colour moves twice, the other has passed."""
        moves: list[Move] = []
        last: Colour | None = None
        for node in self.root.main_line():
            if node.move:
                moves += [PASS, node.move] if node.colour is last else [node.move]
                last = node.colour
        return moves

    def set_main_line(self, moves: Iterable[Move], to_move: Colour = Colour.BLACK) -> None:
        """Whatever else is in the tree becomes variations."""
        node = self.root
        while node.children and not node.children[0].move and node.children[0].children:
            node = node.children[0]
        for move in moves:
            child = next((each for each in node.children if each.move == move), Node(move, to_move))
            node.children = [child, *(each for each in node.children if each is not child)]
            node, to_move = child, to_move.other
        if node.children and node.children[0].move:
            node.children.insert(0, Node())

    def checked(self) -> "Game":
        """Variations are left to whoever steps into them: real books have broken ones."""
        taken: dict[Point, Colour | None] = {}
        for depth, node in enumerate(self.root.main_line()):
            if depth > MAX_MAIN_LINE:
                raise FormatError(FormatErrorKind.TOO_LARGE)
            taken.update(node.edits or {})
            if isinstance(point := node.move, Point):
                if not on_board(point, self.size) or taken.get(point):
                    kind = (
                        FormatErrorKind.OCCUPIED
                        if taken.get(point)
                        else FormatErrorKind.OFF_THE_BOARD
                    )
                    line, byte = max(0, node.line), max(0, -node.line)
                    raise FormatError(kind, str(point), line=line, byte=byte)
                taken[point] = node.colour
        return self


# One game of a file. It is parsed when called, and may then raise `FormatError`.
LazyGame = Callable[[], Game]


def tree_of_moves(moves: Iterable[tuple[Move, int]]) -> Node:
    """The root of one line, from its moves and their places in the file. Black starts."""
    node = root = Node()
    colour = Colour.BLACK
    for move, line in moves:
        node, colour = node.add(Node(move, colour, line=line)), colour.other
    return root


def failing(error: FormatError) -> LazyGame:
    def fail() -> Game:
        raise error

    return fail


def rule_named(text: str) -> Rule | None:
    forms = (rule for rule, form in _RULE_NAMES.items() if re.search(form, text, re.IGNORECASE))
    return next(forms, None)
