"""Finds a game's mistakes: the plain blunders at once, and then the rest with the engine.

A line's `plies` is positive if the side to move has a proven win, negative if it has a proven
loss, and 0 if nothing is proven.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Final

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Line
from gomoku_tui.study.blunders import plain_blunder
from gomoku_tui.study.review import LEAST_DROP, VERSION, MainLine, Mistake, MistakeKind, Review
from gomoku_tui.study.tactics import best_line, play_out, solve, winning_chance
from gomoku_tui.study.wins import Win

_NODES: Final = 250_000
_SECOND_LOOK_NODES: Final = 800_000
_SHOWN_PLIES: Final = 6
_BATCH_SIZE: Final = 2  # So many positions are searched side by side.
_BLACK_CHANCE_BY_WINNER: Final = {Colour.BLACK: 1.0, Colour.WHITE: 0.0, None: 0.5}


class Reviewer:
    """`review` can be read while it runs, and stays true if it is cancelled."""

    def __init__(self, game: MainLine, pool: EnginePool, begun: Review | None = None) -> None:
        """It goes on with a review that has `begun`."""
        self._game = game
        self._positions = game.positions
        self._pool = pool
        self._lines: dict[int, Line] = {}  # By position. One where the game is over has none.
        self._blunders: dict[int, Mistake] = {}  # By the move's number.
        self.review = Review([None] * len(game.positions), [], game.move_count, VERSION)
        if begun and begun.version == VERSION:
            self.review = begun

    async def find_blunders(self) -> None:
        for number in self._game.judged_numbers:
            blunder = plain_blunder(self._positions[number - 1], self._positions[number])
            if blunder:
                self._blunders[number] = blunder
                self.review.set_mistake(number, self.review.mistake_at(number) or blunder)
            await asyncio.sleep(0)  # A long game must not hold up the screen.

    async def run(self, changed: Callable[[], None]) -> Review:
        """Raises `EngineError`. It goes backwards, so that each proof helps with the next."""
        await self.find_blunders()
        changed()
        await self._evaluate([self.review.unchecked])
        while self.review.unchecked:
            numbers = range(self.review.unchecked, 0, -1)[:_BATCH_SIZE]
            await self._evaluate([number - 1 for number in numbers])
            for number in numbers:
                await self._check(number)
                self.review.unchecked = number - 1
                changed()
        return self.review

    async def _evaluate(self, indexes: list[int]) -> None:
        searches = [asyncio.create_task(self._evaluate_one(index)) for index in indexes]
        try:
            await asyncio.gather(*searches)
        finally:
            for search in searches:
                search.cancel()

    async def _evaluate_one(self, index: int) -> None:
        position = self._positions[index]
        if position.outcome:
            self.review.chances[index] = _BLACK_CHANCE_BY_WINNER[position.outcome.winner]
            return
        # The engine is returned after each job, because others may be waiting for it.
        async with self._pool.engine() as engine:
            self._set_line(index, await best_line(engine, position, _NODES))

    async def _check(self, number: int) -> None:
        if number == self._game.laid and self._game.chosen:
            self._check_choice(number, self._game.chosen)
        elif number in self._game.judged_numbers:
            async with self._pool.engine() as engine:
                await self._check_move(engine, number)

    def _check_choice(self, number: int, chosen: Colour) -> None:
        chance = self.review.chance(number, chosen)
        if chance is not None and chance <= 0.5 - LEAST_DROP:
            better = _shown(self._lines[number])
            self.review.set_mistake(number, Mistake(number, MistakeKind.WRONG_COLOUR, better))

    async def _check_move(self, engine: OwnEngine, number: int) -> None:
        await self._confirm_missed_win(engine, number)
        await self._revise_line_before(engine, number)
        best = self._lines[number - 1]
        played_the_best = best.moves[0] == self._game.move(number)
        if number in self._blunders:
            self.review.set_mistake(number, self._with_best_block(self._blunders[number], best))
        elif self._may_be_mistake(number) and not played_the_best:
            self.review.set_mistake(number, await self._describe_mistake(engine, number))

    def _with_best_block(self, blunder: Mistake, best: Line) -> Mistake:
        """The rules give any block of a three. The engine knows which is the best."""
        before = self._positions[blunder.number - 1]
        if blunder.missed or plain_blunder(before, before.play(best.moves[0])):
            return blunder
        return msgspec.structs.replace(blunder, better=_shown(best))

    async def _confirm_missed_win(self, engine: OwnEngine, number: int) -> None:
        """If a move seems to give up a proven win, searches deeper after it."""
        best = self._lines[number - 1]
        reply = self._lines.get(number)
        if not (reply and reply.plies == 0 and best.plies > 0):
            return
        after = self._positions[number]
        loss = (await solve(engine, after, after.to_move.other)).line
        if loss:
            reply = replace(reply, plies=-len(loss), moves=loss)
        else:
            reply = await best_line(engine, after, _SECOND_LOOK_NODES)
        self._set_line(number, reply)
        # If the move still wins, the opponent had nothing to lose by the reply.
        if reply.plies < 0 and number + 1 not in self._blunders:
            self.review.set_mistake(number + 1, None)

    async def _revise_line_before(self, engine: OwnEngine, number: int) -> None:
        """Makes the line before a move agree with the line after it, which looked further."""
        position = self._positions[number - 1]
        played = self._game.move(number)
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
        better = missed.line if missed else _shown(best)
        return Mistake(number, _mistake_kind(after, missed, allowed), better, missed, allowed)

    def _may_be_mistake(self, number: int) -> bool:
        best = self._lines[number - 1]
        reply = self._lines.get(number)
        drop = self.review.drop(number, self._game.mover(number))
        if best.plies > 0 or (reply and reply.plies > 0):
            return drop > 0
        return drop >= LEAST_DROP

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


def _shown(line: Line) -> tuple[str, ...]:
    return tuple(map(str, line.moves[:_SHOWN_PLIES]))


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


def _mistake_kind(after: Position, missed: Win | None, allowed: Win | None) -> MistakeKind:
    """Of the things that are wrong with the move, the simplest to explain."""
    if after.outcome and after.outcome.winner:
        return MistakeKind.FOUL
    if missed:
        return MistakeKind.MISSED_WIN
    if allowed:
        return MistakeKind.ALLOWED_WIN
    return MistakeKind.LOST_GROUND
