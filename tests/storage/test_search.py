import time
from datetime import UTC, datetime
from random import Random

import pytest

from gomoku_tui import Rule
from gomoku_tui.storage.history import History
from gomoku_tui.storage.visitors import VisitorHistory
from tests.storage.helpers import ids, store

NAMES = ["Ann", "ÉMILE", "Straße", "张三", "100%", "a_b", "[x]*", "Guest 11", "2018-1", "Ren"]
WORDS = ["ann", "é", "SS", "三", "%", "_", "*", "[", "ren", "连珠", "a", "1", "11", "-", "-0"]
WORDS += ["2018", "2019", "2018-11", "11-04", "11-03", "02-16", "02-17", "2019-01-01", "1999"]
HALF_AN_HOUR = 1800


def chinese_rule_name(rule):
    return "连珠" if rule is Rule.RENJU else "五子棋"


@pytest.fixture
def set_time_zone(monkeypatch):
    def set_zone(zone):
        monkeypatch.setenv("TZ", zone)
        time.tzset()

    yield set_zone
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("", [3, 2, 1]),
        ("ÉMILE", [2]),
        ("renju ann", [1]),
        ("2026-01", [3, 2, 1]),
        ("2025", []),
        ("%", [3]),
        ("_", []),
        ("'; drop", [3]),
    ],
)
def test_the_filter_is_plain_text(history, text, found):
    store(history, "h8", rule=Rule.RENJU)
    store(history, "h8", names=("émile", "Ann"))
    store(history, "h8", names=("100%", "'; DROP TABLE x"))
    assert ids(history.entries(9, containing=text)) == found


def test_pages_miss_nothing_when_dates_are_equal(history):
    for _ in range(5):
        store(history, "h8")
    first_page = history.entries(2)
    second_page = history.entries(9, after=first_page[-1])
    assert ids(first_page + second_page) == [5, 4, 3, 2, 1]


def store_matches_around_midnights(database, random):
    """Near the new year, and near two days on which São Paulo's clocks changed at midnight."""
    days = [(2018, 11, 4), (2019, 1, 1), (2019, 2, 17)]
    for day in days:
        midnight = datetime(*day, tzinfo=UTC).timestamp()
        for half_hours in range(-14, 9):
            seconds = midnight + half_hours * HALF_AN_HOUR - random.choice([0, 0.001])
            history = VisitorHistory(History(database, lambda at=seconds: at), random.choice("ab"))
            names = tuple(random.sample(NAMES, 2))
            store(history, "h8", names=names, rule=random.choice(list(Rule)))


def every_page(history, text):
    found = []
    while True:
        after = found[-1] if found else None
        page = history.entries(7, after=after, containing=text, rule_name=chinese_rule_name)
        found += page
        if len(page) < 7:
            return found


def holds_every_word(entry, text):
    fields = [*entry.names, entry.rule, chinese_rule_name(entry.rule), f"{entry.date:%Y-%m-%d}"]
    line = " ".join(fields).casefold()
    return all(word in line for word in text.casefold().split())


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="The time zone cannot be set.")
@pytest.mark.parametrize("zone", ["UTC0", "IST-5:30", "BRT3BRST,M11.1.0/0,M2.3.0/0"])
def test_the_filter_agrees_with_reading_every_entry(history, set_time_zone, zone):
    set_time_zone(zone)
    random = Random(1)
    store_matches_around_midnights(history.database, random)
    texts = WORDS + [" ".join(random.sample(WORDS, 2)) for _ in range(60)]
    for searched in (history, VisitorHistory(history, "a")):
        entries = searched.entries(1000)
        assert len(entries) > 20
        for text in texts:
            expected = [entry for entry in entries if holds_every_word(entry, text)]
            assert every_page(searched, text) == expected, text
