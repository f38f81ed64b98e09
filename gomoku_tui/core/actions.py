"""Everything that a seat can do to a match, and the events that report it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Final

from gomoku_tui.core.decision import Choice
from gomoku_tui.core.point import Move, Point

WATCHER: Final = 2  # The number of a seat that only looks on. The players' are 0 and 1.


@dataclass(frozen=True, slots=True)
class Place:
    """Place a stone, or pass. `turn` is `Match.turn`, so a late or resent move changes nothing."""

    move: Move
    turn: int


@dataclass(frozen=True, slots=True)
class Choose:
    choice: Choice
    turn: int


@dataclass(frozen=True, slots=True)
class Declare:
    count: int
    turn: int


@dataclass(frozen=True, slots=True)
class Propose:
    points: tuple[Point, ...]
    turn: int


@dataclass(frozen=True, slots=True)
class Pick:
    point: Point
    turn: int


@dataclass(frozen=True, slots=True)
class Answer:
    offer_id: int
    accept: bool


class Command(Enum):
    UNDO = auto()  # Takes back the seat's latest step, and any that followed it.
    REDO = auto()  # Brings back what the latest undo took.
    OFFER_DRAW = auto()
    RESIGN = auto()
    RESTART_ROUND = auto()
    RESTART_MATCH = auto()
    PAUSE = auto()
    RESUME = auto()
    NEXT_ROUND = auto()
    REMATCH = auto()
    CLAIM = auto()  # Wins the round from an opponent who is away. The table's host checks that.
    # Only the table's host submits the rest.
    SUSPEND = auto()  # Pauses, whatever the policy.
    ABANDON = auto()  # Ends the match without a winner.
    LOSE_BY_LEAVING = auto()
    LOSE_BY_ABSENCE = auto()
    WIN_BY_ADJUDICATION = auto()
    DRAW_BY_ADJUDICATION = auto()
    CHECK_CLOCK = auto()


StepAction = Place | Choose | Declare | Propose | Pick
Action = StepAction | Answer | Command


class Change(Enum):
    MOVED = auto()
    PASSED = auto()
    CHOSE = auto()
    DECLARED = auto()
    PROPOSED = auto()
    PICKED = auto()
    UNDONE = auto()
    REDONE = auto()
    OFFERED = auto()
    DECLINED = auto()
    ENDED = auto()
    RESTARTED = auto()
    PAUSED = auto()
    RESUMED = auto()
    READY = auto()
    ROUND_STARTED = auto()
    MATCH_STARTED = auto()
    ENDED_EARLY = auto()  # The match got an outcome that its rounds do not show.


@dataclass(frozen=True, slots=True)
class Event:
    change: Change
    seat: int
