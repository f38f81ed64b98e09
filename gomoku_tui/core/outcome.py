"""How a game ended."""

from dataclasses import dataclass
from enum import StrEnum

from gomoku_tui.core.lines import Colour, Line


class Termination(StrEnum):
    FIVE = "five"
    FULL_BOARD = "full board"
    PASSES = "passes"
    FOUL = "foul"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"
    ABSENCE = "absence"
    AGREEMENT = "agreement"
    RECORDED = "recorded"  # A file tells the result, but not how it came about.

    @property
    def by_a_move(self) -> bool:
        return self in (self.FIVE, self.FULL_BOARD, self.PASSES, self.FOUL)


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winner` is None for a draw. `line` holds the stones of the five, or of the foul."""

    termination: Termination
    winner: Colour | None = None
    line: Line = ()
