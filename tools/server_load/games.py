"""Games between programs or between terminals, and the delay of each move."""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random
from string import ascii_lowercase
from typing import Final, NamedTuple

from tools.server_load.clients import Program, Terminal, open_program, open_terminal

LONG_CLOCK: Final = {"clock_ms": 3_600_000}
_SECONDS_PER_KEY: Final = 0.15
_SECONDS_FOR_A_STONE: Final = 20


class Game(NamedTuple):
    black: Program
    white: Program

    @property
    def code(self) -> str:
        return str(self.black.table["code"])


def move_without_five(index: int) -> str:
    """Fills the rows in turn. Every second pair of rows is shifted, so no five arises."""
    row, column = divmod(index, 14)
    shift = row // 2 % 2
    return f"{ascii_lowercase[column + shift]}{row + 1}"


async def open_game(port: int, number: int, terms: dict[str, int]) -> Game:
    black = await open_program(port, f"ann{number}")
    white = await open_program(port, f"bob{number}")
    black.send("create", listed=True, terms=terms)
    await black.wait_until(lambda: black.table)
    white.send("join", code=black.table["code"])
    await white.wait_until(lambda: white.table)
    await black.wait_until(lambda: black.table["match"]["names"][1])
    return Game(black, white)


async def make_move(game: Game) -> float | None:
    """The milliseconds that it took to reach the other player. None if the round is over."""
    index = len(game.black.steps)
    mover = game[index % 2]
    other = game[1 - index % 2]
    move = move_without_five(index)
    sent_at = time.perf_counter()
    mover.send("place", move=move, turn=mover.table["match"]["turn"])
    await other.wait_until(lambda: move in other.steps or other.round_is_over)
    delay = _milliseconds_since(sent_at)
    await mover.wait_until(lambda: move in mover.steps or mover.round_is_over)
    return None if mover.round_is_over else delay


async def play(game: Game, seconds: int, seconds_per_move: float) -> list[float]:
    delays = []
    async for _number in _turns(game, seconds, seconds_per_move):
        delay = await make_move(game)
        if delay is None:
            break
        delays.append(delay)
    return delays


async def return_by_terminal(port: int, game: Game) -> list[Terminal]:
    """The terminals take the programs' seats."""
    commands = [f"rejoin {program.rejoin_code}" for program in game]
    return await asyncio.gather(*(open_terminal(port, "t", each, "Round 1") for each in commands))


async def type_moves(
    game: Game, terminals: list[Terminal], seconds: int, seconds_per_move: float
) -> list[float]:
    """The milliseconds from each Enter to the move on the other screen, until one does not come."""
    first_index = len(game.black.steps)
    delays = []
    async for number in _turns(game, seconds, seconds_per_move):
        index = first_index + number
        mover = terminals[index % 2]
        other = terminals[1 - index % 2]
        move = move_without_five(index)
        for key in move:
            mover.type(key)
            await asyncio.sleep(_SECONDS_PER_KEY)
        other.forget_output()
        sent_at = time.perf_counter()
        mover.type("\r")
        try:
            await other.wait_for(move, _SECONDS_FOR_A_STONE)
        except TimeoutError:
            break
        delays.append(_milliseconds_since(sent_at))
    return delays


async def _turns(game: Game, seconds: int, seconds_per_move: float) -> AsyncIterator[int]:
    """Each game starts at its own moment, so that the moves are spread out."""
    start = time.perf_counter() + Random(game.code).uniform(0, seconds_per_move)
    for number in range(int(seconds / seconds_per_move)):
        await asyncio.sleep(start + number * seconds_per_move - time.perf_counter())
        yield number


def _milliseconds_since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)
