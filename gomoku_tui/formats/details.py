"""When and where a game was played. It is kept as SGF's properties of the root."""

import calendar
import re
from typing import Final, NamedTuple

from gomoku_tui.core.text import plain_characters
from gomoku_tui.formats.sgf_writer import escape, unescape
from gomoku_tui.formats.tree import Game

_DATE: Final = re.compile(
    r"(?<![0-9])([12][0-9]{3})(?:[-./年] ?([0-9]{1,2})(?:[-./月] ?([0-9]{1,2}))?)?(?![0-9])"
)
_COMPACT_DATE: Final = re.compile(r"(?<![0-9])((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})(?![0-9])")
_MONTHS: Final = 12
_UNKNOWN: Final = ("", "?", "-")


class Details(NamedTuple):
    event: str = ""
    round: str = ""
    date: str = ""


_PROPERTIES: Final = Details("EV", "RO", "DT")


def details_of(game: Game) -> Details:
    properties = game.root.extra or {}
    event, round, date = (unescape(properties.get(name, [""])[0]).strip() for name in _PROPERTIES)
    return Details(event, round, iso_date(date))


def set_details(game: Game, details: Details) -> None:
    for name, value in zip(_PROPERTIES, details._replace(date=iso_date(details.date)), strict=True):
        if value.strip() not in _UNKNOWN:
            game.root.extra = {**(game.root.extra or {}), name: [escape(value.strip())]}


def iso_date(text: str) -> str:
    """Such as 2024, 2024-01 or 2024-01-02. Of a date that does not begin with it, only the year."""
    plain = plain_characters(text)
    found = _COMPACT_DATE.search(plain) or _DATE.search(plain)
    if not found:
        return ""
    year, month, day = (int(part or 0) for part in found.groups())
    if not 1 <= month <= _MONTHS:  # 0 stands for an unknown month or day.
        return str(year)
    _weekday, day_count = calendar.monthrange(year, month)
    if not 1 <= day <= day_count:
        return f"{year}-{month:02}"
    return f"{year}-{month:02}-{day:02}"
