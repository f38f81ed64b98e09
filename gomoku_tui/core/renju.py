"""The moves that Renju forbids to Black."""

from typing import NamedTuple

from gomoku_tui.core.lines import DIRECTIONS, FIVE, Direction, Line, step
from gomoku_tui.core.point import Point, on_board
from gomoku_tui.core.refusal import Reason
from gomoku_tui.core.rules import LineReader, Shape


class Foul(NamedTuple):
    reason: Reason
    stones: Line


def foul_at(black: LineReader, point: Point) -> Foul | None:
    """Why a black stone on an empty point is forbidden, if it is."""
    # Only for speed: a foul takes two stones in each of two lines, or four in one.
    counts = {direction: _stones_in_reach(black, point, direction) for direction in DIRECTIONS}
    busy = [direction for direction, count in counts.items() if count >= 2]
    if sum(counts[direction] for direction in busy) < 4 or black.winning_line(point):
        return None
    for direction in busy:
        run = black.run(point, direction)
        if len(run) > FIVE:
            return Foul(Reason.OVERLINE, run)

    after = black.with_stone(point)
    fours = [four for direction in busy for four in after.fours(point, direction)]
    if len(fours) > 1:
        return Foul(Reason.DOUBLE_FOUR, _stones_of(fours))

    threes = list(filter(None, (after.three(point, direction) for direction in busy)))
    if len(threes) > 1:
        threes = [three for three in threes if _can_become_a_straight_four(after, three)]
    if len(threes) > 1:
        return Foul(Reason.DOUBLE_THREE, _stones_of(threes))
    return None


def forbidden_points(black: LineReader) -> list[Point]:
    near = {
        step(stone, direction, count)
        for stone, colour in black.stones.items()
        if colour is black.colour
        for direction in DIRECTIONS
        for count in (-2, -1, 1, 2)
    }
    vacant = (point for point in near if on_board(point, black.size) and point not in black.stones)
    return sorted(point for point in vacant if foul_at(black, point))


def _stones_in_reach(black: LineReader, point: Point, direction: Direction) -> int:
    """How many black stones could be in one five with the point."""
    count = 0
    for side in (-1, 1):
        for distance in range(1, FIVE):
            stone = black.stones.get(step(point, direction, side * distance))
            if stone is black.colour:
                count += 1
            elif stone:
                break
    return count


def _can_become_a_straight_four(black: LineReader, three: Shape) -> bool:
    # The recursion of the official rules: the fourth stone must neither win nor be forbidden.
    return any(not black.winning_line(gap) and not foul_at(black, gap) for gap in three.completions)


def _stones_of(shapes: list[Shape]) -> Line:
    return tuple(sorted({stone for shape in shapes for stone in shape.stones}))
