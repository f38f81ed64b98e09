"""The part of a server's database that one visitor can reach: their matches and their settings."""

import sqlite3
from contextlib import suppress
from typing import Any, Final

import msgspec

from gomoku_tui.core.match import Match
from gomoku_tui.core.point import Move
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History, Tally
from gomoku_tui.storage.problems import StorageError, StorageProblem
from gomoku_tui.storage.search import Scope
from gomoku_tui.storage.settings import Settings
from gomoku_tui.storage.studies import Studies

_OWNED_MATCHES: Final = """
    (SELECT match AS id, played, rule, folded_names, resumable FROM owners WHERE visitor = ?)
"""
_SELECT_LATEST_AT_A_TABLE: Final = """
    SELECT match FROM owners JOIN matches ON matches.id = match
    WHERE visitor = ? AND fixed ORDER BY owners.played DESC, match DESC LIMIT 1
"""
_DELETE_IF_UNUSED: Final = """
    DELETE FROM matches WHERE id = :id
        AND NOT EXISTS (SELECT 1 FROM owners WHERE match = :id)
        AND NOT EXISTS (SELECT 1 FROM tables WHERE match = :id)
"""


class VisitorHistory(History):
    def __init__(self, server_history: History, visitor: str) -> None:
        super().__init__(server_history.database, server_history.unix_time)
        self.studies = Studies(self.database, visitor)
        self._scope = Scope(_OWNED_MATCHES, (visitor,))
        self._visitor = visitor

    def tally(self, name: str) -> Tally:
        query = "SELECT wins, losses, draws FROM visitor_tallies WHERE visitor = ? AND name = ?"
        row = self.database.fetch_one(query, self._visitor, name)
        return Tally(*row) if row else Tally()

    def delete(self, match_id: int) -> None:
        """The opponent keeps the match."""

        def remove_owner(connection: sqlite3.Connection) -> None:
            statement = "DELETE FROM owners WHERE visitor = ? AND match = ?"
            removed = connection.execute(statement, (self._visitor, match_id)).rowcount
            if removed:
                connection.execute(_DELETE_IF_UNUSED, {"id": match_id})

        self.database.write(remove_owner)

    def save_remote_match(self, match: Match, origin: str) -> int | None:
        """The table has already stored the match in this database, so this only finds its id.

        Returns None if the visitor has deleted it, or is only watching.
        """
        row = self.database.fetch_one(_SELECT_LATEST_AT_A_TABLE, self._visitor)
        if not row:
            return None
        match_id: int = row[0]
        stored = self.load(match_id)
        is_same = stored.setup.names == match.setup.names and _moves(stored) == _moves(match)
        return match_id if is_same else None

    def _on_insert(self, connection: sqlite3.Connection, match_id: int) -> None:
        add_owner(connection, match_id, self._visitor)


class VisitorSettings:
    def __init__(self, database: Database, visitor: str) -> None:
        self.problem: StorageProblem | None = None
        self.current = Settings()
        self._database = database
        self._visitor = visitor
        with suppress(StorageError):  # The history reports the same error.
            row = database.fetch_one("SELECT record FROM preferences WHERE visitor = ?", visitor)
            if row:
                self.current = msgspec.json.decode(row[0], type=Settings)

    def update(self, **changes: Any) -> StorageProblem | None:
        self.current = msgspec.structs.replace(self.current, **changes)
        record = msgspec.json.encode(self.current).decode()
        statement = "REPLACE INTO preferences (visitor, record) VALUES (?, ?)"
        try:
            self._database.execute(statement, self._visitor, record)
        except StorageError as error:
            return error.problem
        return None


def add_owner(connection: sqlite3.Connection, match_id: int, visitor: str) -> None:
    """Put a match in a visitor's history."""
    statement = "INSERT INTO owners SELECT ?, * FROM listings WHERE match = ?"
    connection.execute(statement, (visitor, match_id))


def _moves(match: Match) -> list[tuple[Move, ...]]:
    return [round.position.moves for round in match.rounds]
