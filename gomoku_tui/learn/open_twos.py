"""Counts open twos: pairs of stones that one more stone would make an open three."""

from typing import Final

from gomoku_tui.core.lines import DIRECTIONS, Direction, step
from gomoku_tui.core.point import Point, all_points
from gomoku_tui.core.position import Position
from gomoku_tui.study.short_wins import after_pass
from gomoku_tui.study.wins import threats_made

_OFFSETS: Final = (-3, -2, -1, 1, 2, 3)  # The ends of a broken three are three steps apart.


def open_twos_made(position: Position, point: Point) -> int:
    """On how many lines a legal move makes an open two."""
    return sum(_makes_open_two(position, point, direction) for direction in DIRECTIONS)


def most_open_twos(position: Position) -> int:
    """That one move can make."""
    moves = filter(position.is_legal, all_points(position.size))
    return max(open_twos_made(position, point) for point in moves)


def _makes_open_two(position: Position, point: Point, direction: Direction) -> bool:
    line = [step(point, direction, offset) for offset in _OFFSETS]
    if position.to_move not in map(position.stones.get, line):
        return False
    again = after_pass(position.play(point))
    for third in filter(again.is_legal, line):
        threes = threats_made(again.play(third), 3)
        if any(point in three.shape.stones for three in threes):
            return True
    return False
