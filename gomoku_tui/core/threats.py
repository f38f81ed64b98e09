"""The fours and open threes on a board, for the learner's overlay."""

from dataclasses import dataclass

from gomoku_tui.core.lines import DIRECTIONS, Colour, Direction
from gomoku_tui.core.point import Point
from gomoku_tui.core.position import Position, line_reader
from gomoku_tui.core.renju import foul_at
from gomoku_tui.core.rules import LineReader, Rule, Shape


@dataclass(frozen=True, slots=True)
class Threat:
    colour: Colour
    length: int  # 4 for a four, 3 for an open three.
    shape: Shape


def threats(position: Position) -> list[Threat]:
    """Every threat of both sides, threes first."""
    found: dict[Threat, None] = {}  # A set that keeps its order.
    for stone, colour in position.stones.items():
        reader = line_reader(position, colour)
        for direction in DIRECTIONS:
            for four in reader.fours(stone, direction):
                found[Threat(colour, 4, four)] = None
            three = _playable_three(reader, stone, direction)
            if three:
                found[Threat(colour, 3, three)] = None
    return sorted(found, key=lambda threat: threat.length)


def _playable_three(reader: LineReader, stone: Point, direction: Direction) -> Shape | None:
    three = reader.three(stone, direction)
    if not three or reader.rule is not Rule.RENJU or reader.colour is Colour.WHITE:
        return three
    allowed = tuple(gap for gap in three.completions if not foul_at(reader, gap))
    return Shape(three.stones, allowed) if allowed else None
