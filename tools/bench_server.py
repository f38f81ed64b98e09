"""One server under load, on loopback: many games between programs, then many terminals."""

import asyncio
import gc
import json
import resource
import sqlite3
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from string import ascii_lowercase
from typing import Any, Final

import gomoku_tui  # noqa: F401 (it filters the warnings of the next import)

# isort: split
import asyncssh

from tools.server_process import ServerProcess

_SECONDS_PER_MOVE: Final = 2
_TIMEOUT_SECONDS: Final = 120
_OUTPUT_BYTES_KEPT: Final = 20_000
_TERMINALS_AT_ONCE: Final = 100


class Client(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.table: dict[str, Any] = {}  # The latest `table` message.
        self.output = b""
        self.connection: asyncssh.SSHClientConnection
        self.channel: asyncssh.SSHClientChannel[bytes]
        self._partial_line = b""
        self._received = asyncio.Event()

    @property
    def steps(self) -> list[str]:
        steps: list[str] = self.table["match"]["rounds"][0]["steps"]
        return steps

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.output = (self.output + data)[-_OUTPUT_BYTES_KEPT:]
        lines = (self._partial_line + data).split(b"\n")
        self._partial_line = lines.pop()
        for line in lines:
            if line.startswith(b'{"type":"table"'):
                self.table = json.loads(line)
        self._received.set()

    def send(self, kind: str, **fields: object) -> None:
        self.channel.write(json.dumps({"type": kind, **fields}).encode() + b"\n")

    async def wait_until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            while not condition():
                self._received.clear()
                await self._received.wait()

    async def wait_for_move(self, move: str) -> None:
        await self.wait_until(lambda: move in self.steps)


Game = tuple[Client, Client]


async def connect_as_guest(port: int, name: str, **session_options: Any) -> Client:
    client = Client()
    client.connection = await asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        known_hosts=None,
        client_keys=None,
        agent_path=None,
        config=None,
        kbdint_auth=True,
        password="",
    )
    client.channel, _session = await client.connection.create_session(
        lambda: client, encoding=None, **session_options
    )
    return client


async def open_game(port: int, number: int) -> Game:
    black = await connect_as_guest(port, f"p{number}a", subsystem="gomoku")
    white = await connect_as_guest(port, f"p{number}b", subsystem="gomoku")
    black.send("hello", version=1)
    white.send("hello", version=1)
    black.send("create", listed=True, terms={"clock_ms": 3_600_000})
    await black.wait_until(lambda: black.table)
    white.send("join", code=black.table["code"])
    await white.wait_until(lambda: white.table)
    return black, white


async def open_terminal(port: int, number: int) -> Client:
    client = await connect_as_guest(
        port, f"t{number}", command="new", term_type="xterm-256color", term_size=(80, 24)
    )
    await client.wait_until(lambda: b"Waiting for an opponent" in client.output)
    return client


def move_without_five(index: int) -> str:
    """Fills the rows in turn. Every second pair of rows is shifted, so no five arises."""
    row, column = divmod(index, 14)
    shift = row // 2 % 2
    return f"{ascii_lowercase[column + shift]}{row + 1}"


async def play(game: Game, moves: int) -> list[float]:
    """Returns the milliseconds that each move took to reach the other player."""
    black, white = game
    offset = Random(black.table["code"]).uniform(0, _SECONDS_PER_MOVE)
    start = time.perf_counter() + offset
    delays = []
    for number in range(moves):
        await asyncio.sleep(start + number * _SECONDS_PER_MOVE - time.perf_counter())
        index = len(black.steps)
        mover, other = (black, white) if index % 2 == 0 else (white, black)
        move = move_without_five(index)
        sent_at = time.perf_counter()
        mover.send("place", move=move, turn=mover.table["match"]["turn"])
        await other.wait_for_move(move)
        delays.append(1000 * (time.perf_counter() - sent_at))
        await mover.wait_for_move(move)
    return delays


async def open_a_terminal_each_second(port: int, seconds: int) -> None:
    for number in range(seconds):
        client, _slept = await asyncio.gather(open_terminal(port, number), asyncio.sleep(1))
        client.connection.close()


async def measure_moves(label: str, server: ServerProcess, games: list[Game], seconds: int) -> int:
    """Returns the number of moves made."""
    start = time.perf_counter()
    results = await asyncio.gather(*(play(game, seconds // _SECONDS_PER_MOVE) for game in games))
    delays = [delay for result in results for delay in result]
    rate = len(delays) / (time.perf_counter() - start)
    p99 = quantiles(delays, n=100)[-1]
    print(
        f"{label}: {len(games)} games, {rate:.0f} moves a second,"
        f" median {median(delays):.1f} ms, p99 {p99:.1f} ms, {server.megabytes:.0f} MB"
    )
    return len(delays)


def count_stored_moves(home: Path) -> int:
    with closing(sqlite3.connect(home / "server/games.db")) as database:
        query = "SELECT sum(json_array_length(record, '$.steps')) FROM rounds"
        return int(database.execute(query).fetchone()[0])


async def bench_games(server: ServerProcess, count: int, seconds: int) -> None:
    games = [await open_game(server.port, number) for number in range(count)]
    gc.freeze()  # A collection in this process would count as the server's delay.
    moves = await measure_moves("Games alone", server, games, seconds)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(open_a_terminal_each_second(server.port, seconds))
        moves += await measure_moves("With a new terminal each second", server, games, seconds)
    server.kill()
    print(f"Moves made: {moves}; stored after a kill: {count_stored_moves(server.home)}")


async def bench_terminals(server: ServerProcess, count: int) -> None:
    warm_up = await open_terminal(server.port, -1)
    warm_up.connection.close()
    megabytes_before = server.megabytes
    for batch in range(count // _TERMINALS_AT_ONCE):
        numbers = range(batch * _TERMINALS_AT_ONCE, (batch + 1) * _TERMINALS_AT_ONCE)
        clients = [await open_terminal(server.port, number) for number in numbers]
        if batch == 0:
            megabytes_each = (server.megabytes - megabytes_before) / _TERMINALS_AT_ONCE
            print(f"{_TERMINALS_AT_ONCE} terminals: {megabytes_each:.1f} MB each")
        print(f"Terminals so far: {numbers.stop}, {server.megabytes:.0f} MB")
        for client in clients:
            client.connection.close()
        await asyncio.sleep(2)


@contextmanager
def new_server() -> Iterator[ServerProcess]:
    with (
        tempfile.TemporaryDirectory() as home,
        ServerProcess(Path(home), "--max-per-address", "4000") as server,
    ):
        yield server


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--terminals", type=int, default=1000)
    options = parser.parse_args()
    _soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
    if options.games:
        with new_server() as server:
            asyncio.run(bench_games(server, options.games, options.seconds))
    if options.terminals:
        with new_server() as server:
            asyncio.run(bench_terminals(server, options.terminals))


if __name__ == "__main__":
    main()
