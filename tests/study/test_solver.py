"""The engine's solver against an exhaustive search, which only the plain checker helps."""

import json
from pathlib import Path
from random import Random

import pytest

from gomoku_tui import Colour, Position
from gomoku_tui.core.point import all_points
from gomoku_tui.core.position import as_recorded
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.gomocup.request import Means, Request, SolveRequest, SolveResult
from gomoku_tui.study.short_wins import five_points
from gomoku_tui.study.solver import Solver
from gomoku_tui.study.wins import Win
from tests.study.plain_checker import OTHER
from tests.study.wins import assert_fits_its_line, board_of, checker_for

SIZE = 7
DATA = Path(__file__).parents[1] / "data"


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
@pytest.mark.sample(rule=["freestyle"])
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
    assert 5 < sum(results) < 55


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju"])
@pytest.mark.exhaustive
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


def nearly_full_position(rule, seed):
    random = Random(seed)
    position = Position.empty(size=6, rule=rule)
    for point in random.sample(all_points(6), 36):
        has_room = len(position.stones) < 28 and position.is_legal(point)
        if has_room and not any(five_points(position.play(point), each) for each in Colour):
            position = position.play(point)
    return position


def wins_at_all(position, attacker, known):
    """Plain minimax over every move."""
    key = frozenset(position.stones.items())
    if position.outcome:
        return position.outcome.winner is attacker
    if key not in known:
        moves = filter(position.is_legal, set(all_points(6)) - set(position.stones))
        results = (wins_at_all(position.play(move), attacker, known) for move in moves)
        known[key] = any(results) if position.to_move is attacker else all(results)
    return known[key]


@pytest.mark.parametrize("rule", ["freestyle", "standard", "caro"])
@pytest.mark.exhaustive
async def test_any_win_and_its_defences_agree_with_minimax(pool, rule):
    results = set()
    async with pool.engine() as engine:
        for seed in range(12):
            position = nearly_full_position(rule, seed)
            attacker = position.to_move
            solver = Solver(engine, Means.ANY, seconds=30)
            solution = await solver.win(position, attacker)
            expected = wins_at_all(position, attacker, {})
            assert solution.result is (SolveResult.WIN if expected else SolveResult.NONE), seed
            known = {}
            legal = filter(position.is_legal, all_points(6))
            safe = [p for p in legal if not wins_at_all(position.play(p), attacker.other, known)]
            defences = await solver.defences(position)
            assert (list(defences.points), defences.unproven) == (safe, frozenset()), seed
            results.add(expected)
    assert results == {True, False}


@pytest.mark.exhaustive
async def test_a_win_that_begins_with_a_quiet_move_is_found_and_played_out(pool):
    tactics = map(json.loads, (DATA / "tactics.jsonl").read_text().splitlines())
    quiet_wins = 0
    async with pool.engine() as engine:
        for tactic in [each for each in tactics if each["win_in_plies"] <= 15]:
            position = as_recorded(Position.empty(), read_moves(tactic["moves"]))
            solution = await Solver(engine, Means.ANY, seconds=60).win(position, position.to_move)
            win = Win.of(position, solution.line)
            assert_fits_its_line(position, win)
            quiet_wins += win.motif == "forced win"
    assert quiet_wins


async def test_when_time_is_up_the_result_is_unknown(pool):
    async with pool.engine() as engine:
        position = Position.empty().play("h8")
        solution = await Solver(engine, Means.ANY, seconds=0).win(position, Colour.WHITE)
    assert (solution.result, solution.line) == (SolveResult.UNKNOWN, ())
