"""Goes through a game with the engine, and finds its mistakes.

Move `number` counts from 1, and leads from position `number - 1` to position `number`.
A line's `plies` is positive if the side to move has a proven win, negative if it has a proven
loss, and 0 if nothing is proven.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Line
from gomoku_tui.study.review import Mistake, MistakeKind, Review
from gomoku_tui.study.tactics import Motif, Win, best_line, has_threat, play_out, winning_chance

_Job = Callable[[OwnEngine, int], Awaitable[None]]

_NODES: Final = 250_000
_SECOND_LOOK_NODES: Final = 800_000
_LEAST_DROP: Final = 0.25  # A smaller drop in winning chances is no mistake.
_OPEN_THREE_PLIES: Final = 3  # An open three that is not blocked makes five in so many.
_SHOWN_PLIES: Final = 6
_WORKERS: Final = 2
_BLACK_CHANCE_BY_WINNER: Final = {Colour.BLACK: 1.0, Colour.WHITE: 0.0, None: 0.5}


class Reviewer:
    """`review` and `progress` can be read while it runs."""

    def __init__(self, positions: list[Position], pool: EnginePool) -> None:
        self.review = Review([None] * len(positions))
        self.progress = 0.0
        self._positions = positions
        self._pool = pool
        self._lines: dict[int, Line] = {}  # By position. One where the game is over has none.

    async def run(self, changed: Callable[[], None]) -> Review:
        """Raises `EngineError`. It goes backwards, so that each proof helps with the next."""
        position_indexes = range(len(self._positions))
        move_numbers = position_indexes[1:]
        job_count = len(position_indexes) + len(move_numbers)

        async def work(job: _Job, queue: Iterator[int]) -> None:
            for item in queue:
                # The engine is returned after each job, because others may be waiting for it.
                async with self._pool.engine() as engine:
                    await job(engine, item)
                self.progress += 1 / job_count
                changed()

        shared_queue = reversed(position_indexes)
        workers = [
            asyncio.create_task(work(self._evaluate, shared_queue)) for _worker in range(_WORKERS)
        ]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        await work(self._check_move, reversed(move_numbers))
        return self.review

    async def _evaluate(self, engine: OwnEngine, index: int) -> None:
        position = self._positions[index]
        if position.outcome:
            self.review.chances[index] = _BLACK_CHANCE_BY_WINNER[position.outcome.winner]
        else:
            self._set_line(index, await best_line(engine, position, _NODES))

    async def _check_move(self, engine: OwnEngine, number: int) -> None:
        if number - 1 not in self._lines:  # The record goes on after the game is over.
            return
        await self._confirm_missed_win(engine, number)
        await self._revise_line_before(engine, number)
        played_the_best = self._lines[number - 1].moves[0] == self._move(number)
        if self._may_be_mistake(number) and not played_the_best:
            self.review.mistakes.append(await self._describe_mistake(engine, number))
            self.review.mistakes.sort(key=lambda mistake: mistake.number)

    async def _confirm_missed_win(self, engine: OwnEngine, number: int) -> None:
        """If a move seems to give up a proven win, searches deeper after it."""
        best = self._lines[number - 1]
        reply = self._lines.get(number)
        if not (reply and reply.plies == 0 and best.plies > 0):
            return
        reply = await best_line(engine, self._positions[number], _SECOND_LOOK_NODES)
        self._set_line(number, reply)
        # If the move still wins, the opponent had nothing to lose by the reply.
        if reply.plies < 0:
            next_mistake = self.review.mistake_at(number + 1)
            if next_mistake:
                self.review.mistakes.remove(next_mistake)

    async def _revise_line_before(self, engine: OwnEngine, number: int) -> None:
        """Makes the line before a move agree with the line after it, which looked further."""
        position = self._positions[number - 1]
        played = self._move(number)
        best = self._lines[number - 1]
        reply = self._lines.get(number)

        if reply and reply.plies < 0 and best.plies <= 0:  # The move wins, unseen by the search.
            winning = replace(best, plies=-reply.plies + 1, moves=(played, *reply.moves))
            self._set_line(number - 1, winning)
            return

        empty_points = position.size**2 - len(position.stones)
        if best.plies == 0 and empty_points > 1 and self._may_be_mistake(number):
            alternative = await best_line(engine, position, _SECOND_LOOK_NODES, avoid=played)
            self._set_line(number - 1, _better_line(best, alternative, played, reply))

    async def _describe_mistake(self, engine: OwnEngine, number: int) -> Mistake:
        before = self._positions[number - 1]
        after = self._positions[number]
        best = self._lines[number - 1]
        reply = self._lines.get(number)
        missed = None
        if best.plies > 0:
            missed = await play_out(engine, before, best, self._known_proof)
        allowed = None
        if reply and reply.plies > 0:
            allowed = await play_out(engine, after, reply, self._known_proof)
        better = missed.line if missed else tuple(map(str, best.moves[:_SHOWN_PLIES]))
        kind = _mistake_kind(before, after, missed, allowed)
        return Mistake(number, kind, better, missed, allowed)

    def _may_be_mistake(self, number: int) -> bool:
        best = self._lines[number - 1]
        reply = self._lines.get(number)
        reply_plies = reply.plies if reply else 0
        # Overlooking a three or a four counts even in a lost position, if it loses sooner.
        overlooks_threat = 0 < reply_plies <= _OPEN_THREE_PLIES
        loses_sooner = reply_plies + 1 < -best.plies
        if overlooks_threat and loses_sooner:
            return True
        drop = self._drop_in_chances(number)
        if best.plies > 0 or reply_plies > 0:
            return drop > 0
        return drop >= _LEAST_DROP

    def _drop_in_chances(self, number: int) -> float:
        """For the side that made the move."""
        black_before = self.review.chances[number - 1] or 0
        black_after = self.review.chances[number] or 0
        if self._positions[number - 1].to_move is Colour.BLACK:
            return black_before - black_after
        return black_after - black_before

    def _set_line(self, index: int, line: Line) -> None:
        self._lines[index] = line
        chance = winning_chance(line.score, line.plies)
        black_chance = chance if self._positions[index].to_move is Colour.BLACK else 1 - chance
        self.review.chances[index] = round(black_chance, 3)

    def _known_proof(self, position: Position) -> Line | None:
        """A proof found from the game's later moves, which a new search might not reach."""
        index = len(position.moves)
        line = self._lines.get(index)
        if line and line.plies and self._positions[index] == position:
            return line
        return None

    def _move(self, number: int) -> Move:
        return self._positions[number].moves[-1]


def _better_line(best: Line, alternative: Line, played: Move, reply: Line | None) -> Line:
    """The line for a position, given the reply to the played move and the best other move."""
    if not reply:
        return alternative
    if reply.plies > 0:
        alternative_loses_sooner = alternative.plies < 0 and -alternative.plies <= reply.plies
        if alternative_loses_sooner:
            return replace(alternative, plies=-reply.plies - 1, moves=(played, *reply.moves))
        return alternative
    played_score = -reply.score
    if alternative.score >= played_score:
        return alternative
    return replace(best, score=played_score)


def _mistake_kind(
    before: Position, after: Position, missed: Win | None, allowed: Win | None
) -> MistakeKind:
    """Of the things that are wrong with the move, the simplest to explain."""
    if missed and missed.motif is not Motif.THREATS:
        return MistakeKind.MISSED_WIN
    if after.outcome and after.outcome.winner:
        return MistakeKind.FOUL
    if allowed and allowed.motif is Motif.FIVE:
        return MistakeKind.LEFT_FOUR
    if allowed and allowed.motif is Motif.OPEN_FOUR and has_threat(before, 3):
        return MistakeKind.LEFT_THREE
    if missed:
        return MistakeKind.MISSED_WIN
    if allowed:
        return MistakeKind.ALLOWED_WIN
    return MistakeKind.LOST_GROUND
