"""Stones, and the unbroken lines that they form."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Final

from gomoku_tui.core.point import Point


class Colour(StrEnum):
    BLACK = "black"
    WHITE = "white"

    @property
    def other(self) -> "Colour":
        return Colour.WHITE if self is Colour.BLACK else Colour.BLACK


Stones = Mapping[Point, Colour]
Line = tuple[Point, ...]
Direction = tuple[int, int]

FIVE: Final = 5
DIRECTIONS: Final[tuple[Direction, ...]] = ((1, 0), (0, 1), (1, 1), (1, -1))


def step(point: Point, direction: Direction, count: int) -> Point:
    return Point(point.x + direction[0] * count, point.y + direction[1] * count)


def run_through(stones: Stones, point: Point, direction: Direction, colour: Colour) -> Line:
    """The unbroken line of `colour` through `point`, which counts as that colour itself."""
    first = point
    before = step(point, direction, -1)
    while stones.get(before) is colour:
        first = before
        before = step(before, direction, -1)
    run = [first]
    after = step(first, direction, 1)
    while after == point or stones.get(after) is colour:
        run.append(after)
        after = step(after, direction, 1)
    return tuple(run)


def ends(run: Line, direction: Direction) -> tuple[Point, Point]:
    """The points just outside a run. They may be taken, or off the board."""
    return step(run[0], direction, -1), step(run[-1], direction, 1)
