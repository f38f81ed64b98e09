"""What a server stores besides the matches: its tables, and which visitor holds each name."""

import sqlite3
from dataclasses import dataclass
from functools import partial
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.storage.history import History
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.visitors import add_owner

_NAMES_PER_VISITOR: Final = 5
_DELETE_OLDER_NAMES: Final = """
    DELETE FROM names WHERE visitor = :visitor AND rowid NOT IN
        (SELECT rowid FROM names WHERE visitor = :visitor ORDER BY rowid DESC LIMIT :kept)
"""
_DELETE_MATCH_AT_TABLE: Final = """
    DELETE FROM matches WHERE id = (SELECT match FROM tables WHERE code = ?)
"""
# A table with a free seat has a match of its own, which goes when the second player comes.
_DELETE_WAITING_MATCH: Final = """
    DELETE FROM matches WHERE id = (SELECT match FROM tables WHERE code = ? AND visitor1 != ?)
"""


@dataclass(frozen=True, slots=True)
class TableRecord:
    code: str
    listed: bool
    visitors: tuple[str, str]  # Empty for a free seat, or the computer's.


class ServerStore:
    """Every method may raise `StorageError`."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._database = history.database

    def journal(self, record: TableRecord) -> Journal:
        """Its first save stores the table too."""
        return Journal(self._database, self._history.unix_time, partial(_save_table, record))

    def table_records(self) -> dict[int, TableRecord]:
        """Each open table, by the id of its match."""
        query = "SELECT match, code, listed, visitor0, visitor1 FROM tables"
        return {
            match_id: TableRecord(code, bool(listed), (visitor0, visitor1))
            for match_id, code, listed, visitor0, visitor1 in self._database.fetch_all(query)
        }

    def take_over(self, match_id: int, record: TableRecord) -> tuple[Match, Journal]:
        return self._history.take_over(match_id, partial(_save_table, record))

    def clear(self, code: str, *, keep_match: bool) -> None:
        """Delete a table."""
        if keep_match:
            self._database.execute("DELETE FROM tables WHERE code = ?", code)
        else:
            self._database.execute(_DELETE_MATCH_AT_TABLE, code)  # The table goes by cascade.

    def has_played(self, visitor: str) -> bool:
        row = self._database.fetch_one("SELECT 1 FROM owners WHERE visitor = ? LIMIT 1", visitor)
        return row is not None

    def holder_of(self, folded_name: str) -> str:
        """The visitor who holds the name, or an empty string."""
        row = self._database.fetch_one("SELECT visitor FROM names WHERE folded = ?", folded_name)
        return str(row[0]) if row else ""

    def give_name(self, folded_name: str, visitor: str) -> None:
        """A visitor holds only their latest few names."""

        def give(connection: sqlite3.Connection) -> None:
            connection.execute(
                "REPLACE INTO names (folded, visitor) VALUES (?, ?)", (folded_name, visitor)
            )
            connection.execute(
                _DELETE_OLDER_NAMES, {"visitor": visitor, "kept": _NAMES_PER_VISITOR}
            )

        self._database.write(give)

    def delete_visitors_without_matches(self, id_prefix: str) -> None:
        """Delete their names and settings, if their id starts with `id_prefix`."""
        condition = "visitor GLOB ? AND visitor NOT IN (SELECT visitor FROM owners)"

        def delete(connection: sqlite3.Connection) -> None:
            for table in ("names", "preferences"):
                connection.execute(f"DELETE FROM {table} WHERE {condition}", (f"{id_prefix}*",))

        self._database.write(delete)


def _save_table(record: TableRecord, connection: sqlite3.Connection, match_id: int) -> None:
    visitor0, visitor1 = record.visitors
    connection.execute(_DELETE_WAITING_MATCH, (record.code, visitor1))
    connection.execute(
        "REPLACE INTO tables (code, match, listed, visitor0, visitor1) VALUES (?, ?, ?, ?, ?)",
        (record.code, match_id, record.listed, visitor0, visitor1),
    )
    for visitor in record.visitors:
        if visitor:
            add_owner(connection, match_id, visitor)
