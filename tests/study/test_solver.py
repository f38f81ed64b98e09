"""The engine's solver against an exhaustive search, which only the plain checker helps."""

from random import Random

import pytest

from gomoku_tui import Position
from gomoku_tui.core.point import all_points
from gomoku_tui.gomocup.request import Means, Request, SolveRequest, SolveResult
from gomoku_tui.study.wins import Win
from tests.study.plain_checker import OTHER
from tests.study.wins import assert_fits_its_line, board_of, checker_for

SIZE = 7


def random_position(rule, seed, most_stones=26):
    random = Random(seed)
    position = Position.empty(size=SIZE, rule=rule)
    stone_count = random.randint(10, most_stones)
    for point in random.sample(all_points(SIZE), SIZE**2):
        if position.is_legal(point) and len(position.stones) < stone_count:
            position = position if position.play(point).outcome else position.play(point)
    return position


def wins_by_fours(checker, board, colour):
    if checker.fives(board, colour):
        return True
    for point in checker.empty_near(board, board):
        after = board | {point: colour}
        fives = checker.fives_through(after, point)
        if fives and checker.may_play(board, point, colour):
            blocks = [five for five in fives if checker.may_play(after, five, OTHER[colour])]
            replies = [after | {block: OTHER[colour]} for block in blocks]
            is_safe = not checker.fives(after, OTHER[colour])
            if is_safe and all(wins_by_fours(checker, reply, colour) for reply in replies):
                return True
    return False


def wins_against_every_defence(checker, board, colour, moves):
    """Within so many of its own moves, with the defender to move."""
    defender = OTHER[colour]
    if checker.fives(board, defender):
        return False
    fives = checker.fives(board, colour)
    empty = set(map(tuple, all_points(SIZE))) - set(board)
    replies = [point for point in fives or empty if checker.may_play(board, point, defender)]
    return all(wins_within(checker, board | {reply: defender}, colour, moves) for reply in replies)


def wins_within(checker, board, colour, moves):
    if checker.fives(board, colour):
        return True
    if moves < 2:
        return False
    points = checker.fives(board, OTHER[colour]) or checker.empty_near(board, board)
    boards = [board | {p: colour} for p in points if checker.may_play(board, p, colour)]
    threatening = [each for each in boards if moves > 2 or checker.fives(each, colour)]
    return any(wins_against_every_defence(checker, each, colour, moves - 1) for each in threatening)


async def solve(engine, position, means):
    return await engine.solve(
        SolveRequest(Request(position, nodes=200_000), position.to_move, means)
    )


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
async def test_a_win_by_fours_is_found_exactly_where_there_is_one(pool, rule):
    results = []
    async with pool.engine() as engine:
        for seed in range(60):
            position = random_position(rule, seed)
            solution = await solve(engine, position, Means.FOURS)
            expected = wins_by_fours(checker_for(position), board_of(position), position.to_move)
            assert solution.result is (SolveResult.WIN if expected else SolveResult.NONE), seed
            if solution.line:
                assert_fits_its_line(position, Win.of(position, solution.line))
            results.append(expected)
    assert 10 < sum(results) < 50


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
async def test_a_win_by_threes_holds_against_every_move_and_none_in_three_is_missed(pool, rule):
    forks = 0
    async with pool.engine() as engine:
        for seed in range(100, 125):
            position = random_position(rule, seed, most_stones=14)
            line = (await solve(engine, position, Means.THREATS)).line
            checker, colour = checker_for(position), position.to_move
            if len(line) == 5:
                after = board_of(position.play(line[0]))
                assert wins_against_every_defence(checker, after, colour, 2), seed
                forks += not checker.fives(after, colour)
            elif not line:
                assert not wins_within(checker, board_of(position), colour, 3), seed
    assert forks
