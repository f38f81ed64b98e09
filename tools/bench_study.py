"""The time of a review and of the solver, and the time and memory of reading collections."""

import asyncio
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from random import Random
from statistics import median
from typing import Final, NamedTuple

from gomoku_tui.core.point import Point, all_points
from gomoku_tui.core.position import Position, as_recorded
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.formats.tree import Game, tree_of_moves
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.request import Means
from gomoku_tui.study.solver import Solver
from tools.pty_session import GOMOKU, PtySession

_GAME: Final = "a3c4a4b5d5c6c7e7e8f8f6e5g9f4e4g3d6h2i1g6d3d4e9g5g4h6e3h5c3b3f5j3b1c2i4h3h4i3f3k3"
_CARELESS_GAME: Final = (
    "h8i9g9h9h10g10h7h11g11f9e8j10d8f11e12h12f12g8g12f10d12c12i7j9"
    "j6k5c13k8d7d11e10b11d13i11f8i10l7f7e11e6"
)
_MOVES: Final = 40
_TACTICS: Final = Path(__file__).parents[1] / "tests" / "data" / "tactics.jsonl"


class Cost(NamedTuple):
    seconds: float
    megabytes: int


def measure(home: Path, *arguments: str) -> Cost:
    environment = {**os.environ, "GOMOKU_HOME": str(home)}
    started = time.perf_counter()
    process = subprocess.Popen([*GOMOKU, *arguments], env=environment, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    peak_bytes = usage.ru_maxrss * 1024
    return Cost(time.perf_counter() - started, peak_bytes // 10**6)


def seconds_to_blunders(home: Path) -> float:
    """From the key that opens a review until it offers the mistakes, with no engine running yet."""
    with PtySession([*GOMOKU], home) as app:
        app.wait_for("Review a game")
        app.send("r")
        app.wait_for("Paste moves")
        started = time.perf_counter()
        app.send(f"\x1b[200~{_CARELESS_GAME}\x1b[201~")
        app.wait_for("Learn from your mistakes")
        return time.perf_counter() - started


async def solver_seconds() -> list[float]:
    """For each of the tests' tactics that is solved with the defaults, once the engine is up."""
    times = []
    pool = EnginePool(1)
    async with pool.engine() as engine:
        for tactic in map(json.loads, _TACTICS.read_text().splitlines()):
            position = as_recorded(Position.empty(), read_moves(tactic["moves"]))
            started = time.perf_counter()
            solution = await Solver(engine, Means.ANY, 10).win(position, position.to_move)
            if solution.line:
                times.append(time.perf_counter() - started)
    await pool.close()
    return times


def write_sgf(path: Path, games: Iterable[list[Point]]) -> None:
    with path.open("w") as file:
        for moves in games:
            root = tree_of_moves((move, 0) for move in moves)
            file.write(sgf_writer.write(Game(root=root)))


def write_rif(path: Path, games: Iterable[list[Point]]) -> None:
    with path.open("w") as file:
        file.write("<database>")
        for moves in games:
            moves_text = " ".join(map(str, moves))
            file.write(f'<game bresult="1"><move>{moves_text}</move></game>\n')
        file.write("</database>")


def main() -> None:
    random = Random(1)
    points = all_points(15)
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        path = home / "games"
        print(f"Plain blunders of {_MOVES} moves: {seconds_to_blunders(home):.2f} s")
        path.write_text(_GAME)
        cost = measure(home, "analyse", str(path))
        print(f"Review of {_MOVES} moves: {cost.seconds:.1f} s")
        times = asyncio.run(solver_seconds())
        print(f"Solved {len(times)}: median {median(times):.2f} s, most {max(times):.1f} s")
        for format, write in (("SGF", write_sgf), ("RIF", write_rif)):
            for count in (10_000, 100_000):
                write(path, (random.sample(points, _MOVES) for _game in range(count)))
                cost = measure(home, "convert", str(path), "--to", "json")
                print(
                    f"{format}, {count:,} games, to JSON: {cost.seconds:.1f} s, {cost.megabytes} MB"
                )


if __name__ == "__main__":
    main()
