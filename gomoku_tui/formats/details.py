"""When and where a game was played. It is kept as SGF's properties of the root."""

import re
from typing import Final, NamedTuple

from gomoku_tui.formats.sgf_writer import escape, unescape
from gomoku_tui.formats.tree import Game

_DATE: Final = re.compile(r"([12][0-9]{3})(?:[-./年]([01]?[0-9])(?:[-./月]([0-3]?[0-9]))?)?")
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
    found = _DATE.search(text)
    return "-".join(part.zfill(2) for part in found.groups() if part) if found else ""
