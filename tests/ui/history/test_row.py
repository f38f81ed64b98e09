from datetime import datetime

import pytest

from gomoku_tui.core.match import MatchEnd
from gomoku_tui.core.rules import Rule
from gomoku_tui.storage.history import Entry
from gomoku_tui.ui.history.row import row_text, zone_name


@pytest.mark.parametrize(
    ("offset", "name"), [("+00:00", "UTC"), ("+08:00", "UTC+8"), ("-03:30", "UTC-3:30")]
)
def test_a_zone_is_named_by_its_offset(offset, name):
    assert zone_name(datetime.fromisoformat(f"2026-03-14T12:00{offset}")) == name


@pytest.mark.parametrize(
    ("end", "winner", "last_line"),
    [
        (MatchEnd.LEFT, 0, "Bob left the table"),
        (MatchEnd.ABSENCE, 1, "Ann stayed away"),
        (MatchEnd.NOT_READY, 0, "Bob was not ready in time"),
        (MatchEnd.ABANDONED, None, "Abandoned"),
        (MatchEnd.SCORE, 0, "Freestyle"),
    ],
)
def test_a_row_says_how_its_match_ended(end, winner, last_line):
    entry = Entry(1, 0, ("Ann", "Bob"), Rule.FREESTYLE, 15, (10, 0), 0, winner, end, False)
    assert row_text(entry).plain.endswith(last_line)
