from datetime import datetime

import pytest

from gomoku_tui.ui.history.row import zone_name


@pytest.mark.parametrize(
    ("offset", "name"), [("+00:00", "UTC"), ("+08:00", "UTC+8"), ("-03:30", "UTC-3:30")]
)
def test_a_zone_is_named_by_its_offset(offset, name):
    assert zone_name(datetime.fromisoformat(f"2026-03-14T12:00{offset}")) == name
