"""Goes through a game with the engine, and finds where it was won and lost."""

import asyncio
import hashlib
from collections.abc import Awaitable, Callable
from enum import StrEnum
from typing import Final

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import Pool
from gomoku_tui.gomocup.request import Line
from gomoku_tui.study.tactics import Motif, Win, best_line, chances, has_threat, play_out

_NODES: Final = 150_000
_SECOND_LOOK_NODES: Final = 600_000
_SLIP: Final = 0.25  # The least fall in winning chances that counts as a mistake.
_SHOWN_PLIES: Final = 6
_WORKERS: Final = 2


class Fault(StrEnum):
    MISSED_WIN = "missed a win"
    LEFT_FOUR = "left a four"
    LEFT_THREE = "left an open three"
    ALLOWED_WIN = "allowed a win"
    FOUL = "forbidden move"
    SLIP = "lost ground"


class Mistake(msgspec.Struct, frozen=True):
    number: int  # Of the move, from 1.
    fault: Fault
    better: tuple[str, ...]  # The better move, and its line.
    missed: Win | None = None
    allowed: Win | None = None


class Review(msgspec.Struct):
    """This is also its stored form: a field may be added, with a default."""

    chances: list[float | None]  # Black's, in each position. None until it has been searched.
    mistakes: list[Mistake] = []

    def mistake_at(self, number: int) -> Mistake | None:
        return next((mistake for mistake in self.mistakes if mistake.number == number), None)


def fingerprint(positions: list[Position]) -> str:
    start = positions[0]
    facts = (
        start.size,
        start.rule,
        start.to_move,
        sorted(start.stones.items()),
        positions[-1].moves,
    )
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()


class Reviewer:
    """`review` fills as it goes. An engine is held for one search at a time, since others wait."""

    def __init__(self, positions: list[Position], pool: Pool) -> None:
        self.review = Review([None] * len(positions))
        self.progress = 0.0
        self._positions = positions
        self._pool = pool
        self._lines: dict[int, Line] = {}

    async def run(self, changed: Callable[[], None]) -> Review:
        """Raises `EngineError`. It goes backwards, so that each proof helps with the next."""
        await self._in_parallel(self._search, range(len(self._positions)), changed)
        await self._in_parallel(self._judge, range(1, len(self._positions)), changed)
        return self.review

    async def _in_parallel(
        self,
        job: Callable[[OwnEngine, int], Awaitable[None]],
        numbers: range,
        changed: Callable[[], None],
    ) -> None:
        async def work() -> None:
            for number in unseen:
                async with self._pool.engine() as engine:
                    await job(engine, number)
                self.progress += 1 / (2 * len(self._positions) - 1)
                changed()

        unseen = reversed(numbers)
        workers = [asyncio.create_task(work()) for _worker in range(_WORKERS)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()

    async def _search(self, engine: OwnEngine, index: int, nodes: int = _NODES) -> None:
        position = self._positions[index]
        if end := position.outcome:
            own = {position.to_move: 1.0, None: 0.5}.get(end.winner, 0.0)
        else:
            self._lines[index] = line = await best_line(engine, position, nodes)
            own = chances(line.score, line.plies)
        self.review.chances[index] = round(own if position.to_move is Colour.BLACK else 1 - own, 3)

    def _is_suspect(self, number: int) -> bool:
        before, after = self._lines.get(number - 1), self._lines.get(number)
        if not before or before.plies < 0 or before.moves[0] == self._positions[number].moves[-1]:
            return False
        old, new = (each or 0 for each in self.review.chances[number - 1 : number + 1])
        fall = old - new if self._positions[number - 1].to_move is Colour.BLACK else new - old
        return fall >= _SLIP or (before.plies > 0 and fall > 0) or bool(after and after.plies > 0)

    async def _judge(self, engine: OwnEngine, number: int) -> None:
        for index in (number, number - 1):
            if self._is_suspect(number) and index in self._lines and not self._lines[index].plies:
                await self._search(engine, index, _SECOND_LOOK_NODES)
        if not self._is_suspect(number):
            return
        before, after = self._positions[number - 1 : number + 1]
        best, reply = self._lines[number - 1], self._lines.get(number)
        missed = await play_out(engine, before, best) if best.plies > 0 else None
        allowed = await play_out(engine, after, reply) if reply and reply.plies > 0 else None
        better = missed.line if missed else tuple(map(str, best.moves[:_SHOWN_PLIES]))
        fault = _fault(before, after, missed, allowed)
        self.review.mistakes.append(Mistake(number, fault, better, missed, allowed))
        self.review.mistakes.sort(key=lambda mistake: mistake.number)


def _fault(before: Position, after: Position, missed: Win | None, allowed: Win | None) -> Fault:
    if missed:
        return Fault.MISSED_WIN
    if after.outcome and after.outcome.winner:
        return Fault.FOUL
    if not allowed:
        return Fault.SLIP
    if allowed.motif is Motif.FIVE:
        return Fault.LEFT_FOUR
    unanswered = allowed.motif is Motif.OPEN_FOUR and has_threat(before, 3)
    return Fault.LEFT_THREE if unanswered else Fault.ALLOWED_WIN
