"""Has the engine review a game, for the review screen."""

from gomoku_tui.core.lines import Colour
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.learn.own_games import store_missed_wins
from gomoku_tui.study.review import VERSION, MainLine, Review, store_review, stored_review
from gomoku_tui.study.reviewer import Reviewer
from gomoku_tui.ui.study.engine_jobs import EngineJobs
from gomoku_tui.ui.widgets.page import showing_storage_errors


class ReviewWorker:
    def __init__(self, jobs: EngineJobs) -> None:
        self.main_line = MainLine([])  # That which `review` is of.
        self.review = Review([None])
        self._jobs = jobs
        self._history = jobs.services.local_games.history
        self._own_names: dict[Colour, str] = {}
        self._is_reviewing = False

    @property
    def progress(self) -> float | None:
        """None unless a review is running."""
        return self.review.progress if self._is_reviewing else None

    def load_review(self, main_line: MainLine, own_names: dict[Colour, str]) -> None:
        """Turns to another main line, with its stored review if it has one.

        The wins that were missed with the colours in `own_names` become puzzles.
        """
        self.stop_review()
        self.main_line = main_line
        self.review = Review([None] * len(main_line.positions))
        self._own_names = own_names
        if self._may_review():
            self._jobs.page.start_job("review", self._show_stored_review)

    async def _show_stored_review(self) -> None:
        studies = self._history.studies
        with showing_storage_errors(self._jobs.page.app):
            stored = await studies.thread.run(stored_review, studies, self.main_line)
            if stored:
                self.review = stored
                self._jobs.redraw()

    def start_review(self) -> None:
        """It goes on from where an earlier one was stopped."""
        if not self.review.is_complete and self._may_review():
            self._is_reviewing = True
            self._jobs.page.start_job("review", self._run_review)

    def stop_review(self) -> None:
        """What was found so far is kept, and stored."""
        self._jobs.cancel("review")
        self._is_reviewing = False

    async def _run_review(self) -> None:
        if self.review.version < VERSION:
            await self._show_stored_review()
        if not self.review.is_complete:
            await self._review_with_engine()
        self._is_reviewing = False
        store_missed_wins(self.main_line, self.review, self._own_names, self._history.learning)
        self._jobs.redraw()

    async def _review_with_engine(self) -> None:
        main_line = self.main_line
        reviewer = Reviewer(main_line, self._jobs.pool, self.review)
        self.review = reviewer.review
        try:
            await reviewer.run(self._jobs.redraw_soon)
        except EngineError as error:
            self._jobs.report(error)
        finally:
            store_review(self._history.studies, main_line, reviewer.review)

    def _may_review(self) -> bool:
        return self.main_line.move_count > 0 and self._jobs.may_help()
