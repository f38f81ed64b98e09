import pytest

from gomoku_tui import Point, Position
from gomoku_tui.learn.attempt import Attempt
from gomoku_tui.learn.exercise import Exercise, Goal
from gomoku_tui.learn.judge import Failure, Status
from gomoku_tui.study.advice import Idea


def exercise(goal, black, white, answer, rule="freestyle"):
    position = Position.from_stones(black.split(), white.split(), rule=rule, to_move="black")
    return Exercise(position, goal, tuple(map(Point.parse, answer.split())))


OPEN_FOUR = exercise(Goal.WIN, "h8 i8 j8", "c3 d3 e3 h9 i7", "g8 f8 k8")
FORK = exercise(Goal.WIN, "f8 g8 h9 h10", "a1 a15 o1 o15", "h8 i8 h11 h12 h7")
BLOCK = exercise(Goal.BLOCK, "h8 i8 j8 a15", "g8 c3 d3 e3", "f3")
THREE = exercise(Goal.THREE, "h8 i8", "a1 a3", "j8")
FORBIDDEN = exercise(Goal.FORBIDDEN, "f8 g8 h9 h10", "a1 a15 o1 o15", "h8", "renju")


async def after(pool, task, moves):
    attempt = Attempt(task, pool)
    for move in moves.split():
        assert attempt.status is Status.GOING
        attempt.play(Point.parse(move))
        await attempt.answer()
    return attempt


@pytest.mark.parametrize(
    ("task", "moves", "status", "failure"),
    [
        (OPEN_FOUR, "g8 k8", Status.SOLVED, None),
        (OPEN_FOUR, "k8", Status.GOING, None),
        (OPEN_FOUR, "g8 a1", Status.FAILED, Failure.MISSED_WIN),
        (OPEN_FOUR, "f3", Status.FAILED, Failure.MISSED_WIN),
        (BLOCK, "b3", Status.SOLVED, None),
        (BLOCK, "g3", Status.FAILED, Failure.LOSES),
        (BLOCK, "k8", Status.GOING, None),  # A four only puts the three off.
        (BLOCK, "k8 f3", Status.SOLVED, None),
        (THREE, "k8", Status.SOLVED, None),
        (THREE, "l8", Status.FAILED, Failure.NO_THREE),
        (FORBIDDEN, "h8", Status.SOLVED, None),
        (FORBIDDEN, "e8", Status.FAILED, Failure.NOT_FORBIDDEN),
        (FORK, "e8", Status.GOING, None),
    ],
)
async def test_a_move_is_judged_by_the_goal_and_not_by_the_answer(
    pool, task, moves, status, failure
):
    verdict = (await after(pool, task, moves)).verdict
    assert (verdict.status, verdict.failure) == (status, failure)


async def test_the_advice_follows_the_line_that_the_player_has_chosen(pool):
    attempt = await after(pool, FORK, "e8")
    while attempt.status is Status.GOING:
        advice = await attempt.advice()
        assert advice.idea is Idea.WIN
        attempt.play(advice.line[0])
        await attempt.answer()
    assert attempt.status is Status.SOLVED
    assert attempt.position.outcome.winner == "black"
