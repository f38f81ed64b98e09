"""What the exercise screen is given: exercises one after another, each with its words."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from gomoku_tui.core.point import Point
from gomoku_tui.learn.exercise import Exercise
from gomoku_tui.ui.routes import Route


@dataclass(frozen=True, slots=True)
class Card:
    exercise: Exercise
    task: str  # Such as "Black wins in 2".
    text: str = ""
    conclusion: str = ""  # Once it is solved.
    reason_against: Callable[[Point], str] = lambda first_move: ""


@dataclass(frozen=True, slots=True)
class Ending:
    heading: str
    detail: str
    ways_on: Mapping[Route, str] = field(default_factory=dict)  # With their labels.


class Series:
    """Each kind overrides what it needs."""

    is_race = False  # Then there is no help and no second try.

    @property
    def name(self) -> str:
        raise NotImplementedError

    def next_card(self) -> Card | Ending:
        raise NotImplementedError

    def figures(self) -> dict[str, str]:
        """By their labels."""
        return {}

    def record_first_result(self, *, solved: bool) -> None:
        """Of the current card. Taking a hint or the solution is a miss."""

    def record_solved(self) -> None:
        """The current card is solved, at whichever try."""

    def note_move(self) -> None:
        """The player has made a move."""

    @property
    def time_left(self) -> int | None:
        """In milliseconds, if there is a limit."""
        return None
