"""Each trial gets a new server, and prints what it measures."""

import asyncio
import gc
import sqlite3
import time
from argparse import Namespace
from collections.abc import Awaitable, Iterable
from contextlib import closing
from statistics import quantiles
from typing import Final

from tools.server_load.clients import Terminal, open_terminal
from tools.server_load.games import (
    LONG_CLOCK,
    Game,
    make_move,
    open_game,
    play,
    return_by_terminal,
    type_moves,
)
from tools.server_process import ServerProcess

_FAST_GAMES: Final = 45
_FAST_CLOCK: Final = {"move_ms": 4000}
_LOCK_SECONDS: Final = 12
_KEY_REPEATS_PER_SECOND: Final = 30
_BATCH: Final = 100


async def programs(server: ServerProcess, options: Namespace) -> None:
    games = await _open_games(server, options.games, LONG_CLOCK)
    seconds = options.seconds
    moves = await _report(f"{len(games)} games", server, (play(g, seconds, 2) for g in games))
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_open_a_terminal_each_second(server, seconds))
        label = "With a new terminal each second"
        moves += await _report(label, server, (play(g, seconds, 2) for g in games))
    server.kill()
    print(f"Moves made: {moves}; stored after a kill: {_stored_moves(server)}")


async def crowd(server: ServerProcess, options: Namespace) -> None:
    """Five games between programs, of which the first is watched."""
    games = await _open_games(server, 5, LONG_CLOCK)
    await asyncio.gather(*map(make_move, games))
    port = server.port
    watch = f"watch {games[0].code}"
    visitors = [await open_terminal(port, f"idle{n}", "", "Lobby") for n in range(50)]
    visitors += [await open_terminal(port, f"fan{n}", watch, "Round 1") for n in range(20)]
    nuisance = await open_terminal(port, "nuisance", watch, "Round 1")
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_hold_key(nuisance, "?", options.seconds))
        tasks.create_task(_open_a_terminal_each_second(server, options.seconds))
        label = f"Programs among {len(visitors) + 1} terminals and a new one each second"
        await _report(label, server, (play(game, options.seconds, 1) for game in games))


async def terminals(server: ServerProcess, options: Namespace) -> None:
    games = await _open_games(server, 50, LONG_CLOCK)
    await asyncio.gather(*map(make_move, games))
    megabytes_before = server.megabytes
    pairs = [await return_by_terminal(server.port, game) for game in games]
    seconds = options.seconds
    plays = (type_moves(game, pair, seconds, 5) for game, pair in zip(games, pairs, strict=True))
    moves = await _report("100 terminals, a move every 5 s in each game", server, plays)
    added = (server.megabytes - megabytes_before) / 100
    print(f"{moves} of {len(games) * (seconds // 5)} moves arrived.")
    print(f"A terminal adds {added:.1f} MB; the whole server has {server.megabytes / 100:.1f} each")


async def restart(server: ServerProcess, _options: Namespace) -> None:
    games = await _open_games(server, _FAST_GAMES, _FAST_CLOCK)
    for _move in range(2):
        await asyncio.gather(*map(make_move, games))
    server.kill()
    server.start()
    start = time.perf_counter()
    waits = []

    async def goes_on(game: Game) -> bool:
        pair = await return_by_terminal(server.port, game)
        waits.append(time.perf_counter() - start)
        await asyncio.sleep(1)  # To look at the board.
        return len(await type_moves(game, pair, 12, 2)) == 6

    results = await asyncio.gather(*map(goes_on, games))
    print(f"Restart: {results.count(False)} of {len(games)} games lost on time;", end=" ")
    print(f"the last board came after {max(waits):.1f} s")


async def lock(server: ServerProcess, _options: Namespace) -> None:
    games = await _open_games(server, _FAST_GAMES, _FAST_CLOCK)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(_lock_database(server))
        label = f"The database locked for {_LOCK_SECONDS} s"
        moves = await _report(label, server, (play(game, 20, 2) for game in games))
    lost = sum(game.black.round_is_over for game in games)
    server.kill()
    print(f"{lost} of {len(games)} games lost on time; {_stored_moves(server)} of {moves} stored")


async def turnover(server: ServerProcess, options: Namespace) -> None:
    """Whether memory grows as terminals come and go."""
    for first in range(0, options.terminals, _BATCH):
        visitors = [await _open_table(server, first + number) for number in range(_BATCH)]
        print(f"Terminals so far: {first + _BATCH}, {server.megabytes:.0f} MB")
        for visitor in visitors:
            visitor.connection.close()
        await asyncio.sleep(2)


async def _open_games(server: ServerProcess, count: int, terms: dict[str, int]) -> list[Game]:
    games = [await open_game(server.port, number, terms) for number in range(count)]
    gc.freeze()  # A collection in this process would count as the server's delay.
    return games


async def _report(
    label: str, server: ServerProcess, plays: Iterable[Awaitable[list[float]]]
) -> int:
    """Returns the number of moves made."""
    delays = [delay for result in await asyncio.gather(*plays) for delay in result]
    percentiles = quantiles(delays, n=100, method="inclusive")
    figures = ", ".join(f"p{rank} {percentiles[rank - 1]:.1f} ms" for rank in (50, 95, 99))
    print(f"{label}: {len(delays)} moves, {figures}, {server.megabytes:.0f} MB")
    return len(delays)


async def _open_table(server: ServerProcess, number: int) -> Terminal:
    return await open_terminal(server.port, f"new{number}", "new", "Waiting for an opponent")


async def _open_a_terminal_each_second(server: ServerProcess, seconds: int) -> None:
    async def visit(number: int) -> None:
        await asyncio.sleep(number)
        terminal = await _open_table(server, number)
        await asyncio.sleep(1)
        terminal.connection.close()

    await asyncio.gather(*map(visit, range(seconds)))


async def _hold_key(terminal: Terminal, key: str, seconds: int) -> None:
    for _repeat in range(seconds * _KEY_REPEATS_PER_SECOND):
        terminal.type(key)
        await asyncio.sleep(1 / _KEY_REPEATS_PER_SECOND)


async def _lock_database(server: ServerProcess) -> None:
    await asyncio.sleep(3)
    with closing(sqlite3.connect(server.home / "server/games.db")) as database:
        database.execute("BEGIN EXCLUSIVE")
        await asyncio.sleep(_LOCK_SECONDS)


def _stored_moves(server: ServerProcess) -> int:
    with closing(sqlite3.connect(server.home / "server/games.db")) as database:
        query = "SELECT sum(json_array_length(record, '$.steps')) FROM rounds"
        return int(database.execute(query).fetchone()[0])
