"""Gives the product's positions and wins to the plain checker."""

from gomoku_tui import Point, Position
from gomoku_tui.learn.puzzles import collection
from gomoku_tui.study.short_wins import after_pass, short_win
from gomoku_tui.study.wins import Motif
from tests.study.plain_checker import Checker

LONG_WIN = next(
    puzzle
    for puzzle in collection().values()
    if (puzzle.win.motif, puzzle.win.moves, puzzle.rule) == (Motif.FOURS, 7, "freestyle")
    and not short_win(after_pass(puzzle.position()))
)


def checker_for(position):
    def is_forbidden(board, point):
        stones = {Point(*place): colour for place, colour in board.items()}
        black, white = ([p for p in stones if stones[p] == side] for side in ("black", "white"))
        to_judge = Position.from_stones(
            black, white, rule="renju", size=position.size, to_move="black"
        )
        return not to_judge.is_legal(Point(*point))

    if position.rule == "renju":
        return Checker("renju", position.size, is_forbidden)
    return Checker(str(position.rule), position.size)


def board_of(position):
    return {tuple(point): str(colour) for point, colour in position.stones.items()}


def assert_fits_its_line(start, win):
    checker = checker_for(start)
    checker.check_win(board_of(start), str(start.to_move), str(win.motif), win.moves, win.line)
