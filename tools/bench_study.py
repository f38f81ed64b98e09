"""The time of a review, and the time and memory of reading collections of two sizes."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Final

from gomoku_tui.core.point import Point, all_points
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.tree import Game, tree_of_moves
from tools.pty_session import GOMOKU

_GAME: Final = "a3c4a4b5d5c6c7e7e8f8f6e5g9f4e4g3d6h2i1g6d3d4e9g5g4h6e3h5c3b3f5j3b1c2i4h3h4i3f3k3"
_MOVES: Final = 40


def measure(home: Path, *arguments: str) -> str:
    began, environment = time.perf_counter(), {**os.environ, "GOMOKU_HOME": str(home)}
    process = subprocess.Popen([*GOMOKU, *arguments], env=environment, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{time.perf_counter() - began:.1f} s, {usage.ru_maxrss * 1024 // 10**6} MB"


def as_sgf(moves: list[Point]) -> str:
    return sgf_writer.write(Game(root=tree_of_moves((move, 0) for move in moves)))


def as_rif(moves: list[Point]) -> str:
    return f'<game bresult="1"><move>{" ".join(map(str, moves))}</move></game>\n'


def main() -> None:
    random, points = Random(1), all_points(15)
    with tempfile.TemporaryDirectory() as name:
        path = Path(name) / "games"
        path.write_text(_GAME)
        print("Review of 40 moves:", measure(path.parent, "analyse", str(path)).partition(",")[0])
        for form, frame in ((as_sgf, "{}"), (as_rif, "<database>{}</database>")):
            for count in (10_000, 100_000):
                with path.open("w") as file:
                    file.write(frame.partition("{}")[0])
                    file.writelines(form(random.sample(points, _MOVES)) for _game in range(count))
                    file.write(frame.partition("{}")[2])
                result = measure(path.parent, "convert", str(path), "--to", "json")
                print(f"{form.__name__[3:].upper()}, {count:,} games, to JSON: {result}")


if __name__ == "__main__":
    main()
