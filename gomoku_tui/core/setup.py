"""The terms of a match, and how to read them from what people type."""

import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Final, Self

from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.text import plain_characters

DEFAULT_WINS: Final = 2
MAX_WINS: Final = 9
DEFAULT_LEVEL: Final = 3
TOP_LEVEL: Final = 8
LEVELS: Final = range(1, TOP_LEVEL + 1)
MAX_NAME_LENGTH: Final = 20
MAX_MINUTES: Final = 600
MAX_SECONDS: Final = 3600

_DECIMAL = r"[0-9]{1,6}(?:\.[0-9]{1,6})?"


class SetupErrorKind(StrEnum):
    NAMES = f"two different names of 1 to {MAX_NAME_LENGTH} characters are needed"
    SIZE = f"the size must be from {MIN_SIZE} to {MAX_SIZE}"
    WINS = f"the wins needed must be from 1 to {MAX_WINS}"
    CLOCK = "a clock is minutes plus seconds a move, such as 5+3"
    MOVE_TIME = f"the seconds per move must be from 1 to {MAX_SECONDS}"
    BOARD_TOO_SMALL = "the board is too small for this opening"


class SetupError(ValueError):
    def __init__(self, kind: SetupErrorKind) -> None:
        super().__init__(kind)
        self.kind = kind


@dataclass(frozen=True, slots=True)
class Computer:
    """Our engine at a level or, given a command, another Gomocup engine."""

    level: int = TOP_LEVEL
    seed: int | None = None  # Without one, no two games are alike.
    command: str = ""


@dataclass(frozen=True, slots=True)
class Start:
    """Stones that are on the board as each round begins."""

    black: tuple[Point, ...]
    white: tuple[Point, ...]
    to_move: Colour

    @classmethod
    def of(cls, position: Position) -> Self | None:
        stones = sorted(position.stones.items())
        black, white = (tuple(point for point, own in stones if own is colour) for colour in Colour)
        return (
            cls(black, white, position.to_move)
            if stones or position.to_move is Colour.WHITE
            else None
        )


@dataclass(frozen=True, slots=True)
class Setup:
    names: tuple[str, str]
    size: int = DEFAULT_SIZE
    wins: int = DEFAULT_WINS
    first: int = 0  # The seat that starts round 1.
    keep_colours: bool = False
    time: TimeControl = field(default_factory=TimeControl)
    rule: Rule = Rule.FREESTYLE
    opening: Opening = Opening.FREE
    networked: bool = False  # At a server's table.
    computers: tuple[Computer | None, Computer | None] = (None, None)
    start: Start | None = None
    imported: bool = False

    def __post_init__(self) -> None:
        fitting = {name for name in self.names if 0 < len(name) <= MAX_NAME_LENGTH}
        if not len(fitting) == len(self.names) == 2:
            raise SetupError(SetupErrorKind.NAMES)
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            raise SetupError(SetupErrorKind.SIZE)
        if not 1 <= self.wins <= MAX_WINS:
            raise SetupError(SetupErrorKind.WINS)
        if self.size < self.opening.min_size:
            raise SetupError(SetupErrorKind.BOARD_TOO_SMALL)

    @property
    def by_consent(self) -> bool:
        """Against a person at another keyboard: undo and the next round need both players."""
        return self.networked and not any(self.computers)

    @property
    def can_pause(self) -> bool:
        return (bool(self.time) or all(self.computers)) and not self.by_consent

    def first_position(self) -> Position:
        if not (start := self.start):
            return Position.empty(size=self.size, rule=self.rule)
        return Position.from_stones(
            start.black, start.white, rule=self.rule, size=self.size, to_move=start.to_move
        )

    def starter_after(self, starter: int) -> int:
        return starter if self.keep_colours else 1 - starter


def parse_count(text: str, kind: SetupErrorKind) -> int:
    if not (found := re.fullmatch(r"\s*([0-9]{1,6})\s*", plain_characters(text))):
        raise SetupError(kind)
    return int(found[1])


def parse_time_control(clock: str, move_time: str) -> TimeControl:
    """Read a clock such as `5+3` and the seconds per move. Empty, 0 or `off` switches one off."""
    bank = increment = per_move = 0
    if clock := _unless_off(clock):
        found = re.fullmatch(rf"({_DECIMAL})(?:\s*\+\s*({_DECIMAL}))?", clock)
        if not found:
            raise SetupError(SetupErrorKind.CLOCK)
        bank, increment = round(float(found[1]) * 60_000), round(float(found[2] or 0) * 1000)
        if not 1000 <= bank <= MAX_MINUTES * 60_000 or increment > MAX_SECONDS * 1000:
            raise SetupError(SetupErrorKind.CLOCK)
    if move_time := _unless_off(move_time):
        if not re.fullmatch(_DECIMAL, move_time) or not 1 <= float(move_time) <= MAX_SECONDS:
            raise SetupError(SetupErrorKind.MOVE_TIME)
        per_move = round(float(move_time) * 1000)
    return TimeControl(bank, increment, per_move)


def _unless_off(text: str) -> str:
    text = plain_characters(text).strip().lower()
    return "" if text in ("0", "off") else text
