"""Goes through a game with the engine, and finds where it was won and lost."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Line
from gomoku_tui.study.review import Mistake, MistakeKind, Review
from gomoku_tui.study.tactics import Motif, Win, best_line, has_threat, play_out, winning_chance

_Job = Callable[[OwnEngine, int], Awaitable[None]]

_NODES: Final = 250_000
_SECOND_LOOK_NODES: Final = 800_000
_SLIP: Final = 0.25  # The least fall in winning chances that counts as a mistake.
_SHOWN_PLIES: Final = 6
_WORKERS: Final = 2


class Reviewer:
    """`review` fills as it goes. An engine is held for one search at a time, since others wait."""

    def __init__(self, positions: list[Position], pool: EnginePool) -> None:
        self.review = Review([None] * len(positions))
        self.progress = 0.0
        self._positions = positions
        self._pool = pool
        self._lines: dict[int, Line] = {}

    async def run(self, changed: Callable[[], None]) -> Review:
        """Raises `EngineError`. It goes backwards, so that each proof helps with the next."""
        count = len(self._positions)

        async def work(job: _Job, unseen: Iterator[int]) -> None:
            for number in unseen:
                async with self._pool.engine() as engine:
                    await job(engine, number)
                self.progress += 1 / (2 * count - 1)
                changed()

        unseen = reversed(range(count))
        workers = [asyncio.create_task(work(self._search, unseen)) for _worker in range(_WORKERS)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        await work(self._judge, reversed(range(1, count)))
        return self.review

    async def _search(self, engine: OwnEngine, index: int, nodes: int = 0) -> None:
        position = self._positions[index]
        if end := position.outcome:
            self.review.chances[index] = {Colour.BLACK: 1.0, Colour.WHITE: 0.0, None: 0.5}[
                end.winner
            ]
        else:
            self._note(index, await best_line(engine, position, nodes or _NODES))

    def _note(self, index: int, line: Line) -> None:
        own, black_moves = (
            winning_chance(line.score, line.plies),
            self._positions[index].to_move is Colour.BLACK,
        )
        self._lines[index] = line
        self.review.chances[index] = round(own if black_moves else 1 - own, 3)

    def _known(self, position: Position) -> Line | None:
        """A proof found with hindsight, which a fresh search might not reach."""
        line = self._lines.get(index := len(position.moves))
        return line if line and line.plies and self._positions[index] == position else None

    def _fall(self, number: int) -> float:
        """In the chances of the side that made the move."""
        old, new = (each or 0 for each in self.review.chances[number - 1 : number + 1])
        return old - new if self._positions[number - 1].to_move is Colour.BLACK else new - old

    def _is_suspect(self, number: int) -> bool:
        before, after, fall = self._lines[number - 1], self._lines.get(number), self._fall(number)
        if after and 0 < after.plies <= 3 and after.plies + 1 < -before.plies:
            return True  # It was lost already, but this overlooks a plain three or four.
        return fall >= _SLIP or (fall > 0 and (before.plies > 0 or bool(after and after.plies > 0)))

    async def _look_again(self, engine: OwnEngine, number: int) -> None:
        """Makes the verdict before a move agree with the one after it, which saw further."""
        position, played = self._positions[number - 1], self._positions[number].moves[-1]
        before, after = self._lines[number - 1], self._lines.get(number)
        if after and not after.plies and before.plies > 0:
            await self._search(engine, number, _SECOND_LOOK_NODES)
            if (after := self._lines[number]).plies < 0:  # Then the reply changed nothing.
                self.review.mistakes[:] = [
                    m for m in self.review.mistakes if m.number != number + 1
                ]
        if after and after.plies < 0 and before.plies <= 0:
            self._note(
                number - 1, replace(before, plies=1 - after.plies, moves=(played, *after.moves))
            )
        elif (
            self._is_suspect(number)
            and not before.plies
            and len(position.stones) < position.size**2 - 1
        ):
            other = await best_line(engine, position, _SECOND_LOOK_NODES, avoid=played)
            if after and after.plies > 0 > other.plies >= -after.plies:  # It held out longest.
                other = replace(other, plies=-1 - after.plies, moves=(played, *after.moves))
            no_worse = not after or after.plies > 0 or other.score >= -after.score
            self._note(
                number - 1, other if no_worse or not after else replace(before, score=-after.score)
            )

    async def _judge(self, engine: OwnEngine, number: int) -> None:
        if number - 1 not in self._lines:  # The game was over, and its record goes on.
            return
        await self._look_again(engine, number)
        if (
            not self._is_suspect(number)
            or self._lines[number - 1].moves[0] == self._positions[number].moves[-1]
        ):
            return
        before, after = self._positions[number - 1 : number + 1]
        best, reply = self._lines[number - 1], self._lines.get(number)
        missed = await play_out(engine, before, best, self._known) if best.plies > 0 else None
        allowed = (
            await play_out(engine, after, reply, self._known) if reply and reply.plies > 0 else None
        )
        better = missed.line if missed else tuple(map(str, best.moves[:_SHOWN_PLIES]))
        fault = _fault(before, after, missed, allowed)
        self.review.mistakes.append(Mistake(number, fault, better, missed, allowed))
        self.review.mistakes.sort(key=lambda mistake: mistake.number)


def _fault(
    before: Position, after: Position, missed: Win | None, allowed: Win | None
) -> MistakeKind:
    """The plainest thing that is wrong with the move."""
    if missed and missed.motif is not Motif.THREATS:
        return MistakeKind.MISSED_WIN
    if after.outcome and after.outcome.winner:
        return MistakeKind.FOUL
    if allowed and allowed.motif is Motif.FIVE:
        return MistakeKind.LEFT_FOUR
    if allowed and allowed.motif is Motif.OPEN_FOUR and has_threat(before, 3):
        return MistakeKind.LEFT_THREE
    return (
        MistakeKind.MISSED_WIN
        if missed
        else MistakeKind.ALLOWED_WIN
        if allowed
        else MistakeKind.LOST_GROUND
    )
