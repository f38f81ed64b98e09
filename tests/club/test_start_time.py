from datetime import datetime

import pytest

from gomoku_tui.club.start_time import parse_start

NOON = datetime(2026, 1, 1, 12)


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("+10", "2026-01-01 12:10"),
        (" 19:30 ", "2026-01-01 19:30"),
        ("１９：３０", "2026-01-01 19:30"),
        ("9:30", "2026-01-02 09:30"),
        ("2026-02-03 19:30", "2026-02-03 19:30"),
        ("2026-02-03T19:30+01:00", "2026-02-03 18:30"),
    ],
)
def test_a_start(text, moment):
    assert parse_start(text, NOON) == datetime.fromisoformat(moment).timestamp() * 1000


@pytest.mark.parametrize("text", ["soon", "25:00", "+", "+nan", "+1e99", "2026-13-01"])
def test_a_bad_start(text):
    with pytest.raises(ValueError):
        parse_start(text, NOON)
