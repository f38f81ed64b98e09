"""One try at an exercise, against an opponent that answers."""

from functools import reduce
from typing import Final

from gomoku_tui.core.point import Point
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Request
from gomoku_tui.learn.exercise import Exercise, Goal
from gomoku_tui.learn.judge import Status, Verdict, judge, position_after, solved
from gomoku_tui.study.advice import Advice, Idea, advice_to_win, advise, idea_of, plain_advice
from gomoku_tui.study.wins import Win

_ADVICE_NODES: Final = 1_000_000
_IDEA_OF_GOAL: Final = {
    Goal.DEFEND: Idea.DEFEND,
    Goal.FOUR: Idea.MAKE_FOUR,
    Goal.THREE: Idea.MAKE_THREE,
    Goal.TWOS: Idea.MAKE_TWOS,
    Goal.EVEN: Idea.KEEP_EVEN,
    Goal.FORBIDDEN: Idea.FIND_FORBIDDEN,
    Goal.COLOUR: Idea.CHOOSE_COLOUR,
}
_TRUSTED_GOALS: Final = (Goal.DEFEND, Goal.GOOD)


class Attempt:
    """The engine is asked only when play has left the known answer."""

    def __init__(self, exercise: Exercise, pool: EnginePool) -> None:
        self.exercise = exercise
        self.position = exercise.position
        self.verdict = Verdict(Status.GOING)
        self.last_pick: Point | None = None
        self.pick_count = 0
        self._before = exercise.position
        self._known_line = exercise.answer
        self._pool = pool

    @property
    def status(self) -> Status:
        return self.verdict.status

    def play(self, point: Point) -> None:
        """Raises `Refusal`. `answer` must follow."""
        after = position_after(self.position, self.exercise.goal, point)
        self._before = self.position
        self.position = after
        self.last_pick = point
        self.pick_count += 1

    async def answer(self) -> None:
        """Judges the move and, unless it fails, plays the reply. Raises `EngineError`."""
        assert self.last_pick
        self.verdict = self._known_verdict() or await judge(
            self._pool, self._before, self.exercise.goal, self.last_pick
        )
        self._known_line = self.verdict.line[1:]
        if self.verdict.line and self.status is not Status.FAILED:
            self.position = self.position.play(self.verdict.line[0])

    def _known_verdict(self) -> Verdict | None:
        if self._known_line[:1] != (self.last_pick,) or self.position.outcome:
            return None
        rest = self._known_line[1:]
        goal = self.exercise.goal
        if len(rest) > 1 or (rest and goal is Goal.WIN):
            return Verdict(Status.GOING, rest)
        if rest:
            return Verdict(Status.SOLVED, rest)
        if goal in (Goal.EVEN, Goal.COLOUR):
            return Verdict(Status.SOLVED)
        return solved(self.position) if goal in _TRUSTED_GOALS else None

    async def advice(self) -> Advice:
        """Raises `EngineError`."""
        advice = self._known_advice() or plain_advice(self.position)
        if not advice:
            async with self._pool.engine() as engine:
                advice = await advise(engine, Request(self.position, nodes=_ADVICE_NODES))
        if advice.win:
            self._known_line = advice.line
        return advice

    def _known_advice(self) -> Advice | None:
        line = self._known_line
        goal = self.exercise.goal
        if not line:
            return None
        if goal in _IDEA_OF_GOAL:
            return Advice(_IDEA_OF_GOAL[goal], line)
        end = reduce(Position.play, line, self.position)
        if end.outcome and end.outcome.winner is self.position.to_move:
            return advice_to_win(Win.of(self.position, line))
        return None if goal is Goal.WIN else Advice(idea_of(self.position, line[0]), line)
