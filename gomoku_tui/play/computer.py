"""The computer at a seat: it acts on its turn, and cancels a search when the match changes."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from random import getrandbits
from typing import Final

from gomoku_tui.core.actions import Action, Answer, Choose, Declare, Pick, Place, Propose
from gomoku_tui.core.match import Match
from gomoku_tui.core.plan import ChoiceDue, NumberDue, PickDue, StoneDue, proposals_due
from gomoku_tui.core.point import Move
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.setup import QUICK_LEVEL, TOP_LEVEL, Computer
from gomoku_tui.gomocup.external import ExternalEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Request, SearchResult
from gomoku_tui.play import opening_steps
from gomoku_tui.play.engine_requests import (
    accepts_draw,
    on_the_clock,
    verdict_request,
)
from gomoku_tui.play.external_swap2 import ExternalSwap2
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import TimeSource

_ATTEMPTS: Final = 3
_LONGEST_PONDER_MS: Final = 60_000
_DELAY_FOR_WATCHERS_MS: Final = 600  # Before each move, when two computers play.


@dataclass(frozen=True, slots=True)
class EngineFailure:
    seat: int
    error: EngineError
    replaced: bool  # An external engine failed, and ours plays for it. Otherwise ours failed.


FailureHandler = Callable[[EngineFailure], None]


class ComputerPlayer:
    def __init__(
        self,
        table: Table,
        number: int,
        pool: EnginePool,
        time_source: TimeSource,
        external_engine: ExternalEngine | None = None,
    ) -> None:
        self._table = table
        self._seat = table.seat(number)
        self._computer = table.latest.match.setup.computers[number] or Computer()
        self._pool = pool
        self._time_source = time_source
        self._external_engine = external_engine
        self._external_swap2 = ExternalSwap2()
        self._ponders = False

    async def play(self, on_failure: FailureHandler, *, ponders: bool = False) -> None:
        """Play until the table closes. Only full strength `ponders`: thinks on a person's time."""
        self._ponders = ponders and self._computer.level == TOP_LEVEL
        match = self._seat.latest.match
        async with AsyncExitStack() as cleanup, asyncio.TaskGroup() as tasks:
            if self._external_engine:
                cleanup.push_async_callback(self._external_engine.close)
            elif not self._is_to_act(match):
                warm_up = asyncio.create_task(self._pool.warm_up())
                cleanup.callback(warm_up.cancel)
            response = tasks.create_task(self._respond(match, on_failure))
            async for update in self._seat.updates():
                if not update.event:  # Only the "Not saved" mark has changed.
                    continue
                response.cancel()
                await asyncio.wait([response])
                response = tasks.create_task(self._respond(update.match, on_failure))
            response.cancel()

    def _is_to_act(self, match: Match) -> bool:
        if match.offer:
            return match.offer.seat != self._seat.number
        return match.awaits_step and match.round.to_act == self._seat.number

    async def _respond(self, match: Match, on_failure: FailureHandler) -> None:
        if not self._is_to_act(match):
            await self._ponder(match)
            return
        if all(match.setup.computers):
            with self._table.clock_held():
                await self._time_source.sleep(_DELAY_FOR_WATCHERS_MS)
        with ExitStack() as clock_holds:
            for attempt in range(1, _ATTEMPTS + 1):
                external_engine = self._external_engine
                try:
                    action = await self._decide(match, external_engine)
                except EngineError as error:
                    clock_holds.enter_context(self._table.clock_held())
                    if external_engine:
                        self._external_engine = None
                        on_failure(EngineFailure(self._seat.number, error, replaced=True))
                    elif attempt == _ATTEMPTS:
                        on_failure(EngineFailure(self._seat.number, error, replaced=False))
                else:
                    with suppress(Refusal):  # The match has changed, and its update comes next.
                        await self._seat.submit(action)
                    return
            # Hold the clock until this task is cancelled: a broken engine must not lose on time.
            await asyncio.Event().wait()

    async def _ponder(self, match: Match) -> None:
        """It searches the person's position, so that its table knows every likely reply."""
        is_in_play = match.awaits_step and not match.round.plan and not match.offer
        is_own_engine = not self._external_engine
        if self._ponders and is_in_play and is_own_engine and not all(match.setup.computers):
            request = Request(match.round.position, _LONGEST_PONDER_MS, threads=self._pool.threads)
            with suppress(EngineError):  # Its own turn reports that.
                async with self._pool.engine() as engine:
                    await engine.think(request)

    async def _decide(self, match: Match, external_engine: ExternalEngine | None) -> Action:
        round = match.round
        if match.offer:
            result = await self._search(verdict_request(round))
            own_score = -result.score  # The player who offers a draw is the one to move.
            return Answer(match.offer.id, accepts_draw(round, own_score))
        request = self._move_request(match)
        if external_engine:
            ask = partial(self._ask_swap2, external_engine, request)
            action = await self._external_swap2.next_action(match, ask)
            if action:
                return action
        if not isinstance(round.due, StoneDue):
            return await self._opening_step(match)
        if round.setup.opening.is_championship and len(round.position.stones) == 2:
            point = await opening_steps.even_third_stone(self._search, round, request)
            return Place(point, match.turn)
        if external_engine and not round.plan:  # It knows no other opening than Swap2.
            result = await self._search_with(external_engine, request)
        else:
            result = await self._search(request)
        return Place(result.move, match.turn)

    async def _opening_step(self, match: Match) -> Action:
        round = match.round
        search = self._search
        match round.due:
            case NumberDue(most=most):
                count = await opening_steps.choose_number(search, round.position, most)
                return Declare(count, match.turn)
            case PickDue(points=points):
                point = await opening_steps.pick_proposal(search, round.position, points)
                return Pick(point, match.turn)
            case ChoiceDue() if not await opening_steps.prefers_to_propose(search, round):
                return Choose(await opening_steps.choose_colour(search, round), match.turn)
        due = proposals_due(round.due)
        assert due
        request = self._move_request(match)
        moves = await opening_steps.best_different_moves(search, request, due.count)
        return Propose(tuple(sorted(moves)), match.turn)  # Sorted, so the order tells nothing.

    def _move_request(self, match: Match) -> Request:
        if self._computer.seed is None:
            seed = getrandbits(40)
        else:
            seed = 1000 * self._computer.seed + len(match.rounds)
        return Request(
            match.round.position,
            level=self._computer.level,
            seed=seed,
            avoid=match.round.barred_points,
            balance=not match.round.colours_settled,
        )

    async def _search(self, request: Request) -> SearchResult:
        """With our engine. No clock is charged for starting it, or for waiting until it is free."""
        is_quick = self._computer.level <= QUICK_LEVEL
        async with AsyncExitStack() as stack:
            with self._table.clock_held():
                engine = await stack.enter_async_context(self._pool.engine(quick=is_quick))
            request = self._with_time_limits(request)
            turn_ms = min(request.turn_ms, self._pool.longest_ms)
            return await engine.think(replace(request, turn_ms=turn_ms, threads=self._pool.threads))

    async def _search_with(self, engine: ExternalEngine, request: Request) -> SearchResult:
        with self._table.clock_held():
            await engine.prepare(request.position)
        return await engine.think(self._with_time_limits(request))

    async def _ask_swap2(self, engine: ExternalEngine, request: Request) -> tuple[Move, ...] | None:
        with self._table.clock_held():
            await engine.prepare(request.position)
        return await engine.swap2(self._with_time_limits(request))

    def _with_time_limits(self, request: Request) -> Request:
        match = self._seat.latest.match.at(self._seat.now())
        if match.offer:  # The running clock is the other player's.
            return request
        return on_the_clock(request, match)
