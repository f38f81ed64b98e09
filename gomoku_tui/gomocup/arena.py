"""Plays two engines against each other: each opening twice, with the colours swapped."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.external import ExternalEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Request, SearchResult

Entrant = float | str  # One of our levels, or another engine's command.

_OPENING_LENGTHS: Final = (3, 4, 5)
_OPENING_NODES: Final = 240_000


@dataclass(slots=True)
class Standing:
    """The results so far, for the first entrant. A game in which an engine fails has no score."""

    scores: list[float] = field(default_factory=list)  # Of each game: 1, 0.5 or 0.
    pairs: list[float] = field(default_factory=list)  # The mean score of each complete pair.
    failures: list[tuple[int, EngineError]] = field(default_factory=list)  # By entrant's index.
    # For each entrant, the time of each of its moves.
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))


class _LevelPlayer:
    def __init__(self, level: float) -> None:
        self._level = level
        self._pool = EnginePool(1)

    async def timed_think(self, request: Request) -> tuple[SearchResult, float]:
        async with self._pool.engine() as engine:
            start = time.perf_counter()
            result = await engine.think(replace(request, level=self._level))
            return result, time.perf_counter() - start

    async def close(self) -> None:
        await self._pool.close()


class _ExternalPlayer:
    def __init__(self, command: str) -> None:
        self._engine = ExternalEngine(command)

    async def timed_think(self, request: Request) -> tuple[SearchResult, float]:
        await self._engine.prepare(request.position)
        start = time.perf_counter()
        result = await self._engine.think(request)
        return result, time.perf_counter() - start

    async def close(self) -> None:
        await self._engine.close()


_Player = _LevelPlayer | _ExternalPlayer


def _new_player(entrant: Entrant) -> _Player:
    return _ExternalPlayer(entrant) if isinstance(entrant, str) else _LevelPlayer(entrant)


class Arena:
    def __init__(
        self, entrants: tuple[Entrant, Entrant], requests: tuple[Request, Request]
    ) -> None:
        """`requests` has the limits of each entrant's moves."""
        self.standing = Standing()
        self._entrants = entrants
        self._requests = requests

    async def run(
        self,
        openings: list[Position],
        parallel_games: int,
        should_continue: Callable[[Standing], bool],
    ) -> None:
        """`should_continue` is asked after each pair of games."""
        unplayed = enumerate(openings)  # One iterator, which all the tasks take from.
        async with asyncio.TaskGroup() as group:
            for _ in range(parallel_games):
                group.create_task(self._play_pairs(unplayed, should_continue))

    async def _play_pairs(
        self, openings: Iterator[tuple[int, Position]], should_continue: Callable[[Standing], bool]
    ) -> None:
        players = [_new_player(entrant) for entrant in self._entrants]
        async with AsyncExitStack() as stack:
            for player in players:
                stack.push_async_callback(player.close)
            for opening_number, opening in openings:
                scores = []
                for first_colour in Colour:
                    score = await self._play_game(players, opening, first_colour, opening_number)
                    if score is not None:
                        scores.append(score)
                self.standing.scores += scores
                if len(scores) == 2:
                    self.standing.pairs.append(fmean(scores))
                if not should_continue(self.standing):
                    return

    async def _play_game(
        self, players: list[_Player], position: Position, first_colour: Colour, opening_number: int
    ) -> float | None:
        """The score of the first entrant, who plays `first_colour`. None if an engine fails."""
        while not position.outcome:
            side = 0 if position.to_move is first_colour else 1
            request = replace(
                self._requests[side], position=position, seed=self._seed(side, opening_number)
            )
            try:
                result, seconds = await players[side].timed_think(request)
            except EngineError as error:
                self.standing.failures.append((side, error))
                return None
            self.standing.seconds[side].append(seconds)
            position = position.play(result.move)

        if position.outcome.winner is None:
            return 0.5
        return 1.0 if position.outcome.winner is first_colour else 0.0

    def _seed(self, side: int, opening_number: int) -> int | None:
        # With a seed, full strength would vary its first moves, which weakens it.
        request = self._requests[side]
        if request.seed is None or self._entrants[side] == request.level:
            return None
        return request.seed + opening_number


async def balanced_openings(empty: Position, count: int, seed: int) -> list[Position]:
    """Openings of three to five stones that our own engine judges to be even."""
    openings = []
    async with EnginePool(1) as pool, pool.engine() as engine:
        for number in range(count):
            length = _OPENING_LENGTHS[number % len(_OPENING_LENGTHS)]
            position = empty
            for _ in range(length):
                request = Request(position, nodes=_OPENING_NODES, seed=seed + number, balance=True)
                result = await engine.think(request)
                position = position.play(result.move)
            openings.append(position)
    return openings
