import re

import pytest

from gomoku_tui.core.match import MatchEnd
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.visitors import VisitorHistory, VisitorSettings
from tests.helpers import BLACK_WINS
from tests.local_server import alternate


def test_a_table_has_a_code_and_tables_are_limited(local_server):
    local_server.restart(max_tables=1)
    ann, _bob = local_server.pair()
    assert re.fullmatch("[A-Z0-9]{6}", ann.table["code"])
    assert local_server.bot("cy").ask("create") == "too_many_tables"


def test_a_restart_brings_back_every_table_and_charges_no_time(local_server, fake_time):
    ann, bob = local_server.pair(clock_ms=60_000)
    code = ann.table["code"]
    alternate(ann, bob, "h8 h9")
    cy = local_server.bot("cy")
    cy.ask("create")

    local_server.restart()
    fake_time.advance(600_000)
    assert local_server.bot("di").ask("join", code=cy.table["code"]) == "ok"
    ann = local_server.bot("ann")
    ann.ask("join", code=code)
    fake_time.advance(30_000)
    assert ann.place("i9") == "paused"
    assert ann.do("claim") == "paused"

    bob = local_server.bot("bob")
    bob.ask("join", code=code)
    assert ann.place("i9") == "ok"
    assert bob.match["rounds"][0]["steps"] == ["h8", "h9", "i9"]
    assert bob.match["rounds"][0]["clocks_ms"] == [60_000, 60_000]


def test_stopping_the_server_abandons_no_match(local_server):
    ann, _bob = local_server.pair()
    ann.place("h8")
    local_server.registry.stop()
    local_server.restart()
    assert local_server.registry.find(ann.table["code"]).match.outcome is None


def test_empty_tables_are_closed_and_their_games_kept_as_abandoned(local_server, fake_time):
    ann, bob = local_server.pair()
    ann.place("h8")
    cy = local_server.bot("cy")
    cy.ask("create")
    for bot in (ann, bob, cy):
        bot.client_session.end()
    fake_time.advance(3_500_000)
    assert len(local_server.registry.rooms) == 2
    fake_time.advance(200_000)
    local_server.restart()
    assert local_server.registry.rooms == {}
    [entry] = local_server.history.entries(9)
    assert local_server.history.load(entry.id).outcome.reason is MatchEnd.ABANDONED


def test_the_lobby_is_live_and_hides_private_tables(local_server, fake_time):
    cy = local_server.bot("cy")
    cy.ask("browse")
    local_server.bot("di").ask("create")
    ann, _bob = local_server.pair(listed=True, size=9)
    fake_time.advance(500)
    lobby = cy.last("lobby")
    [table] = lobby["tables"]
    assert (table["code"], table["names"]) == (ann.table["code"], ["ann", "bob"])
    assert table["terms"]["size"] == 9
    assert lobby["visitors"] == 4


def test_a_visitor_has_only_their_own_history(local_server):
    ann, bob = local_server.pair(wins=1)
    alternate(ann, bob, BLACK_WINS)
    ann.ask("leave")
    anns_history = VisitorHistory(local_server.history, "key of ann")
    bobs_history = VisitorHistory(local_server.history, "key of bob")
    strangers_history = VisitorHistory(local_server.history, "key of cy")

    [entry] = anns_history.entries(9)
    assert not entry.resumable
    assert anns_history.tally("ann") == (1, 0, 0)
    assert strangers_history.tally("ann") == (0, 0, 0)
    assert strangers_history.entries(9) == []
    with pytest.raises(StorageError):
        strangers_history.load(entry.id)

    strangers_history.delete(entry.id)
    anns_history.delete(entry.id)
    assert anns_history.entries(9) == []
    assert bobs_history.entries(9) == [entry]


async def test_a_visitor_has_their_own_settings(local_server):
    database = local_server.history.database
    (await VisitorSettings.load(database, "ann")).update(theme="paper")
    assert (await VisitorSettings.load(database, "ann")).current.theme == "paper"
    assert (await VisitorSettings.load(database, "bob")).current.theme == "kaya"
