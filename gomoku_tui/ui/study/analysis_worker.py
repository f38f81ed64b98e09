"""The engine's work for the review screen: the review of a game, and live analysis."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Line, Request
from gomoku_tui.i18n.engine import engine_error_text, no_help_text
from gomoku_tui.i18n.language import _
from gomoku_tui.learn.own_games import store_missed_wins
from gomoku_tui.study.review import VERSION, MainLine, Review, store_review, stored_review
from gomoku_tui.study.reviewer import Reviewer
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.page import Page, showing_storage_errors

_ANALYSIS_MS: Final = 20_000
_BEST_MOVES: Final = 3
_REDRAW_SECONDS: Final = 0.2  # Results come faster than they are worth drawing.


class AnalysisWorker:
    """Its jobs end with the screen. It calls `on_change` when it has something new to show."""

    def __init__(
        self, screen: Page[None], services: Services, on_change: Callable[[], None]
    ) -> None:
        self.main_line = MainLine([])  # That which `review` is of.
        self.review = Review([None])
        self.lines: tuple[Line, ...] | None = None  # None while the analysis is off.
        self._screen = screen
        self._services = services
        self._pool = services.local_games.pool
        self._history = services.local_games.history
        self._on_change = on_change
        self._own_names: dict[Colour, str] = {}
        self._is_reviewing = False
        self._redraw_is_due = False

    # The review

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
            self._screen.start_job("review", self._show_stored_review)

    async def _show_stored_review(self) -> None:
        studies = self._history.studies
        with showing_storage_errors(self._screen.app):
            stored = await studies.thread.run(stored_review, studies, self.main_line)
            if stored:
                self.review = stored
                self._on_change()

    def start_review(self) -> None:
        """It goes on from where an earlier one was stopped."""
        if not self.review.is_complete and self._may_review():
            self._is_reviewing = True
            self._screen.start_job("review", self._run_review)

    def stop_review(self) -> None:
        """What was found so far is kept, and stored."""
        self._screen.workers.cancel_group(self._screen, "review")
        self._is_reviewing = False

    async def _run_review(self) -> None:
        if self.review.version < VERSION:
            await self._show_stored_review()
        if not self.review.is_complete:
            await self._review_with_engine()
        self._is_reviewing = False
        store_missed_wins(self.main_line, self.review, self._own_names, self._history.learning)
        self._on_change()

    async def _review_with_engine(self) -> None:
        main_line = self.main_line
        reviewer = Reviewer(main_line, self._pool, self.review)
        self.review = reviewer.review
        try:
            await reviewer.run(self._redraw_soon)
        except EngineError as error:
            self._report(error)
        finally:
            store_review(self._history.studies, main_line, reviewer.review)

    def _may_review(self) -> bool:
        has_moves = len(self.main_line.positions) > 1
        return has_moves and self._may_help()

    # Live analysis

    @property
    def is_analysing(self) -> bool:
        return self.lines is not None

    def analyse(self, position: Position) -> None:
        self.stop_analysis()
        if not self._may_help():
            return
        self.lines = ()
        if not position.outcome:
            self._screen.start_job("analysis", self._run_analysis, position)

    def stop_analysis(self) -> None:
        self._screen.workers.cancel_group(self._screen, "analysis")
        self.lines = None

    async def _run_analysis(self, position: Position) -> None:
        latest_by_rank: dict[int, Line] = {}

        def on_line(line: Line) -> None:
            latest_by_rank[line.rank] = line
            self.lines = _best_first(latest_by_rank)
            self._redraw_soon()

        time_ms = min(_ANALYSIS_MS, self._pool.longest_ms)
        request = Request(position, time_ms, threads=self._pool.threads, lines=_BEST_MOVES)
        try:
            async with self._pool.engine() as engine:
                await engine.think(request, on_line)
        except EngineError as error:
            self.lines = None
            self._report(error)
        self._on_change()

    # Both

    def _may_help(self) -> bool:
        """If not, the player is told."""
        if self._services.in_network_game():
            self._screen.app.notify(no_help_text())
            return False
        return True

    def _report(self, error: EngineError) -> None:
        self._screen.app.notify(engine_error_text(error, _("The computer")))

    def _redraw_soon(self) -> None:
        if not self._redraw_is_due:
            self._redraw_is_due = True
            asyncio.get_running_loop().call_later(_REDRAW_SECONDS, self._redraw)

    def _redraw(self) -> None:
        self._redraw_is_due = False
        if self._screen.is_open:
            self._on_change()


def _best_first(latest_by_rank: dict[int, Line]) -> tuple[Line, ...]:
    """While a depth is under way, a move can hold two ranks. It keeps the better one."""
    by_move: dict[Move, Line] = {}
    for rank in sorted(latest_by_rank):
        line = latest_by_rank[rank]
        by_move.setdefault(line.moves[0], line)
    lines = sorted(by_move.values(), key=lambda line: -line.score)
    return tuple(replace(line, rank=rank) for rank, line in enumerate(lines, 1))
