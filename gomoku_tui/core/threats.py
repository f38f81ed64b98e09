"""The fours and open threes on a board."""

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
    found = dict.fromkeys(  # A set that keeps its order.
        threat for stone in position.stones for threat in threats_through(position, stone)
    )
    return sorted(found, key=lambda threat: threat.length)


def threats_through(position: Position, stone: Point) -> list[Threat]:
    colour = position.stones[stone]
    reader = line_reader(position, colour)
    found = []
    for direction in DIRECTIONS:
        fours = reader.fours(stone, direction)
        found += [Threat(colour, 4, four) for four in fours]
        three = None if fours else _playable_three(reader, stone, direction)
        if three:
            found.append(Threat(colour, 3, three))
    return found


def _playable_three(reader: LineReader, stone: Point, direction: Direction) -> Shape | None:
    three = reader.three(stone, direction)
    if not three or reader.rule is not Rule.RENJU or reader.colour is Colour.WHITE:
        return three
    allowed = tuple(gap for gap in three.completions if not foul_at(reader, gap))
    return Shape(three.stones, allowed) if allowed else None
