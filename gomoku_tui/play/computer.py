"""The computer at a seat: it acts when it is its turn, and drops a search that is overtaken."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, ExitStack, suppress
from dataclasses import dataclass, replace
from random import getrandbits
from typing import Final

from gomoku_tui.core.actions import Action, Answer, Choose, Place
from gomoku_tui.core.match import Match
from gomoku_tui.core.opening import Choice
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.setup import Computer
from gomoku_tui.gomocup.external import ExternalEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Request, SearchResult
from gomoku_tui.play.engine_requests import accepts_draw, on_the_clock, verdict_request
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import TimeSource

_ATTEMPTS: Final = 3
_WATCHED_PAUSE_MS: Final = 600


@dataclass(frozen=True, slots=True)
class EngineFailure:
    seat: int
    error: EngineError
    replaced: bool  # Another engine failed, and ours plays for it. Otherwise ours cannot play.


class ComputerPlayer:
    def __init__(
        self,
        table: Table,
        number: int,
        pool: EnginePool,
        time_source: TimeSource,
        guest: ExternalEngine | None = None,
    ) -> None:
        self._seat = table.seat(number)
        self._computer = table.latest.match.setup.computers[number] or Computer()
        self._pool = pool
        self._time_source = time_source
        self._clock_held = table.clock_held
        self._guest = guest

    async def play(self, tell: Callable[[EngineFailure], None]) -> None:
        """Until the table closes."""
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as jobs:
            if self._guest:
                stack.push_async_callback(self._guest.close)
            elif not self._is_due(self._seat.latest.match):
                stack.callback(asyncio.create_task(self._pool.warm_up()).cancel)
            job = jobs.create_task(self._respond(self._seat.latest.match, tell))
            async for update in self._seat.updates():
                job.cancel()
                await asyncio.wait([job])
                job = jobs.create_task(self._respond(update.match, tell))
            job.cancel()

    def _is_due(self, match: Match) -> bool:
        if match.offer:
            return match.offer.seat != self._seat.number
        return match.awaits_step and match.round.to_act == self._seat.number

    async def _respond(self, match: Match, tell: Callable[[EngineFailure], None]) -> None:
        if not self._is_due(match):
            return
        if all(match.setup.computers):
            with self._clock_held():
                await self._time_source.sleep(_WATCHED_PAUSE_MS)
        with ExitStack() as after_failure:
            for attempt in range(1, _ATTEMPTS + 1):
                ordinary_move = not match.round.plan and not match.offer
                guest = self._guest if ordinary_move else None
                try:
                    action = await self._decide(match, guest)
                except EngineError as error:
                    after_failure.enter_context(self._clock_held())
                    if guest:
                        self._guest = None
                    if guest or attempt == _ATTEMPTS:
                        tell(EngineFailure(self._seat.number, error, replaced=bool(guest)))
                else:
                    with suppress(Refusal):  # The game moved on, and the update is on its way.
                        await self._seat.submit(action)
                    return
            await asyncio.Event().wait()  # A broken engine must not lose on time.

    async def _decide(self, match: Match, guest: ExternalEngine | None) -> Action:
        round = match.round
        if match.offer:
            thought = await self._think(verdict_request(round))
            return Answer(match.offer.id, accepts_draw(round, -thought.score))
        if round.choices_due:
            for_white = (await self._think(verdict_request(round))).score
            return Choose(Choice.WHITE if for_white >= 0 else Choice.BLACK, match.turn)
        seed = self._computer.seed
        request = Request(
            round.position,
            level=self._computer.level,
            seed=getrandbits(40) if seed is None else 1000 * seed + len(match.rounds),
            avoid=round.barred_points,
            balance=not round.colours_settled,
        )
        return Place((await self._think(request, guest)).move, match.turn)

    async def _think(self, request: Request, guest: ExternalEngine | None = None) -> SearchResult:
        """Starting an engine, or waiting for a free one, is charged to no clock."""
        if guest:
            with self._clock_held():
                await guest.prepare(request.position)
            return await guest.think(self._timed(request))
        async with AsyncExitStack() as stack:
            with self._clock_held():
                engine = await stack.enter_async_context(self._pool.engine())
            request = self._timed(request)
            turn_ms = min(request.turn_ms, self._pool.longest_ms)
            return await engine.think(replace(request, turn_ms=turn_ms, threads=self._pool.threads))

    def _timed(self, request: Request) -> Request:
        match = self._seat.latest.match.at(self._seat.now())
        return request if match.offer else on_the_clock(request, match)
