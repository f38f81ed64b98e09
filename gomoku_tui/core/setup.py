"""The terms of a match, and how to read them from what people type."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Final, Self

from gomoku_tui.core.area import Outside
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.decision import Choice, Decision
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.named_openings import NamedOpening, opening_called
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.plan import in_order
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, Point
from gomoku_tui.core.policy import (
    AGAINST_A_REMOTE_PERSON,
    AGAINST_A_SERVERS_COMPUTER,
    AT_ONE_KEYBOARD,
    IN_A_SLOW_GAME,
    Policy,
)
from gomoku_tui.core.position import Position, as_recorded
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.text import plain_characters

DEFAULT_WINS: Final = 2
MAX_WINS: Final = 9
DEFAULT_LEVEL: Final = 3
TOP_LEVEL: Final = 8
LEVELS: Final = range(1, TOP_LEVEL + 1)
# The computer plays at any strength between two levels. A form offers these.
_BETWEEN_LEVELS: Final = (1.3, 1.6, 2.5, 3.5, 4.3, 4.6, 4.8, 5.3, 5.6, 6.3, 6.6, 6.8)
_BELOW_TOP_LEVEL: Final = tuple(tenths / 10 for tenths in range(71, 80))
LEVEL_STEPS: Final = sorted([*LEVELS, *_BETWEEN_LEVELS, *_BELOW_TOP_LEVEL])
QUICK_LEVEL: Final = 7  # Up to it, a search is over in a moment.
EVEN_SCORE: Final = 50  # With a smaller lead, the computer prefers neither colour.
MAX_NAME_LENGTH: Final = 20
MAX_IMPORTED_NAME_LENGTH: Final = 200
SECOND_NAME_SUFFIX: Final = " #2"  # Tells two equal names apart.
MAX_MINUTES: Final = 600
MAX_SECONDS: Final = 3600
MAX_DAYS: Final = 14

_DECIMAL = r"[0-9]{1,6}(?:\.[0-9]{1,6})?"


class SetupErrorKind(StrEnum):
    NAMES = f"two different names of 1 to {MAX_NAME_LENGTH} characters are needed"
    SIZE = f"the size must be from {MIN_SIZE} to {MAX_SIZE}"
    WINS = f"the wins needed must be from 1 to {MAX_WINS}"
    CLOCK = "a clock is minutes plus seconds a move, such as 5+3"
    MOVE_TIME = f"the seconds per move must be from 1 to {MAX_SECONDS}"
    BOARD_TOO_SMALL = "the board is too small for this opening"
    ONLY_FOR_RENJU = "this opening is for Renju on 15x15"
    NO_SUCH_OPENING = "the named openings are D1 to D13, and I1 to I13"
    NAMED_OPENING = "a named opening needs 15x15, and does not fit Pro or Long Pro"
    NEEDS_A_CLOCK = "a rated game needs a clock"
    NEEDS_TWO_PEOPLE = "the computer plays no rated or slow game"


class SetupError(ValueError):
    def __init__(self, kind: SetupErrorKind) -> None:
        super().__init__(kind)
        self.kind = kind


@dataclass(frozen=True, slots=True)
class Computer:
    """Our engine at a level or, given a command, another Gomocup engine."""

    level: float = TOP_LEVEL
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
        if not stones and position.to_move is Colour.BLACK:
            return None
        black = tuple(point for point, colour in stones if colour is Colour.BLACK)
        white = tuple(point for point, colour in stones if colour is Colour.WHITE)
        return cls(black, white, position.to_move)


@dataclass(frozen=True, slots=True)
class Setup:
    names: tuple[str, str | None]  # None is a free seat at a server's table.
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
    assisted: bool = True  # False rules out undo and hints.
    named_opening: NamedOpening | None = None  # Its stones are laid as each round begins.
    rated: bool = False  # It rules out undo too.
    single_game: bool = False  # With `wins` 1: a draw ends the match as well.

    def __post_init__(self) -> None:
        given = [name for name in self.names if name is not None]
        longest = MAX_IMPORTED_NAME_LENGTH if self.imported else MAX_NAME_LENGTH
        lengths_fit = all(0 < len(name) <= longest for name in given)
        if len(self.names) != 2 or self.names[0] == self.names[1] or not lengths_fit:
            raise SetupError(SetupErrorKind.NAMES)
        if not MIN_SIZE <= self.size <= MAX_SIZE:
            raise SetupError(SetupErrorKind.SIZE)
        if not 1 <= self.wins <= MAX_WINS:
            raise SetupError(SetupErrorKind.WINS)
        if (self.rated or self.is_slow) and any(self.computers):
            raise SetupError(SetupErrorKind.NEEDS_TWO_PEOPLE)
        if self.rated and not self.time:
            raise SetupError(SetupErrorKind.NEEDS_A_CLOCK)
        self._check_opening()

    def _check_opening(self) -> None:
        is_usual_size = self.size == DEFAULT_SIZE
        if self.size < self.opening.min_size:
            raise SetupError(SetupErrorKind.BOARD_TOO_SMALL)
        if self.opening.is_championship and not (self.rule is Rule.RENJU and is_usual_size):
            raise SetupError(SetupErrorKind.ONLY_FOR_RENJU)
        leaves_centre = any(isinstance(area, Outside) for area in self.opening.areas)
        if self.named_opening and (leaves_centre or not is_usual_size):
            raise SetupError(SetupErrorKind.NAMED_OPENING)

    @property
    def has_free_seat(self) -> bool:
        return self.names[1] is None

    @property
    def is_slow(self) -> bool:
        return bool(self.time.days)

    @property
    def table_policy(self) -> Policy:
        """What this kind of table allows, whatever the terms."""
        if not self.networked:
            return AT_ONE_KEYBOARD
        if any(self.computers):
            return AGAINST_A_SERVERS_COMPUTER
        return IN_A_SLOW_GAME if self.is_slow else AGAINST_A_REMOTE_PERSON

    @property
    def policy(self) -> Policy:
        if self.assisted and not self.rated:
            return self.table_policy
        return replace(self.table_policy, undo=False, redo=False, hints=False)

    @property
    def can_pause(self) -> bool:
        """Only a match that goes on by itself needs a pause."""
        goes_on_by_itself = bool(self.time) or all(self.computers)
        return self.policy.pause and goes_on_by_itself

    def first_position(self) -> Position:
        start = self.start
        if not start:
            empty = Position.empty(size=self.size, rule=self.rule)
            return as_recorded(empty, self.named_opening.moves if self.named_opening else ())
        return Position.from_stones(
            start.black, start.white, rule=self.rule, size=self.size, to_move=start.to_move
        )

    def first_decisions(self) -> list[Decision]:
        """The steps of the opening rule that a named opening stands for. Nobody swaps in them."""
        if not self.named_opening:
            return []
        steps = in_order(self.opening.plan, self.named_opening.moves, ())
        return [decision or Choice(due.by) for due, decision in steps]

    def starter_after(self, starter: int) -> int:
        return starter if self.keep_colours else 1 - starter


def parse_count(text: str, kind: SetupErrorKind) -> int:
    found = re.fullmatch(r"\s*([0-9]{1,6})\s*", plain_characters(text))
    if not found:
        raise SetupError(kind)
    return int(found[1])


def parse_named_opening(text: str) -> NamedOpening | None:
    """None for an empty text."""
    opening = opening_called(text)
    if text.strip() and not opening:
        raise SetupError(SetupErrorKind.NO_SUCH_OPENING)
    return opening


def parse_time_control(clock: str, move_time: str) -> TimeControl:
    """Read a clock such as `5+3` and the seconds per move. Empty, 0 or `off` switches one off."""
    bank, increment = _parse_clock(_unless_off(clock))
    return TimeControl(bank, increment, _parse_move_time(_unless_off(move_time)))


def _parse_clock(text: str) -> tuple[int, int]:
    if not text:
        return 0, 0
    found = re.fullmatch(rf"({_DECIMAL})(?:\s*\+\s*({_DECIMAL}))?", text)
    if not found:
        raise SetupError(SetupErrorKind.CLOCK)
    bank = round(float(found[1]) * 60_000)
    increment = round(float(found[2] or 0) * 1000)
    if not 1000 <= bank <= MAX_MINUTES * 60_000 or increment > MAX_SECONDS * 1000:
        raise SetupError(SetupErrorKind.CLOCK)
    return bank, increment


def _parse_move_time(text: str) -> int:
    if not text:
        return 0
    if not re.fullmatch(_DECIMAL, text) or not 1 <= float(text) <= MAX_SECONDS:
        raise SetupError(SetupErrorKind.MOVE_TIME)
    return round(float(text) * 1000)


def _unless_off(text: str) -> str:
    text = plain_characters(text).strip().lower()
    return "" if text in ("0", "off") else text


def parse_level(text: str) -> float | None:
    """Such as "4" or "4.5". None if it is no level."""
    digits = plain_characters(text).strip()
    if not re.fullmatch(r"[0-9](\.[0-9]{1,6})?", digits) or not 1 <= float(digits) <= TOP_LEVEL:
        return None
    return int(digits) if digits.isdecimal() else float(digits)
