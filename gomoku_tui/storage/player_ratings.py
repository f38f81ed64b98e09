"""The ratings of a server's accounts."""

import sqlite3
from collections.abc import Callable
from typing import Final, NamedTuple

from gomoku_tui.club.ratings import Rating, rated_scores
from gomoku_tui.core.match import Match
from gomoku_tui.core.rules import Rule
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import Tally

_SELECT: Final = """
    SELECT account, rule, rating, deviation, volatility, change, played, wins, losses, draws
    FROM player_ratings
"""
_ADD_GAME: Final = """
    INSERT INTO player_ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (account, rule) DO UPDATE SET
        rating = excluded.rating, deviation = excluded.deviation, volatility = excluded.volatility,
        change = excluded.change, played = excluded.played,
        wins = wins + excluded.wins, losses = losses + excluded.losses,
        draws = draws + excluded.draws
"""


class PlayerRating(NamedTuple):
    account: str
    rule: Rule
    rating: Rating
    change: float
    tally: Tally


class PlayerRatings:
    """Its methods block, and may raise `StorageError`."""

    def __init__(self, database: Database, unix_time: Callable[[], float]) -> None:
        self._database = database
        self._unix_time = unix_time

    def best(self, rule: Rule | None, offset: int, limit: int) -> list[PlayerRating]:
        clause = "WHERE ? IS NULL OR rule = ? ORDER BY rating DESC LIMIT ? OFFSET ?"
        return self._database.read(
            lambda connection: self._select(connection, clause, rule, rule, limit, offset)
        )

    def of(self, account: str) -> list[PlayerRating]:
        return self._database.read(
            lambda connection: self._select(connection, "WHERE account = ?", account)
        )

    def count_new_results(
        self, accounts: tuple[str, str], connection: sqlite3.Connection, match_id: int, match: Match
    ) -> None:
        """With the accounts bound, this is a journal's `SaveHook`."""
        statement = "INSERT OR IGNORE INTO rated_rounds VALUES (?, ?)"
        for number, score in rated_scores(match).items():
            is_new = connection.execute(statement, (match_id, number)).rowcount
            if is_new:
                self._count(connection, accounts, match.setup.rule, (score, 1 - score))

    def _count(
        self,
        connection: sqlite3.Connection,
        accounts: tuple[str, str],
        rule: Rule,
        scores: tuple[float, float],
    ) -> None:
        before = [self._current(connection, account, rule) for account in accounts]
        for seat, score in enumerate(scores):
            rating = before[seat].after([(before[1 - seat], score)])
            change = rating.value - before[seat].value
            tally = Tally(wins=score == 1, losses=score == 0, draws=score == 0.5)
            connection.execute(
                _ADD_GAME, (accounts[seat], rule, *rating, change, self._now(), *tally)
            )

    def _current(self, connection: sqlite3.Connection, account: str, rule: Rule) -> Rating:
        rows = self._select(connection, "WHERE account = ? AND rule = ?", account, rule)
        return rows[0].rating if rows else Rating()

    def _select(
        self, connection: sqlite3.Connection, clause: str, *values: object
    ) -> list[PlayerRating]:
        ratings = []
        for row in connection.execute(f"{_SELECT} {clause}", values):
            account, rule, value, deviation, volatility, change, played, *tally = row
            rating = Rating(value, deviation, volatility).after_idle(self._now() - played)
            ratings.append(PlayerRating(account, Rule(rule), rating, change, Tally(*tally)))
        return ratings

    def _now(self) -> int:
        return round(self._unix_time() * 1000)
