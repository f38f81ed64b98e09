"""Which games the explorer and an export take, and that as conditions on `explorer_games`."""

import json
import re
import sqlite3
from dataclasses import dataclass
from datetime import date
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.named_openings import opening_called
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.text import plain_characters

# It jumps through the column's index from one value to the next.
_DISTINCT_VALUES: Final = """
    WITH RECURSIVE found (value) AS (
        SELECT min({column}) FROM explorer_games
        UNION ALL
        SELECT (SELECT min({column}) FROM explorer_games WHERE {column} > value)
        FROM found WHERE value IS NOT NULL)
    SELECT value FROM found WHERE value != ''
"""
_IN_LIST: Final = "IN (SELECT value FROM json_each(?))"
_AFTER_ANY_DATE: Final = "~"


@dataclass(frozen=True, slots=True)
class GameFilter:
    """An empty field takes every game."""

    player: str = ""  # A whole name, or else words that the name must hold.
    colour: Colour | None = None  # That player's.
    rule: Rule | None = None
    opening: str = ""  # An opening rule, or one of the 26 openings.
    event: str = ""  # As `player`.
    since: str = ""  # 2024, 2024-01 or 2024-01-02, as is `until`. Both are included.
    until: str = ""

    def __bool__(self) -> bool:
        return self != GameFilter()

    def conditions(self, connection: sqlite3.Connection) -> tuple[list[str], list[str]]:
        """And the values of their placeholders."""
        conditions: list[str] = []
        values: list[str] = []
        if self.player:
            columns = [self.colour] if self.colour else list(Colour)
            conditions.append(f"({' OR '.join(f'{name} {_IN_LIST}' for name in columns)})")
            values += [_fitting(connection, list(Colour), self.player)] * len(columns)
        if self.event:
            conditions.append(f"event {_IN_LIST}")
            values.append(_fitting(connection, ["event"], self.event))
        if self.rule:
            conditions.append("rule = ?")
            values.append(self.rule.value)
        if self.opening:
            named = opening_called(self.opening)
            conditions.append("named_opening = ?" if named else "opening = ?")
            values.append(named.code if named else self.opening.strip().lower())
        if self.since or self.until:
            # A game of which only the year is known counts for any part of that year.
            conditions.append("date != '' AND date >= substr(?, 1, length(date)) AND date < ?")
            values += [self.since, self.until + _AFTER_ANY_DATE]
        return conditions, values


def parse_date(text: str) -> str:
    """As `since` and `until` take it. Raises `ValueError`."""
    plain = plain_characters(text).strip()
    if not plain:
        return ""
    if not re.fullmatch(r"[0-9]{4}(?:[-./][0-9]{1,2}){0,2}", plain):
        raise ValueError(text)
    parts = re.split(r"[-./]", plain)
    date(*map(int, [*parts, "1", "1"][:3]))
    return "-".join(part.zfill(2) for part in parts)


def _fitting(connection: sqlite3.Connection, columns: list[str], text: str) -> str:
    """As JSON, the text if it is a value. Else the same in any case, or all that hold its words."""
    as_typed = " OR ".join(f"{column} = :text" for column in columns)
    query = f"SELECT 1 FROM explorer_games WHERE {as_typed}"
    if connection.execute(query, {"text": text}).fetchone():
        return json.dumps([text])
    queries = (_DISTINCT_VALUES.format(column=column) for column in columns)
    known = {value for query in queries for (value,) in connection.execute(query)}
    words = text.casefold().split()
    holding = [value for value in known if all(word in value.casefold() for word in words)]
    exact = [value for value in holding if value.casefold().split() == words]
    return json.dumps(exact or holding)
