"""Opening rules: who does what, and where, before ordinary play begins."""

from enum import Enum, StrEnum, auto
from typing import Final

from gomoku_tui.core.point import MIN_SIZE, PASS, Move, Point, all_points, distance
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Reason, Refusal


class Opening(StrEnum):
    FREE = "free"
    PRO = "pro"
    LONG_PRO = "long-pro"
    SWAP = "swap"
    SWAP2 = "swap2"

    @property
    def square(self) -> int:
        """The side of the square around the first stone that Black's second must leave, or 0."""
        return {Opening.PRO: 5, Opening.LONG_PRO: 7}.get(self, 0)

    @property
    def min_size(self) -> int:
        return max(MIN_SIZE, self.square + 2)


class Choice(StrEnum):
    BLACK = "black"
    WHITE = "white"
    PLACE_TWO = "place-two"


class Phase(Enum):
    CENTRE = auto()  # Pro: the first stone.
    OUTSIDE = auto()  # Pro: Black's second stone.
    LAY_THREE = auto()  # Swap: the starter lays black, white, black.
    CHOOSE = auto()  # Swap: the other player picks.
    LAY_TWO = auto()  # Swap2: the other player adds white and black.
    CHOOSE_AGAIN = auto()  # Swap2: the starter picks.
    PLAY = auto()


OPENING_STONES: Final = 3
SWAP2_STONES: Final = 5


def phase_of(opening: Opening, move_count: int, choices: tuple[Choice, ...]) -> Phase:
    if opening.square:
        return {0: Phase.CENTRE, 2: Phase.OUTSIDE}.get(move_count, Phase.PLAY)
    if opening is Opening.FREE:
        return Phase.PLAY
    if not choices:
        return Phase.LAY_THREE if move_count < OPENING_STONES else Phase.CHOOSE
    if choices[-1] is Choice.PLACE_TWO:
        return Phase.LAY_TWO if move_count < SWAP2_STONES else Phase.CHOOSE_AGAIN
    return Phase.PLAY


def choices_due(opening: Opening, phase: Phase) -> tuple[Choice, ...]:
    if phase is Phase.CHOOSE and opening is Opening.SWAP2:
        return tuple(Choice)
    return (Choice.BLACK, Choice.WHITE) if phase in (Phase.CHOOSE, Phase.CHOOSE_AGAIN) else ()


def barred_points(opening: Opening, phase: Phase, position: Position) -> frozenset[Point]:
    """Where the opening does not let the next stone go."""
    if phase is Phase.CENTRE:
        middle = {(position.size - 1) // 2, position.size // 2}
        return frozenset(point for point in all_points(position.size) if not set(point) <= middle)
    if phase is Phase.OUTSIDE and (first := position.moves[0]) != PASS:
        reach = opening.square // 2
        return frozenset(p for p in all_points(position.size) if distance(p, first) <= reach)
    return frozenset()


def check_move(opening: Opening, phase: Phase, position: Position, move: Move) -> None:
    if choices_due(opening, phase):
        raise Refusal(Reason.CHOICE_DUE)
    if move == PASS:
        early = opening is not Opening.FREE and len(position.moves) < OPENING_STONES
        if early or phase is not Phase.PLAY:
            raise Refusal(Reason.NO_PASSING_YET)
    elif move in barred_points(opening, phase, position):
        raise Refusal(Reason.NOT_THE_CENTRE if phase is Phase.CENTRE else Reason.TOO_CLOSE, move)
