"""A player's results at puzzles and lessons."""

import sqlite3
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from gomoku_tui.storage.database import Database
from gomoku_tui.storage.write_queue import Write

FIRST_RATING: Final = 700
_SAVE_RESULT: Final = """
    INSERT INTO puzzles (visitor, key, solved) VALUES (?, ?, ?)
    ON CONFLICT (visitor, key) DO UPDATE SET solved = excluded.solved OR solved IS TRUE
"""
_SAVE_ATTEMPT: Final = """
    INSERT INTO puzzle_attempts (visitor, played, key, solved, rating) VALUES (?, ?, ?, ?, ?)
"""
_SAVE_RUN: Final = """
    INSERT INTO puzzle_runs (visitor, best) VALUES (?, ?)
    ON CONFLICT (visitor) DO UPDATE SET best = max(best, excluded.best)
"""


class PuzzleAttempt(NamedTuple):
    played: int  # Unix milliseconds.
    key: str
    solved: bool
    rating: int  # The player's, after it.


@dataclass(slots=True)
class Progress:
    rating: int = FIRST_RATING
    results: dict[str, bool] = field(default_factory=dict)  # Whether each tried puzzle was solved.
    attempts: list[PuzzleAttempt] = field(default_factory=list)  # Version 1.0 stored none.
    own: list[str] = field(default_factory=list)  # Puzzles from the player's games.
    lessons: set[str] = field(default_factory=set)  # Those that are done.
    best_run: int = 0

    @property
    def solved_count(self) -> int:
        return sum(self.results.values())


class Learning:
    """The methods that write queue their writes, and return at once.

    Those that read block, and may raise `StorageError`. An event loop runs them on `thread`.
    """

    def __init__(self, database: Database, visitor: str) -> None:
        self.thread = database.thread
        self._database = database
        self._visitor = visitor

    def progress(self) -> Progress:
        progress = Progress(lessons=self.lessons_done())
        for (rating,) in self._rows("SELECT rating FROM ratings WHERE visitor = ?"):
            progress.rating = rating
        for (best,) in self._rows("SELECT best FROM puzzle_runs WHERE visitor = ?"):
            progress.best_run = best
        query = "SELECT key, solved, record FROM puzzles WHERE visitor = ?"
        for key, solved, record in self._rows(query):
            if solved is not None:
                progress.results[key] = bool(solved)
            if record:
                progress.own.append(record)
        query = """SELECT played, key, solved, rating FROM puzzle_attempts
            WHERE visitor = ? ORDER BY id"""
        for played, key, solved, rating in self._rows(query):
            progress.attempts.append(PuzzleAttempt(played, key, bool(solved), rating))
        return progress

    def lessons_done(self) -> set[str]:
        return {key for (key,) in self._rows("SELECT key FROM lessons WHERE visitor = ?")}

    def add_puzzle(self, key: str, record: str) -> None:
        statement = "INSERT OR IGNORE INTO puzzles (visitor, key, record) VALUES (?, ?, ?)"
        self._database.execute_soon(statement, self._visitor, key, record)

    def save_attempt(self, attempt: PuzzleAttempt) -> None:
        visitor = self._visitor

        def save(connection: sqlite3.Connection) -> None:
            connection.execute(_SAVE_RESULT, (visitor, attempt.key, attempt.solved))
            connection.execute(_SAVE_ATTEMPT, (visitor, *attempt))
            connection.execute(
                "REPLACE INTO ratings (visitor, rating) VALUES (?, ?)", (visitor, attempt.rating)
            )

        self._database.writes.put(Write(save))

    def save_lesson(self, key: str) -> None:
        statement = "INSERT OR IGNORE INTO lessons (visitor, key) VALUES (?, ?)"
        self._database.execute_soon(statement, self._visitor, key)

    def save_run(self, score: int) -> None:
        self._database.execute_soon(_SAVE_RUN, self._visitor, score)

    def _rows(self, query: str) -> list[Any]:
        return self._database.fetch_all(query, self._visitor)
