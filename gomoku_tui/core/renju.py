"""The moves that Renju forbids to Black."""

from collections import Counter
from typing import NamedTuple

from gomoku_tui.core.lines import DIRECTIONS, FIVE, Line, step
from gomoku_tui.core.point import Point, on_board
from gomoku_tui.core.refusal import Reason
from gomoku_tui.core.rules import Judge, Shape


class Foul(NamedTuple):
    reason: Reason
    stones: Line


def foul_at(black: Judge, point: Point) -> Foul | None:
    """Why a black stone on an empty point is forbidden, if it is."""
    if black.winning_line(point):
        return None
    for direction in DIRECTIONS:
        if len(run := black.run(point, direction)) > FIVE:
            return Foul(Reason.OVERLINE, run)

    after = black.with_stone(point)
    fours = [four for direction in DIRECTIONS for four in after.fours(point, direction)]
    if len(fours) > 1:
        return Foul(Reason.DOUBLE_FOUR, _stones_of(fours))

    threes = [three for direction in DIRECTIONS if (three := after.three(point, direction))]
    if len(threes) > 1:
        threes = [three for three in threes if _can_become_a_straight_four(after, three)]
    if len(threes) > 1:
        return Foul(Reason.DOUBLE_THREE, _stones_of(threes))
    return None


def forbidden_points(black: Judge) -> list[Point]:
    stones_in_line = Counter(
        step(stone, direction, count)
        for stone, colour in black.stones.items()
        if colour is black.colour
        for direction in DIRECTIONS
        for count in range(1 - FIVE, FIVE)
    )
    # The smallest foul, a double three, takes four other stones.
    crowded = (point for point, count in stones_in_line.items() if count >= 4)
    vacant = (p for p in crowded if on_board(p, black.size) and p not in black.stones)
    return sorted(point for point in vacant if foul_at(black, point))


def _can_become_a_straight_four(black: Judge, three: Shape) -> bool:
    # The recursion of the official rules: the fourth stone must neither win nor be forbidden.
    return any(not black.winning_line(gap) and not foul_at(black, gap) for gap in three.completions)


def _stones_of(shapes: list[Shape]) -> Line:
    return tuple(sorted({stone for shape in shapes for stone in shape.stones}))
