"""Asks our engine for a good move, and says what is going on meanwhile."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.core.plan import PickDue
from gomoku_tui.core.point import Point
from gomoku_tui.core.proposals import with_twins
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.round import Round
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.engine import engine_error_text, no_help_text, preparing_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.engine_requests import verdict_request
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.opening_steps import pick_proposal
from gomoku_tui.study.advice import Advice, Idea, advise, plain_advice
from gomoku_tui.ui.board.hint import Hint
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.status_line import Notice

_PROGRESS_SECONDS: Final = 0.3


def why_no_hint(match: Match, session: GameSession, services: Services) -> str:
    """Empty if a hint may be given now."""
    if services.in_network_game():
        return no_help_text()
    if match.paused:
        return refusal_text(Refusal(Reason.PAUSED), match.setup)
    if not session.holds(match.round.to_act):
        return refusal_text(Refusal(Reason.NOT_YOUR_TURN), match.setup)
    return ""


async def find_hint(
    pool: EnginePool, round: Round, proposed: tuple[Point, ...], show: Callable[[Notice], None]
) -> Hint | None:
    advice = plain_advice(round.position) if round.colours_settled else None
    if advice:
        return Hint(round.position, advice)

    async def show_progress() -> None:
        while True:
            if pool.progress is None:
                show(Notice(_("Looking for a good move.")))
            else:
                show(Notice(preparing_text(pool.progress)))
            await asyncio.sleep(_PROGRESS_SECONDS)

    progress = asyncio.create_task(show_progress())
    try:
        async with pool.engine() as engine:
            return Hint(round.position, await _advise(engine, round, proposed))
    except EngineError as error:
        show(Notice(engine_error_text(error, _("The computer")), bad=True))
        return None
    finally:
        progress.cancel()


async def _advise(engine: OwnEngine, round: Round, proposed: tuple[Point, ...]) -> Advice:
    due = round.due
    if isinstance(due, PickDue):
        return Advice(Idea.PICK, (await pick_proposal(engine.think, round.position, due.points),))
    request = verdict_request(round)
    if proposed:
        request = replace(request, avoid=with_twins(round.position, proposed))
    return await advise(engine, request)
