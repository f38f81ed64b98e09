"""Start-up and the history screen with 100 and with 100,000 matches stored, in a real pty."""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from gomoku_tui.storage.database import Database
from tools.pty_session import GOMOKU, PtySession

COUNTS = (100, 100_000)
STARTS = 15
_COPY = """
    WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ? - 1)
    INSERT INTO matches
    SELECT NULL, writer, played - n * 1000, 'Guest ' || (n % 500), name1, rule, size,
        wins0, wins1, draws, winner, fixed, NULL, record
    FROM copies, matches WHERE id = 1
"""


def fill(home: Path, count: int) -> None:
    """Play one match, and copy it under other names and dates."""
    with PtySession([*GOMOKU, "play", "--wins", "1"], home) as session:
        session.wait_for("to move")
        session.send("H8\rH9\rI8\rI9\rJ8\rJ9\rK8\rK9\rL8\r")
        session.wait_for("wins the match")

    def copy(connection: sqlite3.Connection) -> None:
        connection.execute(_COPY, (count,))
        connection.execute(
            "INSERT INTO rounds SELECT id, number, rounds.record FROM matches, rounds "
            "WHERE match = 1 AND id > 1"
        )

    with closing(Database(home / "games.db")) as database:
        database.write(copy)


def measure(home: Path) -> tuple[float, float]:
    with PtySession(GOMOKU, home) as session:
        session.wait_until(lambda: b"Settings" in session.output)
        started = time.perf_counter() - session.started
        session.read_until_quiet(0.3)
        pressed = time.perf_counter()
        session.send("kkkk\r")
        session.wait_until(lambda: b"All rounds" in session.output)
        return started * 1000, (time.perf_counter() - pressed) * 1000


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        homes = [Path(name, str(count)) for count in COUNTS]
        for home, count in zip(homes, COUNTS, strict=True):
            home.mkdir()
            fill(home, count)
        runs = [[measure(home) for home in homes] for _ in range(STARTS)]
    for count, times in zip(COUNTS, zip(*runs, strict=True), strict=True):
        start, history = (statistics.median(column) for column in zip(*times, strict=True))
        print(f"{count:>7,} matches: home screen in {start:.0f} ms, history in {history:.0f} ms")


if __name__ == "__main__":
    main()
