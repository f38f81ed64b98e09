"""A recorded game, with its variations and comments. Every format is read into this."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Final, Literal

from gomoku_tui.core.decision import NonMove
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE, PASS, Move, Point, on_board
from gomoku_tui.core.position import Position, after_recorded
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import MAX_MAIN_LINE, FormatError, FormatErrorKind

Result = Literal["black", "white", "draw"]

_RESULTS_BY_SCORE: Final[dict[str, Result]] = {
    "1-0": "black",
    "0-1": "white",
    "1/2-1/2": "draw",
    "0.5-0.5": "draw",
}
SCORE_PATTERN: Final = "|".join(map(re.escape, _RESULTS_BY_SCORE))
_RULE_PATTERNS: Final = {
    Rule.CARO: r"\bcaro(?![a-z])",
    Rule.FREESTYLE: r"\b(free(style)?|fastgame)(?![a-z])|无禁",
    Rule.STANDARD: r"\bstandard(?![a-z])(?! renju)",
    Rule.RENJU: r"\b(renju|rif|soos.rv|taraguchi|yamaguchi|sakata)(?![a-z])|连珠|有禁",
}


@dataclass(slots=True, eq=False)
class Node:
    """One step of a game. Its edits come before its move. Its first child is the main line."""

    move: Move | None = None
    colour: Colour | None = None  # Who moves or, without a move, who is next. None: not stated.
    edits: dict[Point, Colour | None] | None = None  # Stones set up, or removed where None.
    comment: str = ""
    extra: dict[str, list[str]] | None = None  # Other SGF properties, as they were written.
    children: list["Node"] = field(default_factory=list)
    # Where a text file or a binary file has it, for error messages. 0 is unknown.
    file_line: int = 0
    file_byte: int = 0

    @property
    def main_child(self) -> "Node | None":
        return self.children[0] if self.children else None

    def peek(self) -> "Node":
        """The node, for reading only. What a large library loads for this is not kept."""
        return self

    def add(self, child: "Node") -> "Node":
        self.children.append(child)
        return child

    def add_property(self, name: str, escaped_value: str) -> None:
        self.extra = self.extra or {}
        self.extra.setdefault(name, []).append(escaped_value)

    def main_line(self) -> Iterator["Node"]:
        node = self
        yield node
        while node.children:
            node = node.children[0]
            yield node

    def after(self, position: Position) -> Position:
        """The position after this node. Raises `Refusal` if the move's point is taken."""
        sets_the_turn = self.colour and not self.move
        if self.edits or sets_the_turn:
            position = self._edited(position)
        if not self.move:
            return position
        if self.colour is position.to_move.other:
            position = after_recorded(position, PASS)
        return after_recorded(position, self.move)

    def _edited(self, position: Position) -> Position:
        stones = {**position.stones, **(self.edits or {})}
        black = [point for point, colour in stones.items() if colour is Colour.BLACK]
        white = [point for point, colour in stones.items() if colour is Colour.WHITE]
        return Position.from_stones(
            black, white, rule=position.rule, size=position.size, to_move=self.colour
        )


@dataclass(slots=True, eq=False)
class Game:
    """A field is None if the file does not state it."""

    size: int = DEFAULT_SIZE
    rule: Rule | None = None
    black: str | None = None
    white: str | None = None
    result: Result | None = None
    root: Node = field(default_factory=Node)
    rule_is_given: bool = False  # By the user, and not by the file.
    size_is_guessed: bool = False
    guessed_encoding: str = ""
    is_library: bool = False  # Its format holds only libraries.
    opening: Opening = Opening.FREE
    choices: tuple[NonMove, ...] = ()  # The opening's swaps, number and proposals, in order.

    def empty_board(self) -> Position:
        return Position.empty(size=self.size, rule=self.rule or Rule.FREESTYLE)

    def start(self) -> Position:
        """The position before the first move."""
        position = self.empty_board()
        for node in self.root.main_line():
            without_move = Node(colour=node.colour, edits=node.edits)
            position = without_move.after(position)
            if node.move:
                break
        return position

    def moves(self) -> list[Move]:
        """The main line. Where a colour moves twice, the other has passed."""
        moves: list[Move] = []
        last_colour: Colour | None = None
        for node in self.root.main_line():
            if node.move:
                if node.colour is last_colour:
                    moves.append(PASS)
                moves.append(node.move)
                last_colour = node.colour
        return moves

    def check(self) -> None:
        """Raises `FormatError` if the main line cannot be played.

        Variations are checked only when they are entered, because real books have broken ones.
        """
        stones: dict[Point, Colour | None] = {}
        for depth, node in enumerate(self.root.main_line()):
            if depth > MAX_MAIN_LINE:
                raise FormatError(FormatErrorKind.TOO_LARGE)
            stones.update(node.edits or {})
            if not isinstance(node.move, Point):
                continue
            if stones.get(node.move):
                raise _move_error(FormatErrorKind.OCCUPIED, node)
            if not on_board(node.move, self.size):
                raise _move_error(FormatErrorKind.OFF_THE_BOARD, node)
            stones[node.move] = node.colour


# One game of a file. It is parsed when called, and may then raise `FormatError`.
LazyGame = Callable[[], Game]


def failing(error: FormatError) -> LazyGame:
    """Stands for a game that cannot be read, so that those around it still can."""

    def fail() -> Game:
        raise error

    return fail


def tree_of_moves(moves: Iterable[tuple[Move, int]]) -> Node:
    """The root of a tree without variations, from each move and its line in the file."""
    root = Node()
    node = root
    colour, next_colour = Colour.BLACK, Colour.WHITE
    for move, file_line in moves:
        child = Node(move, colour, file_line=file_line)
        node.children.append(child)
        node = child
        colour, next_colour = next_colour, colour
    return root


def result_of_score(score: str) -> Result | None:
    """Black's points come first, as in 1-0."""
    return _RESULTS_BY_SCORE.get(score)


@lru_cache(maxsize=256)
def rule_named(text: str) -> Rule | None:
    for rule, pattern in _RULE_PATTERNS.items():
        if re.search(pattern, text, re.IGNORECASE):
            return rule
    return None


def _move_error(kind: FormatErrorKind, node: Node) -> FormatError:
    return FormatError(kind, str(node.move), line=node.file_line, byte=node.file_byte)
