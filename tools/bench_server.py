"""One server under load, on loopback: many games between programs, then many terminals."""

import asyncio
import gc
import json
import resource
import sqlite3
import tempfile
import time
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any, Final

import gomoku_tui.protocol  # noqa: F401 (it quietens the next import)

# isort: split
import asyncssh

from tools.server_process import ServerProcess

_FLAGS: Final = ("--max-per-address", "4000")
_OPTIONS: Final[dict[str, Any]] = {
    "known_hosts": None,
    "client_keys": None,
    "agent_path": None,
    "config": None,
    "kbdint_auth": True,
    "password": "",
}


class Client(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.table: dict[str, Any] = {}
        self.heard = asyncio.Event()
        self.seen = self._unread = b""
        self.channel: asyncssh.SSHClientChannel[bytes]

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.seen = (self.seen + data)[-20_000:]
        *lines, self._unread = (self._unread + data).split(b"\n")
        for line in lines:
            if line.startswith(b'{"type":"table"'):
                self.table = json.loads(line)
        self.heard.set()

    def send(self, kind: str, **fields: object) -> None:
        self.channel.write(json.dumps({"type": kind, **fields}).encode() + b"\n")

    async def until(self, condition: Any) -> None:
        async with asyncio.timeout(120):
            while not condition():
                self.heard.clear()
                await self.heard.wait()


async def connect(port: int, name: str, **session: Any) -> tuple[Any, Client]:
    connection = await asyncssh.connect("127.0.0.1", port, username=name, **_OPTIONS)
    client = Client()
    client.channel, _client = await connection.create_session(
        lambda: client, encoding=None, **session
    )
    return connection, client


async def open_game(port: int, number: int) -> list[Client]:
    pair = [(await connect(port, f"p{number}{side}", subsystem="gomoku"))[1] for side in "ab"]
    for client in pair:
        client.send("hello", version=1)
    pair[0].send("create", listed=True, terms={"clock_ms": 3_600_000})
    await pair[0].until(lambda: pair[0].table)
    pair[1].send("join", code=pair[0].table["code"])
    await pair[1].until(lambda: pair[1].table)
    return pair


async def play(pair: list[Client], moves: int, interval: float, delays: list[float]) -> None:
    """Fills the rows in an order that makes no five."""
    began = time.perf_counter() + Random(pair[0].table["code"]).random() * interval
    for beat in range(moves):
        await asyncio.sleep(began + beat * interval - time.perf_counter())
        count = len(pair[0].table["match"]["rounds"][0]["steps"])
        mover, other = pair[count % 2], pair[1 - count % 2]
        row, column = divmod(count, 14)
        sent, move = time.perf_counter(), f"{chr(97 + column + row // 2 % 2)}{row + 1}"
        mover.send("place", move=move, turn=mover.table["match"]["turn"])
        for client in (other, mover):
            await client.until(lambda c=client, m=move: m in c.table["match"]["rounds"][0]["steps"])
            if client is other:
                delays.append(1000 * (time.perf_counter() - sent))


async def open_terminal(port: int, number: int) -> Any:
    session = {"command": "new", "term_type": "xterm-256color", "term_size": (80, 24)}
    connection, client = await connect(port, f"t{number}", **session)
    await client.until(lambda: b"Waiting for an opponent" in client.seen)
    return connection


async def games(server: ServerProcess, count: int, seconds: int) -> None:
    pairs = [await open_game(server.port, number) for number in range(count)]

    async def terminals_come() -> None:
        for number in range(seconds):
            connection, _second = await asyncio.gather(
                open_terminal(server.port, number), asyncio.sleep(1)
            )
            connection.close()

    gc.freeze()  # A collection in this process would count as the server's delay.
    moves = 0
    for label, others in (
        ("Games alone", []),
        ("With a new terminal each second", [terminals_come]),
    ):
        delays: list[float] = []
        began = time.perf_counter()
        playing = (play(pair, seconds // 2, 2, delays) for pair in pairs)
        await asyncio.gather(*playing, *(other() for other in others))
        moves += len(delays)
        rate = len(delays) / (time.perf_counter() - began)
        print(
            f"{label}: {count} games, {rate:.0f} moves a second,"
            f" median {median(delays):.1f} ms, p99 {quantiles(delays, n=100)[-1]:.1f} ms,"
            f" {server.megabytes:.0f} MB"
        )
    server.kill()
    with closing(sqlite3.connect(server.home / "server/games.db")) as database:
        query = "SELECT sum(json_array_length(record, '$.steps')) FROM rounds"
        print(f"Moves made: {moves}; stored after a kill: {database.execute(query).fetchone()[0]}")


async def terminals(server: ServerProcess, at_once: int, in_all: int) -> None:
    (await open_terminal(server.port, -1)).close()
    before = server.megabytes
    for batch in range(in_all // at_once):
        connections = [
            await open_terminal(server.port, batch * at_once + n) for n in range(at_once)
        ]
        if not batch:
            print(f"{at_once} terminals: {(server.megabytes - before) / at_once:.1f} MB each")
        print(f"Terminals so far: {(batch + 1) * at_once}, {server.megabytes:.0f} MB")
        for connection in connections:
            connection.close()
        await asyncio.sleep(2)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--terminals", type=int, default=1000)
    options = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    if options.games:
        with tempfile.TemporaryDirectory() as home, ServerProcess(Path(home), *_FLAGS) as server:
            asyncio.run(games(server, options.games, options.seconds))
    if options.terminals:
        with tempfile.TemporaryDirectory() as home, ServerProcess(Path(home), *_FLAGS) as server:
            asyncio.run(terminals(server, 100, options.terminals))


if __name__ == "__main__":
    main()
