"""The coach in a game against the computer. It looks at each move before the move is played."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Final

from gomoku_tui.core.actions import Place
from gomoku_tui.core.match import Match
from gomoku_tui.core.plan import StoneDue
from gomoku_tui.core.point import Point
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import motif_name, win_name
from gomoku_tui.learn.coach import GoodFork, IgnoredThreat, Remark, engine_remark, plain_remark
from gomoku_tui.study.review import Mistake
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import scene_of_better_line, scene_of_line
from gomoku_tui.ui.board.side_question import SideQuestion
from gomoku_tui.ui.widgets.input_guard import InputGuard
from gomoku_tui.ui.widgets.status_line import Notice

_LONGEST_LOOK_SECONDS: Final = 1.0  # A busy or compiling engine must not hold up the move.


class Coach:
    def __init__(
        self, page: BoardPage, guard: InputGuard, submit: Callable[[Place], Awaitable[None]]
    ) -> None:
        self._page = page
        self._guard = guard
        self._submit = submit
        self._warned_of: Place | None = None
        self._praise = ""
        self._praised: Position | None = None

    def praise(self, position: Position) -> str:
        """For a good fork. It stands until the player's next move, through the reply."""
        if not self._praised:
            return ""
        moves = self._praised.moves
        is_recent = moves in (position.moves, position.moves[:-1])
        return self._praise if is_recent else ""

    async def play(self, match: Match, point: Point) -> None:
        """Plays the move, unless the coach is on and has something to say against it."""
        move = Place(point, match.turn)
        services = self._page.services
        is_on = services.settings.current.coach and not services.in_network_game()
        if not (is_on and _is_coached(match, point)):
            await self._submit(move)
            return
        before = match.round.position
        after = before.play(point)
        insists = move == self._warned_of
        remark = None if insists else await self._remark(before, after)
        match remark:
            case IgnoredThreat():
                self._warn(move, remark)
            case Mistake():
                await self._offer_to_take_back(move, remark, after)
            case GoodFork(motif):
                self._praised = after
                self._praise = _("Well played: {fork}!").format(fork=motif_name(motif))
                await self._submit(move)
            case None:
                await self._submit(move)

    async def _remark(self, before: Position, after: Position) -> Remark | None:
        remark = plain_remark(before, after)
        if remark or after.outcome:
            return remark
        with suppress(TimeoutError, EngineError):
            async with asyncio.timeout(_LONGEST_LOOK_SECONDS):
                async with self._page.services.local_games.pool.engine(quick=True) as engine:
                    return await engine_remark(engine, before, after)
        return None

    def _warn(self, move: Place, threat: IgnoredThreat) -> None:
        self._warned_of = move
        text = _("Careful: {win} is coming. Block it, or play {point} again to insist.")
        page = self._page
        page.notice = Notice(text.format(win=win_name(threat.win), point=move.move), bad=True)
        page.overlays = replace(page.overlays.for_next_position(), foul=threat.stones)

    async def _offer_to_take_back(self, move: Place, mistake: Mistake, after: Position) -> None:
        page = self._page
        if mistake.missed:
            detail = _("{move} misses {win}. The numbers on the board show it.")
            win = mistake.missed
            page.board.scene = scene_of_better_line(after.undo(), move.move, win.parsed_line)
        else:
            assert mistake.allowed
            detail = _("{move} allows {win}. The numbers on the board show it.")
            win = mistake.allowed
            page.board.scene = scene_of_line(after, win.parsed_line)

        async def answered(keeps: bool | None) -> None:
            page.watch_overlays()
            page.board.show_cursor(True)
            if keeps:
                await self._submit(move)

        dialog = SideQuestion(
            after.size,
            _("Coach"),
            _("Take that back?"),
            detail.format(move=move.move, win=win_name(win)),
            {False: _("Take it back"), True: _("Keep it")},
        )
        dialog.guard = self._guard
        self._guard.start()
        page.board.show_cursor(False)
        await page.app.push_screen(dialog, answered)


def _is_coached(match: Match, point: Point) -> bool:
    """Whether a coach would look at this move. One that the table refuses goes straight there."""
    setup = match.setup
    round = match.round
    is_against_computer = sum(map(bool, setup.computers)) == 1
    if not (is_against_computer and setup.policy.hints and match.awaits_step):
        return False
    is_in_opening = not all(isinstance(due, StoneDue) for due in round.plan)
    if setup.computers[round.to_act] or is_in_opening:
        return False
    return round.position.is_legal(point) and point not in round.barred_points
