"""The parts of the board to which an opening can limit a stone."""

from dataclasses import dataclass

from gomoku_tui.core.point import MIN_SIZE, PASS, Point, all_points, distance
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Reason


@dataclass(frozen=True, slots=True)
class Centre:
    """The middle point. A board of even size has four."""

    refusal = Reason.NOT_THE_CENTRE
    min_size = MIN_SIZE

    def barred_points(self, position: Position) -> frozenset[Point]:
        middle = {(position.size - 1) // 2, position.size // 2}
        allowed = {Point(x, y) for x in middle for y in middle}
        return frozenset(all_points(position.size)) - allowed


@dataclass(frozen=True, slots=True)
class Outside:
    """Everything outside a square around the first stone."""

    side: int
    refusal = Reason.TOO_CLOSE

    @property
    def min_size(self) -> int:
        return self.side + 2

    def barred_points(self, position: Position) -> frozenset[Point]:
        return _square(position, self.side)


@dataclass(frozen=True, slots=True)
class Inside:
    """A square around the first stone."""

    side: int
    refusal = Reason.TOO_FAR
    min_size = MIN_SIZE

    def barred_points(self, position: Position) -> frozenset[Point]:
        return frozenset(all_points(position.size)) - _square(position, self.side)


Area = Centre | Outside | Inside


def _square(position: Position, side: int) -> frozenset[Point]:
    first = position.moves[0]
    assert first != PASS, "nobody passes in an opening"
    points = all_points(position.size)
    return frozenset(point for point in points if distance(point, first) <= side // 2)
