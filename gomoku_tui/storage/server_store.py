"""What a server stores besides the matches: its tables, names and ratings."""

import asyncio
import sqlite3
from dataclasses import dataclass
from functools import partial
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.storage.history import History
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.name_holders import NameHolders
from gomoku_tui.storage.player_ratings import PlayerRatings
from gomoku_tui.storage.problems import StorageProblem
from gomoku_tui.storage.visitors import PublicHistory, VisitorHistory, add_owner, hand_over
from gomoku_tui.storage.write_queue import Write

_STORE_SECONDS: Final = 5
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
    tournament: str = ""  # Its code.
    round: int = 0  # Of the tournament.


class ServerStore:
    """Writes are queued, and never wait.

    A method that reads the database blocks, and may raise `StorageError`. It is for the server's
    start, or for the storage thread.
    """

    def __init__(self, history: History) -> None:
        self.history = history
        self.ratings = PlayerRatings(history.database, history.unix_time)
        self.names = NameHolders(history.database)
        self._database = history.database

    def journal(self, record: TableRecord) -> Journal:
        """Its first save stores the table too."""
        journal = Journal(self._database, self.history.unix_time, partial(_save_table, record))
        journal.on_save = partial(self.ratings.count_new_results, record.visitors)
        return journal

    def unix_ms(self) -> int:
        return round(self.history.unix_time() * 1000)

    async def is_all_stored(self) -> bool:
        """Waits for the writes so far. False if they have failed, or the disk does not answer."""
        result: asyncio.Future[bool] = asyncio.Future()

        def on_result(problem: StorageProblem | None) -> None:
            if not result.done():
                result.set_result(not problem)

        self._database.writes.put(Write(lambda connection: None, on_result))
        await asyncio.wait([result], timeout=_STORE_SECONDS)
        return result.done() and result.result()

    def history_of(self, visitor: str) -> History:
        return VisitorHistory(self.history, visitor)

    def history_seen_by(self, viewer: str, owner: str) -> History:
        return self.history_of(owner) if viewer == owner else PublicHistory(self.history, owner)

    def hand_over(self, giver: str, taker: str, takers_folded_name: str) -> None:
        """The giver's matches, progress and names."""
        self._database.writes.put(Write(partial(hand_over, giver, taker)))
        self.names.hand_over(giver, taker, takers_folded_name)

    def matches_of_visitor(self, visitor: str, after: int, limit: int) -> list[int]:
        query = "SELECT match FROM owners WHERE visitor = ? AND match > ? ORDER BY +match LIMIT ?"
        return [row[0] for row in self._database.fetch_all(query, visitor, after, limit)]

    def time_of(self, match_id: int) -> int:
        """Of its latest action, in Unix milliseconds."""
        return int(self._database.fetch_one("SELECT played FROM matches WHERE id = ?", match_id)[0])

    def matches_of_tournament(self, code: str, after: int, limit: int) -> dict[int, int]:
        """The round of each, by its id."""
        query = """SELECT match, round FROM tournament_games WHERE tournament = ? AND match > ?
            ORDER BY match LIMIT ?"""
        return dict(self._database.fetch_all(query, code, after, limit))

    def table_records(self) -> dict[int, TableRecord]:
        """Each open table, by the id of its match."""
        query = """SELECT match, code, listed, visitor0, visitor1, tournament, round
            FROM tables LEFT JOIN tournament_games USING (match)"""
        records = {}
        for row in self._database.fetch_all(query):
            match_id, code, listed, first, second, tournament, round = row
            records[match_id] = TableRecord(
                code, bool(listed), (first, second), tournament or "", round or 0
            )
        return records

    def take_over(self, match_id: int, record: TableRecord) -> tuple[Match, Journal]:
        match, journal = self.history.take_over(match_id, partial(_save_table, record))
        journal.on_save = partial(self.ratings.count_new_results, record.visitors)
        return match, journal

    def clear(self, code: str, *, keep_match: bool) -> None:
        """Delete a table."""
        # Deleting a match deletes its table by cascade.
        statement = "DELETE FROM tables WHERE code = ?" if keep_match else _DELETE_MATCH_AT_TABLE
        self._database.execute_soon(statement, code)

    def visitors_with_matches(self, id_prefix: str) -> set[str]:
        query = "SELECT DISTINCT visitor FROM owners WHERE visitor GLOB ?"
        return {visitor for (visitor,) in self._database.fetch_all(query, f"{id_prefix}*")}

    def names_at_tables(self, visitor: str) -> list[str]:
        """Those of both players in the visitor's latest matches at a table."""
        query = """SELECT name0, name1 FROM owners JOIN matches ON matches.id = match
            WHERE visitor = ? AND fixed ORDER BY owners.played DESC LIMIT 20"""
        return [name for names in self._database.fetch_all(query, visitor) for name in names]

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
    if record.tournament:
        statement = "REPLACE INTO tournament_games VALUES (?, ?, ?)"
        connection.execute(statement, (match_id, record.tournament, record.round))
    for visitor in record.visitors:
        if visitor:
            add_owner(connection, match_id, visitor)
