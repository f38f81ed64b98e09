"""Plays two engines against each other: each opening twice, with the colours swapped."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.external import ExternalEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Request, SearchResult

Entrant = int | str  # One of our levels, or another engine's command.

_OPENING_STONES: Final = (3, 4, 5)


@dataclass(slots=True)
class Standing:
    """From the first entrant's side. A game that an engine fails in is void, not won."""

    scores: list[float] = field(default_factory=list)
    pairs: list[float] = field(default_factory=list)
    failures: list[tuple[int, EngineError]] = field(default_factory=list)
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))


class _Player:
    def __init__(self, entrant: Entrant, seconds: list[float]) -> None:
        self._entrant = entrant
        self._seconds = seconds
        self._engine = ExternalEngine(entrant) if isinstance(entrant, str) else EnginePool(1)

    async def think(self, request: Request) -> SearchResult:
        if isinstance(self._engine, ExternalEngine):
            await self._engine.prepare(request.position)
            started, thought = time.perf_counter(), await self._engine.think(request)
        else:
            async with self._engine.engine() as engine:
                request = replace(request, level=int(self._entrant))
                started, thought = time.perf_counter(), await engine.think(request)
        self._seconds.append(time.perf_counter() - started)
        return thought

    async def close(self) -> None:
        await self._engine.close()


class Arena:
    def __init__(self, entrants: tuple[Entrant, Entrant], terms: Request, threads: int = 1) -> None:
        """`threads` are the first entrant's. The second has one."""
        self._threads = threads, 1
        self.standing = Standing()
        self._entrants = entrants
        self._terms = terms

    async def run(
        self, openings: list[Position], boards: int, go_on: Callable[[Standing], bool]
    ) -> None:
        """`go_on` is asked after each pair."""
        unplayed = iter(enumerate(openings))
        async with asyncio.TaskGroup() as group:
            for _board in range(boards):
                group.create_task(self._keep_board(unplayed, go_on))

    async def _keep_board(
        self, openings: Iterator[tuple[int, Position]], go_on: Callable[[Standing], bool]
    ) -> None:
        players = list(map(_Player, self._entrants, self.standing.seconds))
        async with AsyncExitStack() as stack:
            for player in players:
                stack.push_async_callback(player.close)
            for number, opening in openings:
                results = [await self._play(players, opening, colour, number) for colour in Colour]
                self.standing.scores += (scores := [each for each in results if each is not None])
                if len(scores) == len(results):
                    self.standing.pairs.append(sum(scores) / len(scores))
                if not go_on(self.standing):
                    return

    async def _play(
        self, players: list[_Player], position: Position, first_has: Colour, number: int
    ) -> float | None:
        seed = None if self._terms.seed is None else self._terms.seed + number
        while not position.outcome:
            side = int(position.to_move is not first_has)
            # With a seed, full strength would vary its opening, at some cost.
            own_seed = None if self._entrants[side] == self._terms.level else seed
            try:
                request = replace(
                    self._terms, position=position, seed=own_seed, threads=self._threads[side]
                )
                position = position.play((await players[side].think(request)).move)
            except EngineError as error:
                self.standing.failures.append((side, error))
                return None
        return {first_has: 1.0, first_has.other: 0.0, None: 0.5}[position.outcome.winner]


async def balanced_openings(empty: Position, count: int, seed: int) -> list[Position]:
    """Three to five stones each, even by our own engine's judgement."""
    pool, openings = EnginePool(1), []
    try:
        async with pool.engine() as engine:
            for number in range(count):
                position = empty
                for _stone in range(_OPENING_STONES[number % len(_OPENING_STONES)]):
                    request = Request(position, seed=seed + number, balance=True)
                    position = position.play((await engine.think(request)).move)
                openings.append(position)
    finally:
        await pool.close()
    return openings
