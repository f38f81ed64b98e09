"""The card on the exercise screen: the try at it, and what the player has been told."""

from gomoku_tui.core.point import Move, Point
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.language import _
from gomoku_tui.learn.attempt import Attempt
from gomoku_tui.learn.exercise import Goal
from gomoku_tui.learn.judge import Status
from gomoku_tui.ui.board.hint import Hint
from gomoku_tui.ui.board.scene import Overlays, Scene
from gomoku_tui.ui.learn.feedback import Feedback, feedback_on, solution_of
from gomoku_tui.ui.learn.scene import scene_of_attempt, scene_of_solution
from gomoku_tui.ui.learn.series import Card, Series


class OpenCard:
    """It reports its results to the series."""

    def __init__(self, card: Card, series: Series, pool: EnginePool) -> None:
        self.card = card
        self._series = series
        self._pool = pool
        self._has_result = False
        self.restart()

    def restart(self) -> None:
        self.attempt = Attempt(self.card.exercise, self._pool)
        self.feedback = Feedback()
        self.hint: Hint | None = None
        self.shows_solution = False

    @property
    def takes_moves(self) -> bool:
        return self.attempt.status is Status.GOING and not self.shows_solution

    @property
    def is_finished(self) -> bool:
        """Whether the next card follows, once this one takes no more moves."""
        return self.attempt.status is Status.SOLVED or self._series.is_race

    @property
    def button_label(self) -> str:
        """What Enter does, once it places no stone."""
        if self.takes_moves:
            return ""
        return _("Next") if self.is_finished else _("Try again")

    @property
    def listed_moves(self) -> tuple[Move, ...]:
        """They follow a game's own moves, so that their numbers are the game's."""
        exercise = self.card.exercise
        if exercise.goal is Goal.COLOUR:
            return ()
        if self.shows_solution:
            return exercise.position.moves + exercise.answer
        return self.attempt.position.moves if self.attempt.pick_count else ()

    def scene(self, overlays: Overlays) -> Scene:
        if self.shows_solution:
            return scene_of_solution(self.card.exercise)
        return scene_of_attempt(self.attempt, overlays)

    def play(self, point: Point) -> None:
        """Raises `Refusal`. `answer` must follow."""
        self.attempt.play(point)
        self._series.note_move()
        self.hint = None

    async def answer(self) -> None:
        """Raises `EngineError`."""
        await self.attempt.answer()
        status = self.attempt.status
        if status is not Status.GOING:
            self._record_first_result(solved=status is Status.SOLVED)
        if status is Status.SOLVED:
            self._series.record_solved()
        self.feedback = feedback_on(self.attempt, self.card)

    async def advance_hint(self) -> Hint:
        """Raises `EngineError`."""
        if self.hint:
            self.hint = self.hint.next()
        else:
            self.hint = Hint(self.attempt.position, await self.attempt.advice())
        self.feedback = Feedback(text=self.hint.text)
        self._record_first_result(solved=False)
        return self.hint

    def show_solution(self) -> None:
        self._record_first_result(solved=False)
        self.restart()
        self.shows_solution = True
        self.feedback = solution_of(self.card)

    def _record_first_result(self, *, solved: bool) -> None:
        if not self._has_result:
            self._series.record_first_result(solved=solved)
        self._has_result = True
