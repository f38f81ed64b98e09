"""The stored matches: listing, loading, adding and deleting them."""

import sqlite3
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Final, NamedTuple

import msgspec

from gomoku_tui.core.match import POINTS_PER_WIN, Match, MatchEnd
from gomoku_tui.core.rules import Rule
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.explorer import Explorer
from gomoku_tui.storage.imports import Import, ImportResult, add_import
from gomoku_tui.storage.journal import InsertHook, Journal, StoredMatch, round_records
from gomoku_tui.storage.learning import Learning
from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem
from gomoku_tui.storage.records import decode_match
from gomoku_tui.storage.schema import LOCAL_USER
from gomoku_tui.storage.search import PageEnd, Scope, Search
from gomoku_tui.storage.studies import Studies
from gomoku_tui.storage.write_queue import Write

OnStored = Callable[[int], None]  # Takes the match's id. It is called on the event loop.

_ALL_MATCHES: Final = "(SELECT match AS id, played, rule, folded_names, resumable FROM listings)"
_SELECT_ENTRY: Final = """
    SELECT played, name0, name1, rule, size, wins0, wins1, draws, winner, end_reason, resumable
    FROM matches JOIN (SELECT match AS id, resumable FROM listings) USING (id) WHERE id = ?
"""


@dataclass(frozen=True, slots=True)
class Entry:
    """A line of the history."""

    id: int
    played: int  # Unix milliseconds.
    names: tuple[str, str]  # The second is empty for a free seat.
    rule: Rule
    size: int
    scores: tuple[int, int]
    draws: int
    winner: int | None
    end: MatchEnd | None  # None if the match has no outcome, or its server has not sent one.
    resumable: bool

    @property
    def date(self) -> datetime:
        return datetime.fromtimestamp(self.played // 1000).astimezone()


class Tally(NamedTuple):
    """A player's rounds."""

    wins: int = 0
    losses: int = 0
    draws: int = 0


class History:
    """All of a database's matches.

    Its methods block, and may raise `StorageError`. An event loop runs them on `thread`.
    """

    def __init__(self, database: Database, unix_time: Callable[[], float] = time.time) -> None:
        self.database = database
        self.thread = database.thread
        self.unix_time = unix_time
        self.studies = Studies(database, LOCAL_USER)
        self.learning = Learning(database, LOCAL_USER)
        self.explorer = Explorer(database)
        self._scope = Scope(_ALL_MATCHES)

    def entries(
        self,
        limit: int,
        *,
        after: Entry | PageEnd | None = None,
        containing: str = "",
        rule_name: Callable[[Rule], str] = str,
    ) -> list[Entry]:
        """The latest matches whose names, rule or date hold every word of `containing`."""
        page_end = PageEnd(after.played, after.id) if after else None
        search = Search(self._scope, containing, rule_name, page_end)

        def select(connection: sqlite3.Connection) -> list[Entry]:
            match_ids = search.match_ids(connection, limit)
            return [_read_entry(connection, match_id) for match_id in match_ids]

        return self.database.read(select)

    def latest_unfinished(self) -> Entry | None:
        query = f"""SELECT id FROM {self._scope.subquery} WHERE resumable
            ORDER BY played DESC, id DESC LIMIT 1"""

        def select(connection: sqlite3.Connection) -> Entry | None:
            row = connection.execute(query, self._scope.values).fetchone()
            return _read_entry(connection, row[0]) if row else None

        return self.database.read(select)

    def tally(self, name: str) -> Tally:
        query = "SELECT wins, losses, draws FROM players WHERE name = ?"
        row = self.database.fetch_one(query, name)
        return Tally(*row) if row else Tally()

    def latest_played(self, limit: int) -> list[int]:
        """The ids of the latest matches that are not imported."""
        query = f"""SELECT id FROM {self._scope.subquery} AS listed JOIN matches USING (id)
            WHERE json_valid(record) AND NOT json_extract(record, '$.imported')
            ORDER BY listed.played DESC, id DESC LIMIT ?"""
        return [row[0] for row in self.database.fetch_all(query, *self._scope.values, limit)]

    def tallies_by_level(self) -> dict[float, Tally]:
        """A person's rounds against each level of our own engine."""
        query = f"""SELECT json_extract(record, '$.computers[1].level') AS level,
                sum(wins0), sum(wins1), sum(draws)
            FROM {self._scope.subquery} JOIN matches USING (id)
            WHERE json_valid(record) AND json_extract(record, '$.computers[0]') IS NULL
                AND json_extract(record, '$.computers[1].command') = ''
                AND wins0 + wins1 + draws > 0
            GROUP BY level ORDER BY level"""
        rows = self.database.fetch_all(query, *self._scope.values)
        return {level: Tally(*rounds) for level, *rounds in rows}

    def load(self, match_id: int) -> Match:
        match, _writer = self._load_with_writer(match_id)
        return match

    def delete(self, match_id: int) -> None:
        self.database.execute("DELETE FROM matches WHERE id = ?", match_id)

    def new_journal(self) -> Journal:
        return self._journal()

    def take_over(
        self, match_id: int, on_insert: InsertHook | None = None
    ) -> tuple[Match, Journal]:
        """Load a match to continue it. Its previous journal can no longer write to it."""
        _match, writer = self._load_with_writer(match_id)
        journal = self._journal(StoredMatch(match_id, writer), on_insert)
        journal.claim()
        # Loaded again after the claim, to include a move that the previous writer has just made.
        return self.load(match_id), journal

    def save_remote_match(self, match: Match, origin: str, on_stored: OnStored) -> None:
        """Store or update the copy of a match at a server's table. It returns at once."""
        match_id = 0

        def save(connection: sqlite3.Connection) -> None:
            nonlocal match_id
            journal = self._journal(_find_by_origin(connection, origin))
            match_id = journal.write(connection, match, origin)

        def report(problem: StorageProblem | None) -> None:
            if not problem:
                on_stored(match_id)

        self.database.writes.put(Write(save, report))

    def add_imports(self, imports: list[Import]) -> Counter[ImportResult]:
        def add(connection: sqlite3.Connection) -> Counter[ImportResult]:
            return Counter(add_import(connection, self._journal(), each) for each in imports)

        return self.database.write(add)

    def _journal(
        self, stored: StoredMatch | None = None, on_insert: InsertHook | None = None
    ) -> Journal:
        return Journal(self.database, self.unix_time, on_insert or self._on_insert, stored)

    def _on_insert(self, connection: sqlite3.Connection, match_id: int) -> None:
        """A visitor's history records its owner here."""

    def _load_with_writer(self, match_id: int) -> tuple[Match, str]:
        match_query = f"""SELECT record, writer FROM matches
            JOIN {self._scope.subquery} USING (id) WHERE id = ?"""

        def select(connection: sqlite3.Connection) -> tuple[Match, str]:
            row = connection.execute(match_query, (*self._scope.values, match_id)).fetchone()
            if not row:
                raise ValueError("it has been deleted")
            record, writer = row
            return decode_match(record, round_records(connection, match_id)), writer

        try:
            return self.database.read(select)
        except (ValueError, msgspec.MsgspecError) as error:
            problem = StorageProblem(ProblemKind.MATCH_UNREADABLE, self.database.path, str(error))
            raise StorageError(problem) from error


def _find_by_origin(connection: sqlite3.Connection, origin: str) -> StoredMatch | None:
    query = "SELECT id, writer FROM matches WHERE origin = ?"
    row = connection.execute(query, (origin,)).fetchone()
    return StoredMatch(*row) if row else None


def _read_entry(connection: sqlite3.Connection, match_id: int) -> Entry:
    row = connection.execute(_SELECT_ENTRY, (match_id,)).fetchone()
    if not row:
        raise sqlite3.DataError(f"match {match_id} is listed but not stored")
    played, name0, name1, rule, size, wins0, wins1, draws, winner, end_reason, resumable = row
    try:
        return Entry(
            id=match_id,
            played=played,
            names=(name0, name1),
            rule=Rule(rule),
            size=size,
            scores=(wins0 * POINTS_PER_WIN, wins1 * POINTS_PER_WIN),
            draws=draws,
            winner=winner,
            end=MatchEnd(end_reason) if end_reason else None,
            resumable=bool(resumable),
        )
    except ValueError as error:
        raise sqlite3.DataError(f"match {match_id}: {error}") from error
