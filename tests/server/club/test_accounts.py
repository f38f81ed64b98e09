import shutil
from pathlib import Path

import pytest

from tests.local_server import LocalServer
from tests.server.club.helpers import (
    CLUB,
    RATED,
    black_wins,
    guest_of,
    link,
    members,
    ratings_by_name,
)


async def test_a_key_keeps_its_name_until_it_is_changed(local_server):
    ann, _bob = members(local_server, "ann bob")
    again = local_server.bot("someone", key="key of ann", features=CLUB)
    assert await again.request("whoami") == {"name": "ann", "admin": False, "guest": False}
    assert await ann.request("set_name", name="B0B") == "name_taken"
    assert await ann.request("set_name", name="a\x1b[31m") == "bad_name"
    assert await ann.request("set_name", name="Anna") is None
    local_server.restart()
    assert local_server.bot("ann").last("welcome")["name"] == "Anna"


async def test_a_visitor_of_release_1_has_an_account_with_their_games(tmp_path, fake_time, pool):
    shutil.copy(Path(__file__).parents[2] / "data/games-v1.db", tmp_path / "server.db")
    server = LocalServer(tmp_path, fake_time, pool)
    profile = await server.bot("other", key="key a", features=CLUB).request("profile")
    await server.close()
    assert profile["name"] == "Gus"
    assert [game["match"] for game in profile["games"]] == [5]


async def test_a_linked_key_joins_the_account_and_brings_its_games(local_server):
    ann, bob = local_server.pair(features=CLUB, wins=1)
    black_wins(ann, bob)
    ann.ask("leave")
    (cy,) = members(local_server, "cy")
    await link(local_server, cy, "ann")
    assert ann.last("bye")["reason"] == "relinked"
    local_server.restart()
    (linked,) = members(local_server, "ann")
    assert (await linked.request("whoami"))["name"] == "cy"
    assert len((await linked.request("games"))["sgf"]) == 1
    assert await linked.request("keys") == [
        {"fingerprint": "key of cy", "in_use": False},
        {"fingerprint": "key of ann", "in_use": True},
    ]


async def test_a_link_code_works_once_and_not_for_long(local_server):
    ann, bob, cy = members(local_server, "ann bob cy")
    code = (await ann.request("link"))["code"]
    assert await ann.request("link", code=code) == "yourself"
    assert await bob.request("link", code=code) == "relinked"
    assert await cy.request("link", code=code) == "bad_link_code"
    code = (await ann.request("link"))["code"]
    local_server.time.advance(600_000)
    assert await cy.request("link", code=code) == "bad_link_code"


async def test_a_key_in_a_game_cannot_leave_its_account(local_server):
    ann, _bob = local_server.pair(features=CLUB)
    code = (await members(local_server, "cy")[0].request("link"))["code"]
    assert await ann.request("link", code=code) == "account_in_play"


async def test_a_removed_key_loses_its_connection_its_code_and_the_account(local_server):
    ann, eve = members(local_server, "ann eve")
    laptop = await link(local_server, ann, "laptop")
    code = (await laptop.request("link"))["code"]
    assert await eve.request("unlink", fingerprint="key of laptop") == "no_such_key"
    assert await ann.request("unlink", fingerprint="key of ann") == "key_in_use"
    assert await ann.request("unlink", fingerprint="key of laptop") is None
    assert laptop.last("bye")["reason"] == "key_removed"
    assert await eve.request("link", code=code) == "bad_link_code"
    assert local_server.bot("laptop").last("welcome")["name"] != "ann"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("keys", {}),
        ("link", {}),
        ("link", {"code": "A"}),
        ("unlink", {"fingerprint": "key of ann"}),
        ("set_name", {"name": "x"}),
        ("lobby_say", {"text": "x"}),
        ("block", {"name": "ann"}),
        ("unblock", {"name": "ann"}),
        ("challenge", {"name": "ann", "terms": {"rated": True, "clock_ms": 60_000}}),
        ("challenge", {"name": "ann", "terms": {"days": 1, "wins": 1}}),
        ("tournament_new", {}),
    ],
)
async def test_a_guest_is_refused_what_needs_an_account(local_server, kind, fields):
    members(local_server, "ann")
    assert await guest_of(local_server).request(kind, **fields) == "needs_account"


async def test_results_stay_with_a_person_who_is_renamed_or_links_their_key(local_server):
    ann, bob = local_server.pair(features=CLUB, wins=1)
    black_wins(ann, bob)
    ann.ask("leave")
    await ann.request("set_name", name="Anna")
    assert (await ann.request("profile"))["wins"] == 1
    linked = await link(local_server, members(local_server, "cy")[0], "ann")
    assert (await linked.request("profile"))["wins"] == 1


async def test_the_version_5_sample_has_its_club(tmp_path, fake_time, pool):
    shutil.copy(Path(__file__).parents[2] / "data/games-v5.db", tmp_path / "server.db")
    server = LocalServer(tmp_path, fake_time, pool)
    ann, linked, troll = members(server, "ann laptop troll")
    agenda = await linked.request("agenda")
    ratings = await ratings_by_name(ann)
    (summary,) = await ann.request("tournament_list")
    standings = await ann.request("tournament_standings", code=summary["code"])
    await server.close()
    assert (agenda["you"]["name"], agenda["blocked"]) == ("ann", ["troll"])
    assert [each["opponent"] for each in agenda["challenges"] + agenda["slow_games"]] == [
        "cy",
        "bob",
    ]
    assert ratings == {"ann": 1662, "bob": 1338}
    assert (summary["name"], summary["round"]) == ("Club night", 1)
    assert [(row["name"], row["points"]) for row in standings] == [("ann", 1), ("bob", 0)]
    assert troll.last("bye")["reason"] == "banned"


@pytest.mark.parametrize(
    ("owner", "ratings"), [("cy", {"cy": 1662, "bob": 1338}), ("bob", {"bob": 1338})]
)
async def test_a_last_key_brings_only_the_ratings_that_the_account_lacks(
    local_server, owner, ratings
):
    ann, bob = local_server.pair(features=CLUB, **RATED)
    black_wins(ann, bob)
    ann.ask("leave")
    linked = await link(local_server, members(local_server, owner)[0], "ann")
    assert await ratings_by_name(linked) == ratings
