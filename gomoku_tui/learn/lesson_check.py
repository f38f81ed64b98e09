"""Proves a lesson: its answers are right, and the moves that it calls wrong are wrong."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from gomoku_tui.core.point import Point
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.learn.exercise import Goal
from gomoku_tui.learn.judge import Status, Verdict, judge, position_after
from gomoku_tui.learn.lesson import Lesson, Task


@dataclass(frozen=True, slots=True)
class Finding:
    """A move of which the judge thinks otherwise than the lesson."""

    task: int  # Its number, from 1.
    move: Point
    verdict: Verdict
    is_in_answer: bool


async def check_lesson(lesson: Lesson, pool: EnginePool) -> AsyncIterator[Finding]:
    """Raises `EngineError`."""
    for number, task in enumerate(lesson.tasks, 1):
        exercise = task.exercise
        finding = await _check_answer(number, task, pool)
        if finding:
            yield finding
        for point, _reason in task.reasons:
            verdict = await judge(pool, exercise.position, exercise.goal, point)
            if verdict.status is not Status.FAILED:
                yield Finding(number, point, verdict, is_in_answer=False)


async def _check_answer(number: int, task: Task, pool: EnginePool) -> Finding | None:
    goal = task.exercise.goal
    position = task.exercise.position
    answer = [move for move in task.exercise.answer if isinstance(move, Point)]
    for index, move in enumerate(answer):
        if index % 2 == 0:
            verdict = await judge(pool, position, goal, move)
            is_last = index + 2 >= len(answer)
            stops_early = is_last and goal is not Goal.WIN and verdict.status is Status.GOING
            if verdict.status is Status.FAILED or stops_early:
                return Finding(number, move, verdict, is_in_answer=True)
        position = position_after(position, goal, move)
    return None
