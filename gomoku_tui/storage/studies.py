"""What a player's study leaves behind: reviews, notes on games, and results at puzzles."""

import sqlite3
from dataclasses import dataclass, field
from typing import Any, Final

from gomoku_tui.storage.database import Database

_FIRST_RATING: Final = 700


@dataclass(slots=True)
class Progress:
    rating: int = _FIRST_RATING
    results: dict[str, bool] = field(default_factory=dict)
    own: list[str] = field(default_factory=list)  # Puzzles from the player's games.


class Studies:
    """Every method may raise `StorageError`."""

    def __init__(self, database: Database, visitor: str) -> None:
        self._database = database
        self._visitor = visitor

    def review(self, fingerprint: str) -> str | None:
        """A review depends on the moves alone, so all visitors share them."""
        rows = self._rows("SELECT record FROM reviews WHERE fingerprint = ?", fingerprint)
        return str(rows[0][0]) if rows else None

    def save_review(self, fingerprint: str, record: str) -> None:
        self._write("REPLACE INTO reviews VALUES (?, ?)", fingerprint, record)

    def notes(self, match_id: int) -> dict[int, str]:
        query = "SELECT round, sgf FROM notes WHERE match = ? AND visitor = ?"
        return dict(self._rows(query, match_id, self._visitor))

    def save_notes(self, match_id: int, round: int, sgf: str) -> None:
        self._write("REPLACE INTO notes VALUES (?, ?, ?, ?)", match_id, self._visitor, round, sgf)

    def add_puzzle(self, key: str, record: str) -> None:
        self._write(
            "INSERT OR IGNORE INTO puzzles VALUES (?, ?, NULL, ?)", self._visitor, key, record
        )

    def progress(self) -> Progress:
        rows = self._rows(
            "SELECT key, solved, record FROM puzzles WHERE visitor = ?", self._visitor
        )
        rating = self._rows("SELECT rating FROM ratings WHERE visitor = ?", self._visitor)
        return Progress(
            rating[0][0] if rating else _FIRST_RATING,
            {key: bool(solved) for key, solved, _record in rows if solved is not None},
            [record for _key, _solved, record in rows if record],
        )

    def save_puzzle_result(self, key: str, solved: bool, rating: int) -> None:
        def write(connection: sqlite3.Connection) -> None:
            query = """INSERT INTO puzzles VALUES (?, ?, ?, NULL)
                ON CONFLICT (visitor, key) DO UPDATE SET solved = excluded.solved"""
            connection.execute(query, (self._visitor, key, solved))
            connection.execute("REPLACE INTO ratings VALUES (?, ?)", (self._visitor, rating))

        self._database.write(write)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._database.read(lambda connection: connection.execute(query, values).fetchall())

    def _write(self, query: str, *values: object) -> None:
        self._database.write(lambda connection: connection.execute(query, values))
