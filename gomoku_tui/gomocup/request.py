"""What an engine is asked, and what it answers."""

from dataclasses import dataclass
from typing import Final

from gomoku_tui.core.point import PASS, Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import TOP_LEVEL
from gomoku_tui.gomocup.process import EngineError, EngineErrorKind

MOVE_FORM: Final = r"(?P<x>-?[0-9]{1,6})\s*,\s*(?P<y>-?[0-9]{1,6})"
DEFAULT_TURN_MS: Final = 3000
_UNLIMITED: Final = 2**31 - 1
_RULES: Final = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4, Rule.CARO: 9}


@dataclass(frozen=True, slots=True)
class Request:
    position: Position
    turn_ms: int = DEFAULT_TURN_MS
    bank_ms: int = 0  # 0 for no limit, as with the next two.
    nodes: int = 0
    depth: int = 0
    threads: int = 1
    grace_ms: int = 3000  # How late an answer may be before the engine counts as hung.
    # Only our own engine knows these.
    increment_ms: int = 0
    level: int = TOP_LEVEL
    seed: int | None = None
    avoid: frozenset[Point] = frozenset()
    lines: int = 1
    balance: bool = False

    @property
    def patience(self) -> float:
        return (self.turn_ms + self.grace_ms) / 1000

    def terms(self) -> list[str]:
        return [
            f"INFO rule {_RULES[self.position.rule]}",
            f"INFO timeout_turn {self.turn_ms}",
            f"INFO timeout_match {self.bank_ms}",
            f"INFO time_left {self.bank_ms or _UNLIMITED}",
        ]

    def written(self, move: Move) -> str:
        """The protocol counts rows from the top."""
        return "-1,-1" if move == PASS else f"{move.x},{self.position.size - 1 - move.y}"

    def read(self, x: str, y: str) -> Move:
        return PASS if int(x) == int(y) == -1 else Point(int(x), self.position.size - 1 - int(y))

    def checked(self, move: Move) -> Move:
        if not self.position.is_legal(move):
            raise EngineError(EngineErrorKind.ILLEGAL_MOVE, str(move))
        return move


@dataclass(frozen=True, slots=True)
class Line:
    """How play may go, and its worth to the side to move."""

    rank: int
    depth: int
    nodes: int
    score: int  # An estimate, unless `plies` is set.
    plies: int  # If proven: five comes within so many plies, negative for a loss. Otherwise 0.
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class SearchResult:
    move: Move
    lines: tuple[Line, ...] = ()  # Best first.

    @property
    def score(self) -> int:
        return self.lines[0].score if self.lines else 0
