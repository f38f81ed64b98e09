"""The import and the explorer at the size of RenjuNet's database, and the largest library."""

import tempfile
import time
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.named_openings import NAMED_OPENINGS
from gomoku_tui.core.point import Point, all_points, distance
from gomoku_tui.core.position import Position, as_recorded
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats import renlib
from gomoku_tui.formats.reading import read_games
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.explorer import Explorer
from gomoku_tui.storage.game_filter import GameFilter
from gomoku_tui.study.tree_editor import TreeEditor, TreeKind
from tools.bench_study import measure

_MOVES: Final = 40
_PLAYERS: Final = 5000
_TOURNAMENTS: Final = 2500
_LIBRARY_BRANCHES: Final = (1, 10, 10, 10, 10, 10, 10, 10)  # 11.1 million nodes.
_FILTERS: Final = {
    "none": GameFilter(),
    "a player as Black": GameFilter(player="Player 77", colour=Colour.BLACK),
    "an event": GameFilter(event="Open 12"),
    "five years": GameFilter(since="2015", until="2019"),
    "a rule that all have": GameFilter(rule=Rule.RENJU),
}


def random_game(random: Random) -> list[Point]:
    """One of the 26 openings, and then random points near the centre."""
    opening = random.choice(NAMED_OPENINGS).moves
    near = [each for each in all_points(15) if distance(each, opening[0]) < 5]
    rest = random.sample([each for each in near if each not in opening], _MOVES - len(opening))
    return [*opening, *rest]


def write_rif(path: Path, game_count: int) -> None:
    random = Random(1)
    with path.open("w", encoding="utf-8") as file:
        file.write('<database><rule id="1" name="Soosyrv-8"/><player id="x" name="张三"/>\n')
        for number in range(_PLAYERS):
            file.write(f'<player id="{number}" name="Player" surname="{number}"/>\n')
        for number in range(_TOURNAMENTS):
            start = f"{2000 + number // 100}-05-01"
            file.write(f'<tournament id="{number}" name="Open {number}" start="{start}"/>\n')
        for number in range(game_count):
            black, white = random.sample(range(_PLAYERS), 2)
            file.write(
                f'<game id="{number}" publisher="1" tournament="{number % _TOURNAMENTS}" round="3"'
                f' rule="1" black="{black}" white="{white}" bresult="{random.choice("01")}"'
                f' btime="" wtime="" opening="4" alt="a1,a2" swap="R-">\n'
                f"<move>{' '.join(map(str, random_game(random)))}</move>\n</game>\n"
            )
        file.write("</database>")


def time_queries(explorer: Explorer) -> None:
    moves = random_game(Random(1))
    for name, game_filter in _FILTERS.items():
        figures = []
        for count in (0, 1, 3, 4, 20):
            position = as_recorded(Position.empty(), moves[:count])
            times = []
            for _run in range(5):
                started = time.perf_counter()
                explorer.statistics(position, game_filter)
                times.append(1000 * (time.perf_counter() - started))
            figures.append(f"{count} stones {median(times):.1f} ms")
        print(f"Filter: {name}: {', '.join(figures)}")


def library_bytes(depth: int = 0) -> bytes:
    """Each depth has its moves on a row of its own."""
    if depth == len(_LIBRARY_BRANCHES):
        return b""
    below = library_bytes(depth + 1)
    count = _LIBRARY_BRANCHES[depth]
    parts = []
    for column in range(count):
        flags = (renlib.HAS_SIBLING if column < count - 1 else 0) | (
            0 if below else renlib.NO_CHILD
        )
        parts += [bytes([renlib.CODES_IN_A_ROW * depth + column + 1, flags]), below]
    return b"".join(parts)


def time_library(home: Path) -> None:
    path = home / "large.lib"
    path.write_bytes(renlib.MAGIC.ljust(renlib.HEADER_LENGTH, b"\xff") + library_bytes())
    cost = measure(home, "convert", str(path), "--to", "pos")
    editor = TreeEditor(read_games(path.read_bytes())[0](), TreeKind.LIBRARY)
    started = time.perf_counter()
    for _depth in _LIBRARY_BRANCHES:
        editor.play(editor.notes().continuations[-1])
    step_ms = 1000 * (time.perf_counter() - started) / len(_LIBRARY_BRANCHES)
    print(f"Library: {cost.seconds:.1f} s, {cost.megabytes} MB, {step_ms:.1f} ms a move")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=150_000)
    game_count = parser.parse_args().games
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        write_rif(home / "games.rif", game_count)
        cost = measure(home, "import", str(home / "games.rif"))
        disk = (home / "games.db").stat().st_size // 10**6
        print(f"Import: {cost.seconds:.0f} s, {cost.megabytes} MB, and {disk} MB of disk")
        with closing(Database(home / "games.db")) as database:
            time_queries(Explorer(database))
        time_library(home)


if __name__ == "__main__":
    main()
