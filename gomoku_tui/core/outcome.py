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
    RECORDED = "recorded"  # A file or an arbiter gives the result, and the board does not.

    @property
    def by_a_move(self) -> bool:
        return self in (self.FIVE, self.FULL_BOARD, self.PASSES, self.FOUL)

    @property
    def by_waiting(self) -> bool:
        return self in (self.TIMEOUT, self.ABSENCE)


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winner` is None for a draw. `line` holds the stones of the five, or of the foul."""

    termination: Termination
    winner: Colour | None = None
    line: Line = ()
