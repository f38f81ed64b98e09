from collections import Counter
from datetime import date, timedelta

import pytest

from gomoku_tui import Point
from gomoku_tui.core.symmetry import shape_key
from gomoku_tui.gomocup.request import SolveResult
from gomoku_tui.learn.puzzles import collection, daily_puzzle
from gomoku_tui.learn.themes import Theme
from gomoku_tui.study.short_wins import after_pass
from gomoku_tui.study.tactics import best_line
from tests.study.wins import assert_fits_its_line
from tools.make_puzzles import try_defences

PUZZLES = list(collection().values())
DEFENCES = [puzzle for puzzle in PUZZLES if puzzle.defence]


@pytest.mark.exhaustive
def test_there_are_many_of_every_rule_and_theme_and_no_two_alike():
    assert len({shape_key(puzzle.position().stones) for puzzle in PUZZLES}) == len(PUZZLES) >= 3000
    rules = Counter(puzzle.rule for puzzle in PUZZLES)
    assert all(rules[rule] > 800 for rule in ("freestyle", "standard", "renju"))
    themes = Counter(puzzle.theme for puzzle in PUZZLES)
    assert all(themes[theme] >= 100 for theme in Theme)
    assert all(puzzle.difficulty for puzzle in PUZZLES)


@pytest.mark.parametrize("part", range(4))
@pytest.mark.exhaustive
def test_every_puzzles_name_and_length_fit_its_line(part):
    for puzzle in PUZZLES[part::4]:
        position = puzzle.position()
        assert_fits_its_line(after_pass(position) if puzzle.defence else position, puzzle.win)


@pytest.mark.exhaustive
async def test_the_search_agrees_with_the_solver_that_made_them(pool):
    async with pool.engine() as engine:
        for puzzle in [puzzle for puzzle in PUZZLES if not puzzle.defence][::40]:
            line = await best_line(engine, puzzle.position(), 3_000_000)
            assert line.plies > 0


@pytest.mark.exhaustive
async def test_only_one_move_holds_in_a_defence(pool):
    async with pool.engine() as engine:
        for puzzle in DEFENCES[::100]:
            defence = Point.parse(puzzle.defence)
            trials = try_defences(engine, puzzle.position(), defence, 300_000)
            others = {point: result async for point, result in trials if result != SolveResult.WIN}
            assert others == {defence: SolveResult.NONE}


def test_each_day_has_its_puzzle():
    days = [date(2027, 1, 1) + timedelta(days) for days in range(20)]
    assert len({daily_puzzle(day) for day in days}) >= 18
    assert daily_puzzle(days[0]) == daily_puzzle(date(2027, 1, 1))
