import logging
from typing import get_args

import pytest

from gomoku_tui.protocol.club_requests import AdminRequest
from tests.local_server import alternate
from tests.server.club.helpers import (
    CLUB,
    RATED,
    admin_of,
    fields_for,
    guest_of,
    link,
    members,
    ratings_by_name,
)


@pytest.mark.parametrize("request_type", get_args(AdminRequest))
async def test_only_an_admin_may(local_server, request_type):
    for bot in (*members(local_server, "ann"), guest_of(local_server)):
        kind = request_type.__struct_config__.tag
        assert await bot.request(kind, **fields_for(request_type, "ann")) == "not_an_admin"


async def test_a_ban_shuts_out_every_key_at_once_and_is_logged(local_server, caplog):
    caplog.set_level(logging.INFO)
    ann, bob = local_server.pair(features=CLUB)
    alternate(ann, bob, "h8 h9")
    laptop = await link(local_server, bob, "laptop")
    assert await admin_of(local_server).request("ban", name="bob") is None
    assert [bot.last("bye")["reason"] for bot in (bob, laptop)] == ["banned", "banned"]
    assert ann.match["winner"] == 0
    assert "Admin root (key of root): ban 'bob'" in caplog.text
    local_server.restart()
    assert local_server.bot("laptop").last("bye")["reason"] == "banned"
    root = admin_of(local_server)
    assert (await root.request("status"))["banned"] == ["bob"]
    await root.request("unban", name="bob")
    assert local_server.bot("laptop").last("welcome")["name"] == "bob"


async def test_a_mute_holds_in_every_chat(local_server):
    ann, _bob = local_server.pair(features=CLUB)
    root = admin_of(local_server)
    root.ask("browse")
    await ann.request("lobby_say", text="spam")
    await root.request("mute", name="ann")
    await local_server.advance(500)
    assert root.news("chat") == []
    assert (ann.ask("say", text="x"), await ann.request("lobby_say", text="x")) == ("muted",) * 2
    await root.request("unmute", name="ann")
    assert ann.ask("say", text="x") == "ok"


async def test_a_name_that_an_admin_has_set_stays(local_server):
    (ann,) = members(local_server, "ann")
    await admin_of(local_server).request("rename", name="ann", new_name="Anna")
    assert (await ann.request("whoami"))["name"] == "Anna"
    assert await ann.request("set_name", name="ann") == "name_fixed"


@pytest.mark.parametrize(
    ("kind", "fields", "ratings"),
    [
        ("close", {}, {}),
        ("adjudicate", {}, {"ann": 1500, "bob": 1500}),
        ("adjudicate", {"winner": "Bob"}, {"ann": 1338, "bob": 1662}),
    ],
)
async def test_a_table_is_closed_or_adjudicated(local_server, kind, fields, ratings):
    ann, bob = local_server.pair(features=CLUB, **RATED)
    alternate(ann, bob, "h8 h9")
    assert await admin_of(local_server).request(kind, code=ann.table["code"], **fields) is None
    assert local_server.registry.rooms == {}
    assert ann.match["outcome"]
    assert await ratings_by_name(ann) == ratings


async def test_the_message_of_the_day_survives_a_kill(local_server):
    await admin_of(local_server).request("motd", text="Club night\x07")
    local_server.restart()
    (guest := guest_of(local_server)).ask("browse")
    assert guest.news("motd") == "Club night"


async def test_a_renamed_player_can_be_named_the_winner(local_server):
    ann, _bob = local_server.pair(features=CLUB)
    admin = admin_of(local_server)
    await admin.request("rename", name="bob", new_name="Robert")
    assert await admin.request("adjudicate", code=ann.table["code"], winner="robert") is None
    assert ann.match["winner"] == 1


async def test_open_tables_show_a_new_name_also_after_a_restart(local_server):
    ann, bob = local_server.pair(listed=True, features=CLUB)
    challenge = await ann.request("challenge", name="bob", terms={"days": 3})
    await bob.request("accept", code=challenge["code"])
    await admin_of(local_server).request("rename", name="bob", new_name="Rob")
    assert ann.match["names"] == ["ann", "Rob"]
    local_server.restart()
    (ann,) = members(local_server, "ann")
    ann.ask("join", code=ann.last("welcome")["table"])
    (root := admin_of(local_server)).ask("browse")
    assert ann.match["names"] == root.last("lobby")["tables"][0]["names"] == ["ann", "Rob"]
    assert (await ann.request("agenda"))["slow_games"][0]["opponent"] == "Rob"
    assert [table["names"][1] for table in (await root.request("status"))["tables"]] == ["Rob"] * 2
    await root.request("adjudicate", code=ann.table["code"], winner="rob")
    assert ann.match["winner"] == 1


async def test_a_waiting_table_starts_under_its_players_new_name(local_server):
    ann, bob = members(local_server, "ann bob")
    ann.ask("create")
    await ann.request("set_name", name="Anna")
    bob.ask("join", code=ann.table["code"])
    assert bob.match["names"] == ["Anna", "bob"]
