"""A player's reviews, notes on games, and results at puzzles."""

import sqlite3
from dataclasses import dataclass, field
from typing import Final

from gomoku_tui.storage.database import Database
from gomoku_tui.storage.write_queue import Write

_FIRST_RATING: Final = 700
_SAVE_RESULT: Final = """
    INSERT INTO puzzles (visitor, key, solved) VALUES (?, ?, ?)
    ON CONFLICT (visitor, key) DO UPDATE SET solved = excluded.solved
"""


@dataclass(slots=True)
class Progress:
    rating: int = _FIRST_RATING
    results: dict[str, bool] = field(default_factory=dict)  # Whether each tried puzzle was solved.
    own: list[str] = field(default_factory=list)  # Puzzles from the player's games.


class Studies:
    """`save_review`, `add_puzzle` and `save_puzzle_result` queue their writes, and return at once.

    The other methods block, and may raise `StorageError`. An event loop runs them on `thread`.
    """

    def __init__(self, database: Database, visitor: str) -> None:
        self.thread = database.thread
        self._database = database
        self._visitor = visitor

    def review(self, fingerprint: str) -> str | None:
        """A review depends only on the moves, so all visitors share the reviews."""
        query = "SELECT record FROM reviews WHERE fingerprint = ?"
        row = self._database.fetch_one(query, fingerprint)
        return str(row[0]) if row else None

    def save_review(self, fingerprint: str, record: str) -> None:
        statement = "REPLACE INTO reviews (fingerprint, record) VALUES (?, ?)"
        self._database.execute_soon(statement, fingerprint, record)

    def notes(self, match_id: int) -> dict[int, str]:
        """The SGF of each round that has notes, by the round's index."""
        query = "SELECT round, sgf FROM notes WHERE match = ? AND visitor = ?"
        return dict(self._database.fetch_all(query, match_id, self._visitor))

    def save_notes(self, match_id: int, round: int, sgf: str) -> None:
        statement = "REPLACE INTO notes (match, visitor, round, sgf) VALUES (?, ?, ?, ?)"
        self._database.execute(statement, match_id, self._visitor, round, sgf)

    def add_puzzle(self, key: str, record: str) -> None:
        statement = "INSERT OR IGNORE INTO puzzles (visitor, key, record) VALUES (?, ?, ?)"
        self._database.execute_soon(statement, self._visitor, key, record)

    def progress(self) -> Progress:
        progress = Progress(self._rating())
        query = "SELECT key, solved, record FROM puzzles WHERE visitor = ?"
        for key, solved, record in self._database.fetch_all(query, self._visitor):
            if solved is not None:
                progress.results[key] = bool(solved)
            if record:
                progress.own.append(record)
        return progress

    def save_puzzle_result(self, key: str, solved: bool, rating: int) -> None:
        def save(connection: sqlite3.Connection) -> None:
            connection.execute(_SAVE_RESULT, (self._visitor, key, solved))
            connection.execute(
                "REPLACE INTO ratings (visitor, rating) VALUES (?, ?)", (self._visitor, rating)
            )

        self._database.writes.put(Write(save))

    def _rating(self) -> int:
        query = "SELECT rating FROM ratings WHERE visitor = ?"
        row = self._database.fetch_one(query, self._visitor)
        return int(row[0]) if row else _FIRST_RATING
