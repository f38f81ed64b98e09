"""Writes one match to the database as it is played."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple

from gomoku_tui.core.match import Match
from gomoku_tui.core.round import Round
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem
from gomoku_tui.storage.records import encode_match, encode_round
from gomoku_tui.storage.search import fold_names
from gomoku_tui.storage.write_queue import OnResult, Write

_INSERT: Final = """
    INSERT INTO matches (writer, played, name0, name1, folded_names, rule, size,
        wins0, wins1, draws, winner, end_reason, fixed, origin, record)
    VALUES (:writer, :played, :name0, :name1, :folded_names, :rule, :size,
        :wins0, :wins1, :draws, :winner, :end_reason, :fixed, :origin, :record)
"""
_UPDATE: Final = """
    UPDATE matches SET writer = :writer, played = :played, wins0 = :wins0, wins1 = :wins1,
        draws = :draws, winner = :winner, end_reason = :end_reason, record = :record
    WHERE id = :id AND writer IN (:writer, :previous_writer)
"""

# Given a new match's id, writes the rows that refer to it, in the same transaction.
# In a replaced file some of them may exist already.
InsertHook = Callable[[sqlite3.Connection, int], None]
# Given a match and its id at each save, writes what follows from it, in the same transaction.
SaveHook = Callable[[sqlite3.Connection, int, Match], None]


class StoredMatch(NamedTuple):
    id: int
    writer: str


class Journal:
    """The latest journal to claim a match is its only writer.

    There is no lock that a dropped connection could leave held. An older journal's next save fails.
    """

    def __init__(
        self,
        database: Database,
        unix_time: Callable[[], float],
        on_insert: InsertHook,
        stored: StoredMatch | None = None,
    ) -> None:
        """Continues the `stored` match. Without one, the first save inserts a new match."""
        self.match_id = stored.id if stored else None
        self.on_save: SaveHook = lambda connection, match_id, match: None
        self._previous_writer = stored.writer if stored else None
        self._database = database
        self._unix_time = unix_time
        self._on_insert = on_insert
        self._writer = os.urandom(8).hex()
        self._generation = database.generation
        self._saved_rounds: tuple[Round, ...] = ()
        self._uncommitted_id: int | None = None

    def save(self, match: Match) -> None:
        """Commit whatever differs from the last save that succeeded. It blocks."""
        self._database.write(partial(self.write, match=match))
        self._on_commit(match)

    def save_soon(self, match: Match, on_result: OnResult) -> None:
        """Save on the storage thread. Until `close`, a replaced file gets the match too."""
        write = Write(partial(self.write, match=match), on_result, partial(self._on_commit, match))
        self._database.writes.put_latest(self, write)

    def close(self) -> None:
        """A save that is waiting is still made."""
        self._database.writes.forget(self)

    @property
    def stalled(self) -> StorageProblem:
        """The problem to report when a save has no result in time."""
        return StorageProblem(ProblemKind.DISK_STALLED, self._database.path)

    def successor(self) -> "Journal":
        """A journal for the rematch."""
        journal = Journal(self._database, self._unix_time, self._on_insert)
        journal.on_save = self.on_save
        return journal

    def claim(self) -> None:
        """Become the writer now. If the disk does not allow it, the next save does it."""
        statement = "UPDATE matches SET writer = ? WHERE id = ? AND writer = ?"
        with suppress(StorageError):
            self._database.execute(statement, self._writer, self.match_id, self._previous_writer)

    def write(self, connection: sqlite3.Connection, match: Match, origin: str | None = None) -> int:
        """Write within the caller's transaction, and return the match's id."""
        row = self._row(match, origin)
        is_same_file = self._generation == self._database.generation
        match_id = self.match_id
        if match_id is None or connection.execute(_UPDATE, row).rowcount == 0:
            if match_id is not None and is_same_file:
                problem = StorageProblem(ProblemKind.MATCH_TAKEN_OVER, self._database.path)
                raise StorageError(problem)
            match_id = connection.execute(_INSERT, row).lastrowid
            assert match_id is not None
        # A replaced file may have kept the match's row, but not all that refers to it.
        if self.match_id is None or not is_same_file:
            self._on_insert(connection, match_id)
        _write_rounds(
            connection, match_id, match.rounds, self._saved_rounds if is_same_file else ()
        )
        self.on_save(connection, match_id, match)
        self._uncommitted_id = match_id
        return match_id

    def _on_commit(self, match: Match) -> None:
        self.match_id = self._uncommitted_id
        self._generation = self._database.generation
        self._saved_rounds = match.rounds

    def _row(self, match: Match, origin: str | None) -> dict[str, object]:
        setup = match.setup
        name0 = setup.names[0]
        name1 = setup.names[1] or ""
        wins0, wins1 = match.wins
        outcome = match.outcome
        return {
            "id": self.match_id,
            "writer": self._writer,
            "previous_writer": self._previous_writer,
            "played": round(self._unix_time() * 1000),
            "name0": name0,
            "name1": name1,
            "folded_names": fold_names(name0, name1),
            "rule": setup.rule.value,
            "size": setup.size,
            "wins0": wins0,
            "wins1": wins1,
            "draws": match.draws,
            "winner": outcome.winner if outcome else None,
            "end_reason": outcome.reason.value if outcome else None,
            "fixed": setup.networked or setup.imported,
            "origin": origin,
            "record": encode_match(match),
        }


def round_records(connection: sqlite3.Connection, match_id: int) -> list[str]:
    query = "SELECT record FROM rounds WHERE match = ? ORDER BY number"
    return [text for (text,) in connection.execute(query, (match_id,))]


def _write_rounds(
    connection: sqlite3.Connection,
    match_id: int,
    rounds: tuple[Round, ...],
    saved: tuple[Round, ...],
) -> None:
    # An undo or a restart can leave fewer rounds than are stored.
    if not saved or len(rounds) < len(saved):
        statement = "DELETE FROM rounds WHERE match = ? AND number >= ?"
        connection.execute(statement, (match_id, len(rounds)))
    for number, round in enumerate(rounds):
        unchanged = number < len(saved) and saved[number] is round
        if not unchanged:
            connection.execute(
                "REPLACE INTO rounds (match, number, record) VALUES (?, ?, ?)",
                (match_id, number, encode_round(round)),
            )
