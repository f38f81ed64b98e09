"""A client is shown, and seated at, only tables whose features it has named."""

import pytest

from tests.helpers import setup

UNASSISTED = ["unassisted"]


@pytest.fixture
def code(local_server):
    """Of a listed, unassisted table at which Ann waits."""
    ann = local_server.bot("ann", features=UNASSISTED)
    assert ann.ask("create", terms={"unassisted": True}, listed=True) == "ok"
    return ann.table["code"]


def listed_codes(bot):
    return [table["code"] for table in bot.last("lobby")["tables"]]


def test_welcome_names_the_servers_features_and_unknown_ones_are_ignored(local_server):
    bot = local_server.bot("ann", features=["later"])
    assert bot.last("welcome")["features"] == [
        "clock_sync",
        "club",
        "history",
        "renju_openings",
        "slow_games",
        *UNASSISTED,
    ]


def test_each_client_is_listed_only_what_it_can_read(local_server, fake_time, code):
    old = local_server.bot("old")
    new = local_server.bot("new", features=UNASSISTED)
    old.ask("browse")
    new.ask("browse")
    assert listed_codes(old) == []
    assert listed_codes(new) == [code]

    bob = local_server.bot("bob")
    bob.ask("create", listed=True)
    fake_time.advance(500)
    assert listed_codes(old) == [bob.table["code"]]
    assert listed_codes(new) == [code, bob.table["code"]]


@pytest.mark.parametrize("request_type", ["join", "watch", "create"])
def test_a_client_without_the_feature_gets_a_refusal_of_1_0(local_server, code, request_type):
    old = local_server.bot("old")
    assert old.ask(request_type, code=code, terms={"unassisted": True}) == "bad_request"
    assert old.last("refused")["features"] == UNASSISTED
    assert old.table is None
    assert local_server.registry.find(code).waiting


def test_a_player_who_returns_with_an_older_client_is_not_led_to_the_table(local_server, code):
    local_server.restart()
    old = local_server.bot("ann")
    assert old.last("welcome")["table"] == ""
    assert old.ask("join", code=code) == "bad_request"
    assert local_server.bot("ann", features=UNASSISTED).last("welcome")["table"] == code


def test_an_unassisted_table_refuses_an_undo(local_server):
    ann, _bob = local_server.pair(features=UNASSISTED, unassisted=True)
    ann.place("h8")
    assert ann.do("undo") == "unassisted"


async def test_our_client_plays_unassisted(local_server):
    ann_lobby = await local_server.lobby("Ann")
    bob_lobby = await local_server.lobby("Bob")
    ann = await ann_lobby.create(setup(assisted=False), listed=False)
    bob = await bob_lobby.join(ann.room.code)
    assert not bob.latest.match.setup.policy.undo


def test_a_championship_opening_is_played_by_its_messages_and_survives_a_restart(local_server):
    features = ["renju_openings"]
    ann, bob = local_server.pair(features=features, rule="renju", opening="yamaguchi")
    code = ann.table["code"]
    assert local_server.bot("old").ask("watch", code=code) == "bad_request"

    def step(bot, kind, **fields):
        return bot.ask(kind, turn=bot.table["match"]["turn"], **fields)

    for move in ("h8", "h9", "h7"):
        assert step(ann, "place", move=move) == "ok"
    assert step(bob, "declare", count=2) == "not_your_turn"
    assert step(ann, "declare", count=2) == "ok"
    assert step(bob, "choose", choice="white") == "ok"
    assert step(bob, "place", move="h6") == "ok"
    assert step(ann, "propose", points=["g8", "i7"]) == "same_shape"
    assert ann.last("refused")["stones"] == ["g8"]
    assert step(ann, "propose", points=["g8", "g9"]) == "ok"
    assert step(bob, "pick", point="a1") == "not_proposed"
    assert step(bob, "pick", point="g9") == "ok"
    local_server.restart()
    ann = local_server.bot("ann", features=features)
    ann.ask("join", code=code)
    steps = ann.table["match"]["rounds"][0]["steps"]
    assert " ".join(steps) == "h8 h9 h7 declare:2 white h6 propose:g8,g9 g9"
