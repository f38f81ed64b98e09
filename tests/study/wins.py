"""Checks a claimed win by the core's rules alone, without the engine."""

from gomoku_tui import Point
from gomoku_tui.core.point import all_points
from gomoku_tui.core.position import line_reader
from gomoku_tui.learn.puzzles import collection
from gomoku_tui.study.tactics import Motif

LONG_WIN = next(
    puzzle for puzzle in collection() if puzzle.win.motif is Motif.FOURS and puzzle.win.moves == 7
)


def assert_ends_in_five(start, win):
    position = start
    for move in win.line:
        position = position.play(move)
    assert position.outcome.winner is start.to_move
    assert len(win.line) <= 2 * win.moves - 1


def assert_defences_are_forced(start, win):
    """In a win by fours, each defence blocks a five, and the defender has none to make instead."""
    if win.motif not in (Motif.OPEN_FOUR, Motif.DOUBLE_FOUR, Motif.FOURS):
        return
    attacker = start.to_move
    position = start
    for move in win.line:
        if position.to_move is not attacker:
            assert Point.parse(move) in winning_points(position, attacker)
            assert not winning_points(position, attacker.other)
        position = position.play(move)


def winning_points(position, colour):
    reader = line_reader(position, colour)
    empty_points = set(all_points(position.size)) - set(position.stones)
    return [point for point in empty_points if reader.winning_line(point)]
