"""Finds the matches whose names, rule or date contain every word of a filter.

SQLite's own `lower` and `LIKE` know only ASCII, and a Python function or a local date costs too
much for each row. So names are stored case-folded, and each word is compared with the rules and
the dates here, before the query. SQLite then only scans one index.
"""

import re
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import Final, NamedTuple

from gomoku_tui.core.rules import Rule

_DATE_PART: Final = re.compile(r"[0-9-]{1,10}")
_ONE_DAY: Final = timedelta(days=1)


class Scope(NamedTuple):
    """The matches of one history, as a subquery and its values.

    Its columns are `id`, `played`, `rule`, `folded_names` and `resumable`.
    """

    subquery: str
    values: tuple[str, ...] = ()


class PageEnd(NamedTuple):
    """The last match of the page before."""

    played: int
    id: int


class _Period(NamedTuple):
    """Days on which the same words are missing from the date. The times are Unix milliseconds."""

    first: int
    last: int
    missing_words: list[str]


@dataclass(frozen=True, slots=True)
class Search:
    scope: Scope
    text: str
    rule_name: Callable[[Rule], str]  # The translated name. The stored one is searched too.
    after: PageEnd | None

    def match_ids(self, connection: sqlite3.Connection, limit: int) -> list[int]:
        """Latest first."""
        query = f"""SELECT (SELECT min(played) FROM {self.scope.subquery}),
            (SELECT max(played) FROM {self.scope.subquery})"""
        first, last = connection.execute(query, self.scope.values * 2).fetchone()
        if first is None:
            return []
        if self.after:
            last = self.after.played
        match_ids: list[int] = []
        for period in _periods(self.text.casefold().split(), first, last):
            match_ids += self._match_ids_in(connection, period, limit - len(match_ids))
            if len(match_ids) == limit:
                break
        return match_ids

    def _match_ids_in(
        self, connection: sqlite3.Connection, period: _Period, limit: int
    ) -> list[int]:
        conditions = ["played BETWEEN ? AND ?"]
        values: list[object] = [*self.scope.values, period.first, period.last]
        # The word that is being typed goes first, as it is the likeliest to reject a row.
        for word in reversed(period.missing_words):
            rules = self._rules_containing(word)
            either = ["rule = ?" for _rule in rules] + ["instr(folded_names, ?)"]
            conditions.append(f"({' OR '.join(either)})")
            values += [*rules, word]
        if self.after:
            conditions.append("NOT (played = ? AND id >= ?)")
            values += [self.after.played, self.after.id]
        query = f"""SELECT id FROM {self.scope.subquery} WHERE {" AND ".join(conditions)}
            ORDER BY played DESC, id DESC LIMIT ?"""
        return [match_id for (match_id,) in connection.execute(query, [*values, limit])]

    def _rules_containing(self, word: str) -> list[Rule]:
        return [rule for rule in Rule if word in f"{rule} {self.rule_name(rule)}".casefold()]


def fold_names(first: str, second: str) -> str:
    """The value of the column `folded_names`."""
    return f"{first} {second}".casefold()


def _periods(words: list[str], first: int, last: int) -> Iterator[_Period]:
    """Split the time from `first` to `last` into periods, latest first."""
    if not any(_DATE_PART.fullmatch(word) for word in words):
        yield _Period(first, last, words)
        return

    def missing_words(day: date) -> list[str]:
        text = day.isoformat()
        return [word for word in words if word not in text]

    first_day = _local_day(first)
    for missing, days in groupby(_days_back(_local_day(last), first_day), missing_words):
        earliest_day = min(days)
        start = first if earliest_day == first_day else _local_midnight(earliest_day)
        yield _Period(start, last, missing)
        last = start - 1


def _days_back(last: date, first: date) -> Iterator[date]:
    day = last
    while day >= first:
        yield day
        day -= _ONE_DAY


def _local_day(milliseconds: int) -> date:
    return datetime.fromtimestamp(milliseconds // 1000).astimezone().date()


def _local_midnight(day: date) -> int:
    return int(datetime.combine(day, time.min).timestamp()) * 1000
