"""The engine's work for the review screen: the review of a game, and live analysis."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Line, Request
from gomoku_tui.i18n.engine import engine_error_text, no_help_text
from gomoku_tui.i18n.language import _
from gomoku_tui.learn.puzzles import store_missed_wins
from gomoku_tui.study.review import Review, store_review, stored_review
from gomoku_tui.study.reviewer import Reviewer
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.page import Page, showing_storage_errors

_ANALYSIS_MS: Final = 20_000
_BEST_MOVES: Final = 3
_BEAT_SECONDS: Final = 0.2  # Results come faster than they are worth drawing.


class AnalysisWorker:
    def __init__(self, screen: Page[None], services: Services, changed: Callable[[], None]) -> None:
        self.review = Review([None])
        self.lines: tuple[Line, ...] | None = None
        self._screen = screen
        self._services = services
        self._studies = services.local_games.history.studies
        self._changed = changed
        self._reviewer: Reviewer | None = None
        self._drawing: asyncio.TimerHandle | None = None

    @property
    def progress(self) -> float | None:
        return self._reviewer.progress if self._reviewer else None

    def take_up(self, positions: list[Position], people: dict[Colour, str], *, start: bool) -> None:
        """Show the stored review of a game if there is one, or else start one."""
        self.stop_review()
        self.review, stored = Review([None] * len(positions)), None
        if not positions[1:] or not self._may_help():
            return
        with showing_storage_errors(self._screen.app):
            stored = stored_review(self._studies, positions)
        if stored:
            self.review = stored
            self._keep(positions, people)
        elif start:
            self._reviewer = reviewer = Reviewer(positions, self._services.local_games.pool)
            self.review = reviewer.review
            self._screen.start_job("review", self._run, reviewer, positions, people)

    def stop_review(self) -> None:
        self._screen.workers.cancel_group(self._screen, "review")
        self._reviewer = None

    def analyse(self, position: Position | None) -> None:
        """None switches the analysis off."""
        self._screen.workers.cancel_group(self._screen, "analysis")
        self.lines = () if position and self._may_help() else None
        if position and self.lines is not None and not position.outcome:
            self._screen.start_job("analysis", self._analyse, position)

    async def _run(
        self, reviewer: Reviewer, positions: list[Position], people: dict[Colour, str]
    ) -> None:
        try:
            review = await reviewer.run(self._change_soon)
            with showing_storage_errors(self._screen.app):
                store_review(self._studies, positions, review)
            self._keep(positions, people)
        except EngineError as error:
            self._screen.app.notify(engine_error_text(error, _("The computer")))
        self._reviewer = None
        self._changed()

    def _keep(self, positions: list[Position], people: dict[Colour, str]) -> None:
        with showing_storage_errors(self._screen.app):
            store_missed_wins(self.review, positions, people, self._studies)

    async def _analyse(self, position: Position) -> None:
        pool, ranks = self._services.local_games.pool, {}

        def hear(line: Line) -> None:
            ranks[line.rank] = line
            distinct = {each.moves[0]: each for _rank, each in sorted(ranks.items(), reverse=True)}
            best_first = sorted(distinct.values(), key=lambda each: (-each.score, each.rank))
            self.lines = tuple(replace(each, rank=n) for n, each in enumerate(best_first, 1))
            self._change_soon()

        request = Request(
            position, min(_ANALYSIS_MS, pool.longest_ms), threads=pool.threads, lines=_BEST_MOVES
        )
        try:
            async with pool.engine() as engine:
                await engine.think(request, hear)
        except EngineError as error:
            self.lines = None
            self._screen.app.notify(engine_error_text(error, _("The computer")))
        self._changed()

    def _may_help(self) -> bool:
        if barred := self._services.in_network_game():
            self._screen.app.notify(no_help_text())
        return not barred

    def _change_soon(self) -> None:
        def change() -> None:
            self._drawing = None
            if self._screen.is_open:
                self._changed()

        if not self._drawing:
            self._drawing = asyncio.get_running_loop().call_later(_BEAT_SECONDS, change)
