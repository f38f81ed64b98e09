"""One visitor's share of a server's database: their matches and their settings, and no more."""

import sqlite3
from contextlib import suppress
from typing import Any

import msgspec

from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History, Tally
from gomoku_tui.storage.problems import StorageError, StorageProblem
from gomoku_tui.storage.settings import Settings
from gomoku_tui.storage.studies import Studies

_OWN = "id IN (SELECT match FROM owners WHERE visitor = ?)"
_TALLY = f"""
    SELECT total(CASE name WHEN name0 THEN wins0 ELSE wins1 END),
        total(CASE name WHEN name0 THEN wins1 ELSE wins0 END), total(draws)
    FROM matches, (SELECT ? AS name) WHERE name IN (name0, name1) AND {_OWN}
"""
_DELETE_UNOWNED = """
    DELETE FROM matches WHERE id = :id AND NOT EXISTS (SELECT 1 FROM owners WHERE match = :id)
        AND id NOT IN (SELECT match FROM tables)
"""


class VisitorHistory(History):
    def __init__(self, whole: History, visitor: str) -> None:
        super().__init__(whole.database, whole.today)
        self._visitor = visitor
        self.studies = Studies(whole.database, visitor)

    def tally(self, name: str) -> Tally:
        values = (name, self._visitor)
        row = self.database.read(lambda connection: connection.execute(_TALLY, values).fetchone())
        return Tally(*map(int, row))

    def delete(self, match_id: int) -> None:
        """The opponent keeps it."""

        def disown(connection: sqlite3.Connection) -> None:
            query = "DELETE FROM owners WHERE visitor = ? AND match = ?"
            if connection.execute(query, (self._visitor, match_id)).rowcount:
                connection.execute(_DELETE_UNOWNED, {"id": match_id})

        self.database.write(disown)

    def _enrol(self, connection: sqlite3.Connection, match_id: int) -> None:
        connection.execute("INSERT INTO owners VALUES (?, ?)", (self._visitor, match_id))

    def _within(self) -> tuple[str, list[object]]:
        return _OWN, [self._visitor]


class VisitorSettings:
    def __init__(self, database: Database, visitor: str) -> None:
        self.problem: StorageProblem | None = None
        self.current = Settings()
        self._database = database
        self._visitor = visitor
        query = "SELECT record FROM preferences WHERE visitor = ?"
        with suppress(StorageError):  # The history reports it.
            if row := database.read(lambda c: c.execute(query, (visitor,)).fetchone()):
                self.current = msgspec.json.decode(row[0], type=Settings)

    def update(self, **changes: Any) -> StorageProblem | None:
        self.current = msgspec.structs.replace(self.current, **changes)
        row = (self._visitor, msgspec.json.encode(self.current).decode())
        try:
            self._database.write(lambda c: c.execute("REPLACE INTO preferences VALUES (?, ?)", row))
        except StorageError as error:
            return error.problem
        return None
