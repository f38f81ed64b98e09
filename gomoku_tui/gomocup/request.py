"""What an engine is asked, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, zip_longest
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import TOP_LEVEL
from gomoku_tui.gomocup.process import EngineError, EngineErrorKind

PROVEN_SCORE: Final = 30_000  # Less the plies to the five.
MOVE_PATTERN: Final = r"(?P<x>-?[0-9]{1,6})\s*,\s*(?P<y>-?[0-9]{1,6})"
DEFAULT_TURN_MS: Final = 3000
_UNLIMITED_MS: Final = 2**31 - 1
_RULE_CODES: Final = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4, Rule.CARO: 9}
_OWN_STONE: Final = 1
_ENEMY_STONE: Final = 2


@dataclass(frozen=True, slots=True)
class Request:
    position: Position
    turn_ms: int = DEFAULT_TURN_MS
    bank_ms: int = 0  # The time left for the game. 0 for no limit, as with the next two.
    nodes: int = 0
    depth: int = 0
    threads: int = 1
    table_mb: int = 0  # The memory for positions already searched. 0 for the engine's default.
    grace_ms: int = 3000  # How late an answer may be before the engine counts as hung.
    # Only our own engine knows these.
    increment_ms: int = 0
    level: float = TOP_LEVEL
    seed: int | None = None
    avoid: frozenset[Point] = frozenset()
    lines: int = 1  # How many of the best moves get a line.
    balance: bool = False  # Ask for a move that leaves neither side better, not for the best.
    repeatable: bool = False  # Earlier searches are forgotten first.

    @property
    def timeout_seconds(self) -> float:
        return (self.turn_ms + self.grace_ms) / 1000

    def info_commands(self) -> list[str]:
        return [
            f"INFO rule {_RULE_CODES[self.position.rule]}",
            f"INFO timeout_turn {self.turn_ms}",
            f"INFO timeout_match {self.bank_ms}",
            f"INFO time_left {self.bank_ms or _UNLIMITED_MS}",
        ]

    def board_commands(self, name: str = "BOARD") -> list[str]:
        """The colours alternate as far as they can, because engines take them from the order."""
        stones = self.position.stones
        by_colour = [[point for point in stones if stones[point] is colour] for colour in Colour]
        commands = [name]
        for point in filter(None, chain.from_iterable(zip_longest(*by_colour))):
            owner = _OWN_STONE if stones[point] is self.position.to_move else _ENEMY_STONE
            commands.append(f"{self.format_move(point)},{owner}")
        commands.append("DONE")
        return commands

    def format_move(self, move: Move) -> str:
        """The protocol counts rows from the top."""
        if move == PASS:
            return "-1,-1"
        return f"{move.x},{self.position.size - 1 - move.y}"

    def parse_move(self, x: str, y: str) -> Move:
        if int(x) == -1 and int(y) == -1:
            return PASS
        return Point(int(x), self.position.size - 1 - int(y))

    def parse_legal_move(self, x: str, y: str) -> Move:
        move = self.parse_move(x, y)
        if not self.position.is_legal(move):
            raise EngineError(EngineErrorKind.ILLEGAL_MOVE, str(move))
        return move


@dataclass(frozen=True, slots=True)
class Line:
    """A principal variation, and its score for the side to move. Rank 1 is the best."""

    rank: int
    depth: int
    nodes: int
    score: int  # An estimate, unless `plies` is set.
    plies: int  # If proven: five comes within so many plies, negative for a loss. Otherwise 0.
    moves: tuple[Move, ...]
    has_score: bool = True  # Some engines give only their move.


@dataclass(frozen=True, slots=True)
class SearchResult:
    move: Move
    lines: tuple[Line, ...] = ()  # Best first.

    @property
    def score(self) -> int:
        return self.lines[0].score if self.lines else 0


class Means(StrEnum):
    """What an attacker may play, besides the block of a four."""

    FOURS = "fours"
    THREATS = "threats"  # Open threes too.
    ANY = "any"


@dataclass(frozen=True, slots=True)
class SolveRequest:
    """Asks our own engine for a proof. Either side may be to move."""

    search: Request  # The position and the limits. Its depth counts the attacker's moves.
    attacker: Colour
    means: Means = Means.THREATS


class SolveResult(StrEnum):
    WIN = "win"
    NONE = "none"  # It is proven that there is no win by those means.
    UNKNOWN = "unknown"  # A limit was reached first.


@dataclass(frozen=True, slots=True)
class Solution:
    result: SolveResult
    line: tuple[Move, ...] = ()  # For a win: the moves to the five, against the longest defence.
