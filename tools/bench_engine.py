"""The engine's first and later starts, its memory, its tactics, and its speed beside a peer's."""

import asyncio
import json
import os
import re
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from typing import Final

from gomoku_tui.cli.bench import positions
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.gomocup.own import COMMAND
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineProcess, split_command
from gomoku_tui.gomocup.request import MOVE_FORM, Request

_TACTICS: Final = Path(__file__).parent.parent / "tests/data/tactics.jsonl"
_NODES: Final = 2_000_000


def start(cache: str, nodes: int) -> tuple[float, int]:
    """The seconds from launch to a move, and the peak memory in MB."""
    environment, began = {**os.environ, "XDG_CACHE_HOME": cache}, time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen(COMMAND, stdin=pipe, stdout=pipe, env=environment, text=True) as engine:
        assert engine.stdin and engine.stdout
        print(f"START 15\nINFO max_node {nodes}\nTURN 3,3", file=engine.stdin, flush=True)
        next(line for line in engine.stdout if re.match(MOVE_FORM, line))
        seconds, status = (
            time.perf_counter() - began,
            Path(f"/proc/{engine.pid}/status").read_text(),
        )
    return seconds, int(status.split("VmHWM:")[1].split()[0]) * 1024 // 10**6


async def tactics() -> None:
    cases, pool = [json.loads(line) for line in _TACTICS.read_text().splitlines()], EnginePool(1)
    listed = proven = 0
    async with pool.engine() as engine:
        for case in cases:
            moves = read_moves(case["moves"])
            thought = await engine.think(
                Request(Position.from_stones(moves[::2], moves[1::2]), 1000)
            )
            listed += str(thought.move) in case["wins"]
            proven += str(thought.move) not in case["wins"] and thought.lines[0].plies > 0
    await pool.close()
    print(f"Tactics at 1 s: {listed} by a listed move, {proven} by another proven, of {len(cases)}")


async def speed(command: list[str]) -> float:
    """Each engine stops at the same count of its own nodes, on the bench's freestyle positions."""
    engine, rates = await EngineProcess.start(command), []
    for position in [each for each in positions() if each.rule is Rule.FREESTYLE] * 3:
        request = Request(position, turn_ms=100_000)
        await asyncio.sleep(0.05)
        engine.send(f"START {position.size}")
        await engine.answer("OK", 60)
        owners = {position.to_move: 1, position.to_move.other: 2}
        stones = [f"{request.written(p)},{owners[colour]}" for p, colour in position.stones.items()]
        began = time.perf_counter()
        engine.send(*request.terms(), f"INFO max_node {_NODES}", "BOARD", *stones, "DONE")
        await engine.answer(MOVE_FORM, 100)
        rates.append(_NODES / (time.perf_counter() - began))
    await engine.close()
    return median(rates)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("peer", nargs="?", help="the command of an engine that knows max_node")
    peer = parser.parse_args().peer
    with tempfile.TemporaryDirectory() as cache:
        print("Cold start to first move: {:.1f} s, {} MB".format(*start(cache, 1000)))
        print(f"Warm start to first move: {median(start(cache, 1000)[0] for _ in range(5)):.2f} s")
        print(f"Memory after a long search: {start(cache, 5 * _NODES)[1]} MB")
    asyncio.run(tactics())
    print(f"Nodes a second: {asyncio.run(speed(list(COMMAND))):,.0f}")
    if peer:
        print(f"The peer's: {asyncio.run(speed(split_command(peer))):,.0f}")


if __name__ == "__main__":
    main()
