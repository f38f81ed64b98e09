"""Which of a server's visitors holds each name."""

import sqlite3
from typing import Final

from gomoku_tui.storage.database import Database
from gomoku_tui.storage.write_queue import Write

_NAMES_PER_VISITOR: Final = 5
_DELETE_OLDER_NAMES: Final = """
    DELETE FROM names WHERE visitor = :visitor AND rowid NOT IN
        (SELECT rowid FROM names WHERE visitor = :visitor ORDER BY rowid DESC LIMIT :kept)
"""


class NameHolders:
    """Only the server writes names. It has them in memory, so that nobody waits to get in."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._holders: dict[str, str] = {}  # By folded name.
        self._names: dict[str, list[str]] = {}  # By visitor, oldest first.

    def load(self) -> None:
        """It blocks, and may raise `StorageError`."""
        query = "SELECT folded, visitor FROM names ORDER BY rowid"
        for folded_name, visitor in self._database.fetch_all(query):
            self._remember(folded_name, visitor)

    @property
    def holders(self) -> list[str]:
        return list(self._names)

    def holder_of(self, folded_name: str) -> str:
        """The visitor who holds the name, or an empty string."""
        return self._holders.get(folded_name, "")

    def give(self, folded_name: str, visitor: str) -> None:
        """A visitor holds only their latest few names. It returns at once."""
        self._remember(folded_name, visitor)

        def save(connection: sqlite3.Connection) -> None:
            statement = "REPLACE INTO names (folded, visitor) VALUES (?, ?)"
            connection.execute(statement, (folded_name, visitor))
            values = {"visitor": visitor, "kept": _NAMES_PER_VISITOR}
            connection.execute(_DELETE_OLDER_NAMES, values)

        self._database.writes.put(Write(save))

    def hand_over(self, giver: str, taker: str, takers_folded_name: str) -> None:
        for folded_name in list(self._names.get(giver, [])):
            self.give(takers_folded_name, taker)  # Again, so that it is never the oldest.
            self.give(folded_name, taker)

    def _remember(self, folded_name: str, visitor: str) -> None:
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
