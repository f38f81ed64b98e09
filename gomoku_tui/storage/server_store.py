"""What a server must remember beyond the matches: its tables, and whose each name is."""

import sqlite3
from dataclasses import dataclass
from functools import partial

from gomoku_tui.core.match import Match
from gomoku_tui.storage.history import History
from gomoku_tui.storage.journal import Journal

_DROP_MATCH = "DELETE FROM matches WHERE id = (SELECT match FROM tables WHERE code = ?{})"
_KEEP_LATEST_NAMES = """DELETE FROM names WHERE rowid IN
    (SELECT rowid FROM names WHERE visitor = ? ORDER BY rowid DESC LIMIT -1 OFFSET 5)"""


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
        """Its first save books the table."""
        return Journal(self._database, self._history.today, partial(_book, record))

    def table_records(self) -> dict[int, TableRecord]:
        rows = self._database.read(lambda c: c.execute("SELECT * FROM tables").fetchall())
        return {
            match: TableRecord(code, bool(listed), (a, b)) for code, match, listed, a, b in rows
        }

    def take_over(self, match_id: int, record: TableRecord) -> tuple[Match, Journal]:
        return self._history.take_over(match_id, partial(_book, record))

    def clear(self, code: str, *, keep_match: bool) -> None:
        query = "DELETE FROM tables WHERE code = ?" if keep_match else _DROP_MATCH.format("")
        self._database.write(lambda connection: connection.execute(query, (code,)))

    def has_played(self, visitor: str) -> bool:
        return bool(self._first("SELECT 1 FROM owners WHERE visitor = ?", visitor))

    def holder_of(self, folded_name: str) -> str:
        return self._first("SELECT visitor FROM names WHERE folded = ?", folded_name)

    def give_name(self, folded_name: str, visitor: str) -> None:
        def give(connection: sqlite3.Connection) -> None:
            connection.execute("REPLACE INTO names VALUES (?, ?)", (folded_name, visitor))
            connection.execute(_KEEP_LATEST_NAMES, (visitor,))

        self._database.write(give)

    def delete_visitors_without_matches(self, prefix: str) -> None:
        """The names and settings of such visitors as have no game."""

        def forget(connection: sqlite3.Connection) -> None:
            for table in ("names", "preferences"):
                condition = "visitor GLOB ? AND visitor NOT IN (SELECT visitor FROM owners)"
                connection.execute(f"DELETE FROM {table} WHERE {condition}", (f"{prefix}*",))

        self._database.write(forget)

    def _first(self, query: str, value: str) -> str:
        row = self._database.read(lambda c: c.execute(query, (value,)).fetchone())
        return str(row[0]) if row else ""


def _book(record: TableRecord, connection: sqlite3.Connection, match_id: int) -> None:
    # When the second player comes, the match that stood for the free seat goes.
    connection.execute(_DROP_MATCH.format(" AND visitor1 != ?"), (record.code, record.visitors[1]))
    row = (record.code, match_id, record.listed, *record.visitors)
    connection.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", row)
    owners = [(visitor, match_id) for visitor in record.visitors if visitor]
    connection.executemany("INSERT INTO owners VALUES (?, ?)", owners)
