"""The history with 100,000 matches: the migration, each query, and start-up in a real pty.

The migration and the queries are measured in CPU time.
"""

import shutil
import sqlite3
import statistics
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Final

from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.visitors import VisitorHistory
from tools.pty_session import GOMOKU, PtySession

FEW: Final = 100
MANY: Final = 100_000
REPEATS: Final = 15
PAGE: Final = 50
FILTERS: Final = (
    "",
    "GUEST",
    "guest 499",
    "nobody",
    "guest 张三 free nobody",
    "2019-03",
    "1999",
    "1 nobody",
)
VERSION_1_SAMPLE: Final = Path(__file__).parents[1] / "tests/data/games-v1.db"

# Copies of the sample's first match, 50 minutes apart: 100,000 of them span nine years and a half.
_COPY_MATCHES: Final = """
    WITH RECURSIVE copies(n) AS (SELECT ? - 1 UNION ALL SELECT n - 1 FROM copies WHERE n > 1)
    INSERT INTO matches
    SELECT NULL, writer, played - n * 3000000, 'Guest ' || (n % 500), name1, rule, size,
        wins0, wins1, draws, winner, fixed, NULL, record
    FROM copies, matches WHERE id = 1
"""
_COPY_ROUNDS: Final = """
    INSERT INTO rounds SELECT id, number, rounds.record FROM matches, rounds
    WHERE match = 1 AND id > 1
"""
# One visitor owns every match, and each of their 500 opponents owns 200.
_ADD_OWNERS: Final = """
    INSERT INTO owners SELECT printf('%064d', 500), id FROM matches
    UNION ALL SELECT printf('%064d', id % 500), id FROM matches
"""
BUSY_VISITOR: Final = f"{500:064}"
USUAL_VISITOR: Final = f"{7:064}"


def make_version_1_database(folder: Path, count: int, *, server: bool = False) -> Path:
    folder.mkdir()
    path = folder / "games.db"
    shutil.copy(VERSION_1_SAMPLE, path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("DELETE FROM matches WHERE id > 1")
        connection.execute(_COPY_MATCHES, (count,))
        connection.execute(_COPY_ROUNDS)
        if server:
            connection.execute(_ADD_OWNERS)
    return path


def cpu_milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return (time.process_time() - started) * 1000


def migrate(path: Path) -> float:
    with closing(Database(path)) as database:
        return cpu_milliseconds(lambda: database.fetch_one("SELECT 1"))


def time_queries(history: History) -> dict[str, float]:
    entries = history.entries(MANY)
    middle = entries[len(entries) // 2]
    queries: dict[str, Callable[[], object]] = {
        f"filter {text!r}": partial(history.entries, PAGE, containing=text) for text in FILTERS
    }
    queries["a page in the middle"] = partial(history.entries, PAGE, after=middle)
    queries["load"] = partial(history.load, middle.id)
    queries["tally"] = partial(history.tally, "张三")
    queries["latest unfinished"] = history.latest_unfinished
    return {
        name: statistics.median(cpu_milliseconds(query) for _ in range(REPEATS))
        for name, query in queries.items()
    }


def report_queries(local_path: Path, server_path: Path) -> None:
    with closing(Database(local_path)) as local, closing(Database(server_path)) as server:
        columns = {
            "local": time_queries(History(local)),
            "visitor, 200": time_queries(VisitorHistory(History(server), USUAL_VISITOR)),
            "visitor, all": time_queries(VisitorHistory(History(server), BUSY_VISITOR)),
        }
    print("".join(f"{heading:>14}" for heading in columns))
    for name in columns["local"]:
        cells = "".join(f"{column[name]:>11.1f} ms" for column in columns.values())
        print(f"{cells}  {name}")


def time_screens(home: Path) -> tuple[float, float]:
    """Milliseconds from the start to the home screen, and from a key to the history screen."""
    with PtySession(GOMOKU, home) as session:
        session.wait_until(lambda: b"Settings" in session.output)
        to_home = time.perf_counter() - session.started
        session.read_until_quiet(0.3)
        pressed = time.perf_counter()
        session.send("y")
        session.wait_until(lambda: b"All rounds" in session.output)
        to_history = time.perf_counter() - pressed
    return to_home * 1000, to_history * 1000


def report_screens(homes: dict[int, Path]) -> None:
    runs: dict[int, list[tuple[float, float]]] = {count: [] for count in homes}
    for _ in range(REPEATS):  # In turns, so that a change of load affects both alike.
        for count, home in homes.items():
            runs[count].append(time_screens(home))
    for count, times in runs.items():
        to_home = statistics.median(run[0] for run in times)
        to_history = statistics.median(run[1] for run in times)
        print(f"{count:>7,} matches: home in {to_home:.0f} ms, history in {to_history:.0f} ms")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--no-screens", action="store_true", help="skip the runs in a pty")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        small = make_version_1_database(Path(folder, "small"), FEW)
        local = make_version_1_database(Path(folder, "local"), MANY)
        server = make_version_1_database(Path(folder, "server"), MANY, server=True)
        migrate(small)
        print(f"Migration: local {migrate(local):.0f} ms, server {migrate(server):.0f} ms")
        report_queries(local, server)
        if not options.no_screens:
            report_screens({FEW: small.parent, MANY: local.parent})


if __name__ == "__main__":
    main()
