"""The fours and open threes on a board, for the learner's overlay."""

from dataclasses import dataclass

from gomoku_tui.core.lines import DIRECTIONS, Colour
from gomoku_tui.core.position import Position, line_reader
from gomoku_tui.core.renju import foul_at
from gomoku_tui.core.rules import Rule, Shape


@dataclass(frozen=True, slots=True)
class Threat:
    colour: Colour
    length: int  # 4 for a four, 3 for an open three.
    shape: Shape


def threats(position: Position) -> list[Threat]:
    """Every threat of both sides, threes first."""
    found: dict[Threat, None] = {}
    for stone, colour in position.stones.items():
        side = line_reader(position, colour)
        restricted = position.rule is Rule.RENJU and colour is Colour.BLACK
        for direction in DIRECTIONS:
            for four in side.fours(stone, direction):
                found[Threat(colour, 4, four)] = None
            if three := side.three(stone, direction):
                gaps = [gap for gap in three.completions if not (restricted and foul_at(side, gap))]
                if gaps:
                    found[Threat(colour, 3, Shape(three.stones, tuple(gaps)))] = None
    return sorted(found, key=lambda threat: threat.length)
