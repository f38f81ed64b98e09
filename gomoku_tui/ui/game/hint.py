"""Asks our engine for a good move, and says what is going on meanwhile."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.core.plan import PickDue
from gomoku_tui.core.point import Point
from gomoku_tui.core.proposals import with_twins
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.round import Round
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.engine import engine_error_text, no_help_text, preparing_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.engine_requests import verdict_request
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.opening_steps import pick_proposal
from gomoku_tui.study.advice import Advice, Idea, advise, plain_advice
from gomoku_tui.ui.board.hint import Hint
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.widgets.status_line import Notice

_JOB: Final = "hint"
_PROGRESS_SECONDS: Final = 0.3


class HintGiver:
    """Finds a hint for the position, and gives one more step of it at each request."""

    def __init__(self, page: BoardPage, session: GameSession) -> None:
        self._page = page
        self._session = session
        self._pool = page.services.local_games.pool
        self._hint: Hint | None = None

    def forget(self) -> None:
        self._page.workers.cancel_group(self._page, _JOB)
        self._hint = None

    async def give_next(self, match: Match, proposed: tuple[Point, ...]) -> None:
        reason = self._why_not(match)
        if reason:
            self._page.notice = Notice(reason, bad=True)
        elif self._hint:
            self._show(self._hint.next())
        else:
            job = partial(self._find, match.round, proposed)
            await self._page.start_job_and_wait_briefly(_JOB, job)

    def _why_not(self, match: Match) -> str:
        if self._page.services.in_network_game():
            return no_help_text()
        if match.paused:
            return refusal_text(Refusal(Reason.PAUSED), match.setup)
        if not self._session.holds(match.round.to_act):
            return refusal_text(Refusal(Reason.NOT_YOUR_TURN), match.setup)
        return ""

    async def _find(self, round: Round, proposed: tuple[Point, ...]) -> None:
        advice = plain_advice(round.position) if round.colours_settled else None
        try:
            advice = advice or await self._ask_engine(round, proposed)
        except EngineError as error:
            self._page.notice = Notice(engine_error_text(error, _("The computer")), bad=True)
        else:
            self._show(Hint(round.position, advice))

    async def _ask_engine(self, round: Round, proposed: tuple[Point, ...]) -> Advice:
        progress = asyncio.create_task(self._show_progress())
        try:
            async with self._pool.engine() as engine:
                return await _advise(engine, round, proposed)
        finally:
            progress.cancel()

    async def _show_progress(self) -> None:
        while True:
            percent = self._pool.progress
            text = _("Looking for a good move.") if percent is None else preparing_text(percent)
            self._page.notice = Notice(text)
            await asyncio.sleep(_PROGRESS_SECONDS)

    def _show(self, hint: Hint) -> None:
        page = self._page
        self._hint = hint
        page.notice = Notice(hint.text)
        page.overlays = hint.added_to(page.overlays)
        if hint.point:
            page.board.move_cursor(hint.point)


async def _advise(engine: OwnEngine, round: Round, proposed: tuple[Point, ...]) -> Advice:
    due = round.due
    if isinstance(due, PickDue):
        return Advice(Idea.PICK, (await pick_proposal(engine.think, round.position, due.points),))
    request = verdict_request(round)
    if proposed:
        request = replace(request, avoid=with_twins(round.position, proposed))
    return await advise(engine, request)
