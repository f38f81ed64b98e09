"""Which lines win, and which threaten to, under each rule."""

from dataclasses import dataclass
from enum import StrEnum

from gomoku_tui.core.lines import (
    DIRECTIONS,
    FIVE,
    Colour,
    Direction,
    Line,
    Stones,
    ends,
    run_through,
)
from gomoku_tui.core.point import Point, on_board


class Rule(StrEnum):
    FREESTYLE = "freestyle"
    STANDARD = "standard"
    RENJU = "renju"
    CARO = "caro"


@dataclass(frozen=True, slots=True)
class Shape:
    """Stones in one line, and the empty points that take them a step further."""

    stones: Line
    completions: tuple[Point, ...]


@dataclass(frozen=True, slots=True)
class LineReader:
    """Reads the lines of one colour. A point that it is asked about counts as that colour."""

    stones: Stones
    size: int
    rule: Rule
    colour: Colour

    def with_stone(self, point: Point) -> "LineReader":
        return LineReader({**self.stones, point: self.colour}, self.size, self.rule, self.colour)

    def run(self, point: Point, direction: Direction) -> Line:
        return run_through(self.stones, point, direction, self.colour)

    def winning_line(self, point: Point) -> Line:
        """Every stone of every five through the point; empty if there is none."""
        fives = (self._five(point, direction) for direction in DIRECTIONS)
        return tuple(dict.fromkeys(stone for five in fives for stone in five))

    def fours(self, stone: Point, direction: Direction) -> list[Shape]:
        """The fours through a placed stone. `.XXXX.` is one four, and `X.XXX.X` is two."""
        found: dict[Line, tuple[Point, ...]] = {}
        for gap in self._open_ends(stone, direction):
            five = self._five(gap, direction)
            if five:
                four = tuple(point for point in five if point != gap)
                found[four] = (*found.get(four, ()), gap)
        return [Shape(four, gaps) for four, gaps in found.items()]

    def three(self, stone: Point, direction: Direction) -> Shape | None:
        """The three through a placed stone that one more stone makes a straight four.

        Whether that stone may be played is not considered here.
        """
        stones: set[Point] = set()
        gaps = []
        for gap in self._open_ends(stone, direction):
            run = self.run(gap, direction)
            if len(run) == FIVE - 1 and self.with_stone(gap)._wins_at_both_ends(gap, direction):
                stones |= set(run) - {gap}
                gaps.append(gap)
        return Shape(tuple(sorted(stones)), tuple(gaps)) if gaps else None

    def _wins_at_both_ends(self, stone: Point, direction: Direction) -> bool:
        open_ends = self._open_ends(stone, direction)
        return len(open_ends) == 2 and all(self._five(end, direction) for end in open_ends)

    def _open_ends(self, stone: Point, direction: Direction) -> list[Point]:
        outside = ends(self.run(stone, direction), direction)
        return [end for end in outside if on_board(end, self.size) and end not in self.stones]

    def _five(self, point: Point, direction: Direction) -> Line:
        run = self.run(point, direction)
        if len(run) < FIVE or (len(run) > FIVE and not self._overline_wins):
            return ()
        if self.rule is Rule.CARO:
            neighbours = {self.stones.get(end) for end in ends(run, direction)}
            return () if neighbours == {self.colour.other} else run
        return run

    @property
    def _overline_wins(self) -> bool:
        if self.rule is Rule.RENJU:
            return self.colour is Colour.WHITE
        return self.rule is Rule.FREESTYLE
