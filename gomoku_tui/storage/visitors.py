"""The part of a server's database that one visitor can reach: their matches and their settings."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final, Self

import msgspec

from gomoku_tui.core.match import Match
from gomoku_tui.core.point import Move
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.explorer import Explorer
from gomoku_tui.storage.history import History, OnStored, Tally
from gomoku_tui.storage.learning import Learning
from gomoku_tui.storage.problems import StorageError, StorageProblem
from gomoku_tui.storage.search import Scope
from gomoku_tui.storage.settings import Settings
from gomoku_tui.storage.studies import Studies
from gomoku_tui.storage.write_queue import Write

_LOAD_SECONDS: Final = 1.0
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
        AND NOT EXISTS (SELECT 1 FROM tournament_games WHERE match = :id)
"""
_FINISHED_RATED_MATCHES: Final = """
    (SELECT match AS id, played, rule, folded_names, resumable FROM owners WHERE visitor = ?
        AND EXISTS (SELECT 1 FROM rated_rounds WHERE match = owners.match)
        AND (SELECT end_reason FROM matches WHERE id = owners.match) IS NOT NULL)
"""
_PERSONAL_TABLES: Final = (
    "notes",
    "puzzles",
    "ratings",
    "preferences",
    "puzzle_attempts",
    "puzzle_runs",
    "lessons",
)


class VisitorHistory(History):
    def __init__(self, server_history: History, visitor: str) -> None:
        super().__init__(server_history.database, server_history.unix_time)
        self.studies = Studies(self.database, visitor)
        self.learning = Learning(self.database, visitor)
        self._scope = Scope(_OWNED_MATCHES, (visitor,))
        self.explorer = Explorer(self.database, self._scope)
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

    def save_remote_match(self, match: Match, origin: str, on_stored: OnStored) -> None:
        """The table has already stored the match in this database, so this only finds its id."""

        def find() -> None:
            with suppress(StorageError):  # The history screen reports it.
                match_id = self._id_of(match)
                if match_id:
                    self.thread.reply(partial(on_stored, match_id))

        self.thread.submit(find)

    def _id_of(self, match: Match) -> int | None:
        """None if the visitor has deleted it, or if it is not stored yet."""
        row = self.database.fetch_one(_SELECT_LATEST_AT_A_TABLE, self._visitor)
        if not row:
            return None
        match_id: int = row[0]
        stored = self.load(match_id)
        is_same = stored.setup.names == match.setup.names and _moves(stored) == _moves(match)
        return match_id if is_same else None

    def _on_insert(self, connection: sqlite3.Connection, match_id: int) -> None:
        add_owner(connection, match_id, self._visitor)


class PublicHistory(History):
    """What anyone may see of a visitor's matches: the rated ones that are over."""

    def __init__(self, server_history: History, visitor: str) -> None:
        super().__init__(server_history.database, server_history.unix_time)
        self._scope = Scope(_FINISHED_RATED_MATCHES, (visitor,))


class VisitorSettings:
    def __init__(self, database: Database, visitor: str, current: Settings) -> None:
        self.problem: StorageProblem | None = None
        self.on_problem: Callable[[StorageProblem], None] = lambda problem: None
        self.current = current
        self._database = database
        self._visitor = visitor

    @classmethod
    async def load(cls, database: Database, visitor: str) -> Self:
        """If the database fails or is slow, the visitor gets in with the default settings."""
        current = Settings()
        reading = database.thread.start(lambda: database.read(partial(_read_settings, visitor)))
        with suppress(StorageError):  # The history reports the same error.
            current = await database.thread.answer_of(reading, _LOAD_SECONDS)
        return cls(database, visitor, current)

    def update(self, **changes: Any) -> None:
        self.current = msgspec.structs.replace(self.current, **changes)
        save = partial(_change_settings, self._visitor, changes)
        self._database.writes.put(Write(save, self._on_result))

    def _on_result(self, problem: StorageProblem | None) -> None:
        if problem and not self.problem:
            self.on_problem(problem)
        self.problem = problem


def _read_settings(visitor: str, connection: sqlite3.Connection) -> Settings:
    query = "SELECT record FROM preferences WHERE visitor = ?"
    row = connection.execute(query, (visitor,)).fetchone()
    if row:
        with suppress(msgspec.DecodeError):  # A damaged record must not keep its visitor out.
            return msgspec.json.decode(row[0], type=Settings)
    return Settings()


def _change_settings(visitor: str, changes: dict[str, Any], connection: sqlite3.Connection) -> None:
    """The other settings stay as they are stored, since they may never have been loaded."""
    settings = msgspec.structs.replace(_read_settings(visitor, connection), **changes)
    record = msgspec.json.encode(settings).decode()
    connection.execute(
        "REPLACE INTO preferences (visitor, record) VALUES (?, ?)", (visitor, record)
    )


def add_owner(connection: sqlite3.Connection, match_id: int, visitor: str) -> None:
    """Put a match in a visitor's history."""
    statement = "INSERT OR IGNORE INTO owners SELECT ?, * FROM listings WHERE match = ?"
    connection.execute(statement, (visitor, match_id))


def hand_over(giver: str, taker: str, connection: sqlite3.Connection) -> None:
    """Move a visitor's matches, progress and ratings to another, who keeps what both have."""
    matches = connection.execute("SELECT match FROM owners WHERE visitor = ?", (giver,)).fetchall()
    for (match_id,) in matches:
        add_owner(connection, match_id, taker)
    connection.execute("DELETE FROM owners WHERE visitor = ?", (giver,))
    for table in _PERSONAL_TABLES:
        statement = f"UPDATE OR IGNORE {table} SET visitor = ? WHERE visitor = ?"
        connection.execute(statement, (taker, giver))
    statement = "UPDATE OR IGNORE player_ratings SET account = ? WHERE account = ?"
    connection.execute(statement, (taker, giver))
    connection.execute("DELETE FROM player_ratings WHERE account = ?", (giver,))


def _moves(match: Match) -> list[tuple[Move, ...]]:
    return [round.position.moves for round in match.rounds]
