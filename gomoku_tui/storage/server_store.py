"""What a server stores besides the matches: its tables, and which visitor holds each name."""

import sqlite3
from dataclasses import dataclass
from functools import partial
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.storage.history import History
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.visitors import VisitorHistory, add_owner
from gomoku_tui.storage.write_queue import Write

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
    DELETE FROM matches WHERE id = (SELECT match FROM tables WHERE code = ? AND visitor1 = '')
"""


@dataclass(frozen=True, slots=True)
class TableRecord:
    code: str
    listed: bool
    visitors: tuple[str, str]  # Empty for a free seat, or the computer's.


class ServerStore:
    """`journal`, `clear`, `holder_of` and `give_name` never wait: their writes are queued.

    The other methods are for a server's start. They block, and may raise `StorageError`.
    """

    def __init__(self, history: History) -> None:
        self._history = history
        self._database = history.database
        # Only the server writes names. It has them in memory, so that nobody waits to get in.
        self._holders: dict[str, str] = {}  # By folded name.
        self._names: dict[str, list[str]] = {}  # By visitor, oldest first.

    def journal(self, record: TableRecord) -> Journal:
        """Its first save stores the table too."""
        return Journal(self._database, self._history.unix_time, partial(_save_table, record))

    def history_of(self, visitor: str) -> History:
        return VisitorHistory(self._history, visitor)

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
        # Deleting a match deletes its table by cascade.
        statement = "DELETE FROM tables WHERE code = ?" if keep_match else _DELETE_MATCH_AT_TABLE
        self._database.execute_soon(statement, code)

    def visitors_with_matches(self, id_prefix: str) -> set[str]:
        query = "SELECT DISTINCT visitor FROM owners WHERE visitor GLOB ?"
        return {visitor for (visitor,) in self._database.fetch_all(query, f"{id_prefix}*")}

    def load_names(self) -> None:
        query = "SELECT folded, visitor FROM names ORDER BY rowid"
        for folded_name, visitor in self._database.fetch_all(query):
            self._remember_name(folded_name, visitor)

    def holder_of(self, folded_name: str) -> str:
        """The visitor who holds the name, or an empty string."""
        return self._holders.get(folded_name, "")

    def give_name(self, folded_name: str, visitor: str) -> None:
        """A visitor holds only their latest few names."""
        self._remember_name(folded_name, visitor)

        def give(connection: sqlite3.Connection) -> None:
            connection.execute(
                "REPLACE INTO names (folded, visitor) VALUES (?, ?)", (folded_name, visitor)
            )
            connection.execute(
                _DELETE_OLDER_NAMES, {"visitor": visitor, "kept": _NAMES_PER_VISITOR}
            )

        self._database.writes.put(Write(give))

    def _remember_name(self, folded_name: str, visitor: str) -> None:
        old_holder = self._holders.get(folded_name)
        if old_holder:
            self._names[old_holder].remove(folded_name)
            if not self._names[old_holder]:
                del self._names[old_holder]
        self._holders[folded_name] = visitor
        names = self._names.setdefault(visitor, [])
        names.append(folded_name)
        if len(names) > _NAMES_PER_VISITOR:
            del self._holders[names.pop(0)]

    def delete_visitors_without_matches(self, id_prefix: str) -> None:
        """Delete their names and settings, if their id starts with `id_prefix`."""
        condition = "visitor GLOB ? AND visitor NOT IN (SELECT visitor FROM owners)"

        def delete(connection: sqlite3.Connection) -> None:
            for table in ("names", "preferences"):
                connection.execute(f"DELETE FROM {table} WHERE {condition}", (f"{id_prefix}*",))

        self._database.write(delete)


def _save_table(record: TableRecord, connection: sqlite3.Connection, match_id: int) -> None:
    visitor0, visitor1 = record.visitors
    if visitor1:
        connection.execute(_DELETE_WAITING_MATCH, (record.code,))
    connection.execute(
        "REPLACE INTO tables (code, match, listed, visitor0, visitor1) VALUES (?, ?, ?, ?, ?)",
        (record.code, match_id, record.listed, visitor0, visitor1),
    )
    for visitor in record.visitors:
        if visitor:
            add_owner(connection, match_id, visitor)
