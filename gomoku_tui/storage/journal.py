"""Writes one match to the database as it is played."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress

from gomoku_tui.core.match import Match
from gomoku_tui.core.round import Round
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.records import encode_match, encode_round

_INSERT = """
    INSERT INTO matches
        (writer, played, name0, name1, rule, size, wins0, wins1, draws, winner, fixed, record)
    VALUES (:writer, :played, :name0, :name1, :rule, :size, :wins0, :wins1, :draws, :winner,
        :fixed, :record)
"""
_UPDATE = """
    UPDATE matches SET writer = :writer, played = :played, wins0 = :wins0, wins1 = :wins1,
        draws = :draws, winner = :winner, record = :record
    WHERE id = :id AND writer IN (:writer, :predecessor)
"""

# Writes whatever else belongs with a new match, given its id, in the same transaction.
Enrol = Callable[[sqlite3.Connection, int], object]


class MatchTakenOver(Exception):
    """Another copy of the app has continued or deleted the match."""


class Journal:
    """The latest journal to claim a match is its only writer.

    That needs no lock to go stale: a window left behind by a dropped connection just loses out.
    """

    def __init__(
        self,
        database: Database,
        today: Callable[[], float],
        enrol: Enrol,
        match_id: int | None = None,
        predecessor: str | None = None,
    ) -> None:
        self._database = database
        self._today = today
        self._enrol = enrol
        self.match_id = match_id
        self._predecessor = predecessor
        self._writer = os.urandom(8).hex()
        self._generation = database.generation
        self._saved: tuple[Round, ...] = ()

    def save(self, match: Match) -> None:
        """Commit whatever differs from the last save that succeeded."""
        self.match_id = self._database.write(lambda connection: self.write(connection, match))
        self._generation = self._database.generation
        self._saved = match.rounds

    def successor(self) -> "Journal":
        """For a rematch."""
        return Journal(self._database, self._today, self._enrol)

    def write(self, connection: sqlite3.Connection, match: Match) -> int:
        """Within the caller's transaction. Returns the match's id."""
        row = {
            "id": self.match_id,
            "writer": self._writer,
            "predecessor": self._predecessor,
            "played": round(self._today() * 1000),
            "name0": match.setup.names[0],
            "name1": match.setup.names[1] or "",
            "rule": match.setup.rule.value,
            "size": match.setup.size,
            "wins0": match.wins[0],
            "wins1": match.wins[1],
            "draws": match.draws,
            "winner": match.winner,
            "fixed": match.setup.networked or match.setup.imported,
            "record": encode_match(match),
        }
        match_id, saved = self.match_id, self._saved
        if match_id is None or self._generation != self._database.generation:
            match_id, saved = connection.execute(_INSERT, row).lastrowid or 0, ()
            self._enrol(connection, match_id)
        elif not connection.execute(_UPDATE, row).rowcount:
            raise MatchTakenOver
        connection.execute(
            "DELETE FROM rounds WHERE match = ? AND number >= ?", (match_id, len(match.rounds))
        )
        for number, played in enumerate(match.rounds):
            if number >= len(saved) or saved[number] is not played:
                connection.execute(
                    "INSERT OR REPLACE INTO rounds VALUES (?, ?, ?)",
                    (match_id, number, encode_round(played)),
                )
        return match_id

    def claim(self) -> None:
        """Become the writer now. If the disk does not allow it, the next save does it."""
        with suppress(StorageError):
            self._database.write(
                lambda connection: connection.execute(
                    "UPDATE matches SET writer = ? WHERE id = ? AND writer = ?",
                    (self._writer, self.match_id, self._predecessor),
                )
            )
