"""The engine's first and later starts, its memory, its tactics, and its speed beside a peer's."""

import asyncio
import json
import os
import re
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from subprocess import PIPE, Popen
from typing import Final, NamedTuple

from gomoku_tui.cli.bench import positions
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.gomocup.own import COMMAND
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineProcess, split_command
from gomoku_tui.gomocup.request import MOVE_PATTERN, Request

_TACTICS: Final = Path(__file__).parent.parent / "tests/data/tactics.jsonl"
_START_NODES: Final = 1000
_SPEED_NODES: Final = 2_000_000
_MEMORY_NODES: Final = 10_000_000
_WARM_STARTS: Final = 5
_SPEED_REPEATS: Final = 3


class FirstMove(NamedTuple):
    seconds: float  # From the launch.
    peak_megabytes: int


def measure_first_move(cache_folder: str, nodes: int) -> FirstMove:
    environment = {**os.environ, "XDG_CACHE_HOME": cache_folder}
    start = time.perf_counter()
    with Popen(COMMAND, stdin=PIPE, stdout=PIPE, env=environment, text=True) as engine:
        assert engine.stdin and engine.stdout
        print(f"START 15\nINFO max_node {nodes}\nTURN 3,3", file=engine.stdin, flush=True)
        next(line for line in engine.stdout if re.match(MOVE_PATTERN, line))
        seconds = time.perf_counter() - start
        return FirstMove(seconds, _peak_megabytes(engine.pid))


def _peak_megabytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    kibibytes = re.findall(r"VmHWM:\s*(\d+)", status)[0]
    return int(kibibytes) * 1024 // 10**6


async def report_tactics() -> None:
    cases = [json.loads(line) for line in _TACTICS.read_text().splitlines()]
    listed = 0
    proven = 0
    pool = EnginePool(1)
    async with pool.engine() as engine:
        for case in cases:
            moves = read_moves(case["moves"])
            position = Position.from_stones(moves[::2], moves[1::2])
            result = await engine.think(Request(position, turn_ms=1000))
            if str(result.move) in case["wins"]:
                listed += 1
            elif result.lines[0].plies > 0:
                proven += 1
    await pool.close()
    print(f"Tactics at 1 s: {listed} by a listed move, {proven} by another proven, of {len(cases)}")


async def nodes_per_second(command: list[str]) -> float:
    """Each engine stops at the same count of its own nodes, on the bench's freestyle positions."""
    freestyle = [position for position in positions() if position.rule is Rule.FREESTYLE]
    rates = []
    engine = await EngineProcess.start(command)
    for position in freestyle * _SPEED_REPEATS:
        request = Request(position, turn_ms=100_000)
        await asyncio.sleep(0.05)  # Rapfi drops a command that follows its move at once.
        engine.send(f"START {position.size}")
        await engine.expect("OK", seconds=60)
        start = time.perf_counter()
        engine.send(*request.info_commands(), f"INFO max_node {_SPEED_NODES}")
        engine.send(*request.board_commands())
        await engine.expect(MOVE_PATTERN, seconds=100)
        rates.append(_SPEED_NODES / (time.perf_counter() - start))
    await engine.close()
    return median(rates)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", help="the command of an engine that knows max_node")
    peer = parser.parse_args().peer
    with tempfile.TemporaryDirectory() as cache_folder:
        cold = measure_first_move(cache_folder, _START_NODES)
        print(f"Cold start to first move: {cold.seconds:.1f} s, {cold.peak_megabytes} MB")
        warm = [measure_first_move(cache_folder, _START_NODES) for _ in range(_WARM_STARTS)]
        print(f"Warm start to first move: {median(run.seconds for run in warm):.2f} s")
        long_search = measure_first_move(cache_folder, _MEMORY_NODES)
        print(f"Memory after a long search: {long_search.peak_megabytes} MB")
    asyncio.run(report_tactics())
    own_speed = asyncio.run(nodes_per_second(list(COMMAND)))
    print(f"Nodes a second: {own_speed:,.0f}")
    if peer:
        peer_speed = asyncio.run(nodes_per_second(split_command(peer)))
        print(f"The peer's: {peer_speed:,.0f}")


if __name__ == "__main__":
    main()
