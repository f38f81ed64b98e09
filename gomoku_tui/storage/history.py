"""The matches that are stored: listing, loading and deleting them."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from gomoku_tui.core.match import POINTS_PER_WIN, Match
from gomoku_tui.core.rules import Rule
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.journal import Enrol, Journal
from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem
from gomoku_tui.storage.records import decode_match
from gomoku_tui.storage.studies import Studies

_COLUMNS = "id, played, name0, name1, rule, size, wins0, wins1, draws, winner, fixed"
_RESUMABLE = "winner IS NULL AND NOT fixed"
_BY_ORIGIN = "SELECT id, writer FROM matches WHERE origin = ?"
_SET_ORIGIN = "UPDATE matches SET origin = ? WHERE id = ?"
_SEARCHED = """fold(name0 || ' ' || name1 || ' ' || rule_name(rule) || ' '
    || date(played / 1000, 'unixepoch', 'localtime'))"""


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the history."""

    id: int
    played: int  # Unix milliseconds.
    names: tuple[str, str]
    rule: Rule
    size: int
    scores: tuple[int, int]
    draws: int
    winner: int | None
    resumable: bool

    @property
    def date(self) -> datetime:
        return datetime.fromtimestamp(self.played // 1000).astimezone()


class Tally(NamedTuple):
    """A player's rounds."""

    wins: int = 0
    losses: int = 0
    draws: int = 0


class Import(NamedTuple):
    match: Match
    origin: str
    sgf: str


class History:
    """All of a database's matches."""

    def __init__(self, database: Database, today: Callable[[], float] = time.time) -> None:
        self.database = database
        self.today = today
        self.studies = Studies(database, "")

    def entries(
        self,
        limit: int,
        *,
        after: Entry | None = None,
        containing: str = "",
        rule_name: Callable[[Rule], str] = str,
    ) -> list[Entry]:
        """The latest matches whose names, rule or date hold every word of `containing`."""
        words = containing.casefold().split()
        conditions = ["1", *[f"instr({_SEARCHED}, ?)"] * len(words)]
        values: list[object] = list(words)
        if after:
            conditions.append("(played, id) < (?, ?)")
            values += [after.played, after.id]
        rule_names = {rule.value: f"{rule} {rule_name(rule)}" for rule in Rule}

        def select(connection: sqlite3.Connection) -> list[Entry]:
            # SQLite's own lower() and LIKE know only ASCII.
            connection.create_function("fold", 1, str.casefold, deterministic=True)
            connection.create_function("rule_name", 1, rule_names.get, deterministic=True)
            return self._select(connection, " AND ".join(conditions), values, limit)

        return self.database.read(select)

    def latest_unfinished(self) -> Entry | None:
        found = self.database.read(lambda connection: self._select(connection, _RESUMABLE, [], 1))
        return found[0] if found else None

    def tally(self, name: str) -> Tally:
        query = "SELECT wins, losses, draws FROM players WHERE name = ?"
        row = self.database.read(lambda connection: connection.execute(query, (name,)).fetchone())
        return Tally(*row or ())

    def load(self, match_id: int) -> Match:
        return self._load(match_id)[0]

    def delete(self, match_id: int) -> None:
        query = "DELETE FROM matches WHERE id = ?"
        self.database.write(lambda connection: connection.execute(query, (match_id,)))

    def new_journal(self) -> Journal:
        return Journal(self.database, self.today, self._enrol)

    def save_remote_match(self, match: Match, origin: str) -> None:
        """Store a match that is played elsewhere, or bring the stored copy up to date."""

        def write(connection: sqlite3.Connection) -> None:
            known = connection.execute(_BY_ORIGIN, (origin,)).fetchone() or ()
            match_id = Journal(self.database, self.today, self._enrol, *known).write(
                connection, match
            )
            connection.execute(_SET_ORIGIN, (origin, match_id))

        self.database.write(write)

    def add_imports(self, imports: list[Import]) -> int:
        """Returns how many were new."""

        def write(connection: sqlite3.Connection) -> int:
            added = 0
            for match, origin, sgf in imports:
                if not connection.execute(_BY_ORIGIN, (origin,)).fetchone():
                    match_id = self.new_journal().write(connection, match)
                    connection.execute(_SET_ORIGIN, (origin, match_id))
                    connection.execute("INSERT INTO notes VALUES (?, '', 0, ?)", (match_id, sgf))
                    added += 1
            return added

        return self.database.write(write)

    def take_over(self, match_id: int, enrol: Enrol | None = None) -> tuple[Match, Journal]:
        """Load a match to go on with it. Whoever was writing it no longer can."""
        writer = self._load(match_id)[1]
        journal = Journal(self.database, self.today, enrol or self._enrol, match_id, writer)
        journal.claim()
        # Read after the claim, so that a move the last writer made just before it is here.
        return self.load(match_id), journal

    def _enrol(self, connection: sqlite3.Connection, match_id: int) -> None:
        pass

    def _within(self) -> tuple[str, list[object]]:
        """The condition that a match belongs to this history, and its values."""
        return "1", []

    def _load(self, match_id: int) -> tuple[Match, str]:
        def select(connection: sqlite3.Connection) -> tuple[Match, str]:
            within, values = self._within()
            query = f"SELECT record, writer FROM matches WHERE {within} AND id = ?"
            if not (row := connection.execute(query, [*values, match_id]).fetchone()):
                raise ValueError("it has been deleted")
            query = "SELECT record FROM rounds WHERE match = ? ORDER BY number"
            rounds = [record for (record,) in connection.execute(query, (match_id,))]
            return decode_match(row[0], rounds), row[1]

        try:
            return self.database.read(select)
        except (ValueError, msgspec.MsgspecError) as error:
            problem = StorageProblem(ProblemKind.MATCH_UNREADABLE, self.database.path, str(error))
            raise StorageError(problem) from error

    def _select(
        self, connection: sqlite3.Connection, condition: str, values: list[object], limit: int
    ) -> list[Entry]:
        within, first_values = self._within()
        query = f"""SELECT {_COLUMNS} FROM matches WHERE {within} AND {condition}
            ORDER BY played DESC, id DESC LIMIT ?"""
        return [_entry(row) for row in connection.execute(query, [*first_values, *values, limit])]


def _entry(row: tuple[Any, ...]) -> Entry:
    match_id, played, name0, name1, rule, size, wins0, wins1, draws, winner, fixed = row
    scores = (wins0 * POINTS_PER_WIN, wins1 * POINTS_PER_WIN)
    names, resumable = (name0, name1), winner is None and not fixed
    try:
        return Entry(match_id, played, names, Rule(rule), size, scores, draws, winner, resumable)
    except ValueError as error:
        raise sqlite3.DataError(f"match {match_id}: {error}") from error
