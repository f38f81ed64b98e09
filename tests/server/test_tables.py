import json
import re
from pathlib import Path
from random import Random

import pytest

from gomoku_tui.core.actions import Change
from gomoku_tui.core.refusal import Reason
from gomoku_tui.protocol import wire
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.visitors import VisitorHistory, VisitorSettings
from tests.helpers import BLACK_WINS, until
from tests.local_server import alternate


def test_nothing_happens_before_the_second_player(local_server):
    ann = local_server.bot("ann")
    ann.ask("create")
    assert re.fullmatch("[A-Z0-9]{6}", ann.table["code"])
    assert (ann.table["presence"], ann.match["names"]) == (["here", "vacant"], ["ann", None])
    assert ann.place("h8") == "not_started"


@pytest.mark.parametrize("command", ["pause", "resume", "restart_round", "restart_match"])
def test_no_pause_or_restart_against_a_person(local_server, command):
    assert local_server.pair(clock_ms=60_000)[0].do(command) == "not_against_a_person"


def test_a_watcher_sees_all_and_does_nothing(local_server):
    ann, bob = local_server.pair()
    cy = local_server.bot("cy")
    assert cy.ask("join", code=ann.table["code"]) == "table_full"
    cy.ask("watch", code=ann.table["code"])
    alternate(ann, bob, "h8")
    assert (cy.match, cy.table["seat"], ann.table["watchers"]) == (ann.match, None, 1)
    assert {cy.place("h9"), cy.do("resign"), cy.do("next_round"), cy.ask("say", text="i9")} == {
        "watching"
    }
    cy.ask("leave")
    assert bob.place("h9") == "ok"


def test_requests_lapse_and_cannot_be_spammed(local_server):
    ann, bob = local_server.pair()
    for moves in ("a1 a3", "c1 c3", "e1 e3"):
        assert bob.do("offer_draw") == "ok"
        offer = bob.match["offer"]["id"]
        assert bob.ask("answer", offer=offer, accept=True) == "stale"
        alternate(ann, bob, moves)
        assert ann.ask("answer", offer=offer, accept=True) == "stale"
    assert bob.do("offer_draw") == "asked_too_often"
    assert (ann.do("undo"), bob.answer(False), ann.do("undo")) == ("ok", "ok", "asked_too_often")


def test_an_absent_player_comes_back_or_loses_the_round(local_server, fake_time):
    ann, bob = local_server.pair()
    bob.client_session.end()
    fake_time.advance(59_000)
    assert (ann.table["presence"][1], ann.do("claim")) == ("away", "not_away")
    bob = local_server.bot("bob")
    bob.ask("join", code=bob.last("welcome")["table"])
    fake_time.advance(5000)
    assert (bob.table["seat"], ann.do("claim")) == (1, "not_away")
    bob.client_session.end()
    fake_time.advance(60_000)
    assert (ann.table["presence"][1], ann.do("claim")) == ("overdue", "ok")
    assert ann.match["scores"] == [10, 0]


def test_leaving_resigns_and_frees_both(local_server):
    ann, bob = local_server.pair()
    alternate(ann, bob, "h8")
    assert ann.ask("create") == "already_seated"
    ann.ask("leave")
    assert (bob.table["presence"][0], bob.match["scores"]) == ("left", [0, 10])
    assert (bob.do("next_round"), bob.ask("create"), ann.ask("create")) == (
        "no_such_table",
        "ok",
        "ok",
    )


def test_a_restart_brings_back_every_table_and_charges_no_time(local_server, fake_time):
    ann, bob = local_server.pair(clock_ms=60_000)
    alternate(ann, bob, "h8 h9")
    (cy := local_server.bot("cy")).ask("create")
    local_server.restart()
    fake_time.advance(600_000)
    assert local_server.bot("di").ask("join", code=cy.table["code"]) == "ok"
    code, ann, bob = ann.table["code"], local_server.bot("ann"), local_server.bot("bob")
    ann.ask("join", code=code)
    fake_time.advance(30_000)
    assert (ann.place("i9"), ann.do("claim")) == ("paused", "not_away")
    bob.ask("join", code=code)
    assert ann.place("i9") == "ok"
    assert bob.match["rounds"][0]["steps"] == ["h8", "h9", "i9"]
    assert bob.match["rounds"][0]["clocks_ms"] == [60_000, 60_000]


def test_abandoned_tables_are_cleared_and_their_games_kept(local_server, fake_time):
    ann, bob = local_server.pair()
    alternate(ann, bob, "h8")
    (cy := local_server.bot("cy")).ask("create")
    for bot in (ann, bob, cy):
        bot.client_session.end()
    fake_time.advance(3_500_000)
    assert len(local_server.registry.rooms) == 2
    fake_time.advance(200_000)
    local_server.restart()
    assert (local_server.registry.rooms, len(local_server.history.entries(9))) == ({}, 1)


def test_the_lobby_is_live_and_hides_private_tables(local_server, fake_time):
    (cy := local_server.bot("cy")).ask("browse")
    local_server.bot("di").ask("create")
    ann, _bob = local_server.pair(listed=True, size=9)
    fake_time.advance(500)
    [table] = cy.last("lobby")["tables"]
    assert (table["code"], table["names"]) == (ann.table["code"], ["ann", "bob"])
    assert (table["terms"]["size"], cy.last("lobby")["visitors"]) == (9, 4)


async def test_the_computer_plays_at_a_table(local_server):
    (ann := local_server.bot("ann")).ask("create", terms={"computer": 1, "first": 1})
    await until(lambda: ann.match["to_act"] == 0)
    assert ann.match["rounds"][0]["steps"] == ["h8"]
    assert local_server.bot("bob").ask("join", code=ann.table["code"]) == "table_full"


@pytest.mark.parametrize("name", ["ann", "ANN", "аnn", "a\u200bnn", "ａｎｎ", "ann#", "\x1bann"])
@pytest.mark.parametrize("key", ["another key", ""])
def test_nobody_passes_for_the_holder_of_a_name(local_server, name, key):
    local_server.bot("ann").client_session.end()
    assert re.search("#[0-9a-f]{4}$", local_server.bot(name, key).last("welcome")["name"])
    assert local_server.bot("ann").last("welcome")["name"] == "ann"


def test_a_guest_keeps_name_and_seat_by_the_rejoin_code_alone(local_server):
    (guest := local_server.bot("gus", "")).ask("create")
    guest.client_session.end()
    assert local_server.bot("gus", "").last("welcome")["table"] == ""
    assert local_server.bot("gus", "", "AAAAAAAAAA").last("bye")["reason"] == "unknown_guest"
    back = local_server.bot("gus", "", guest.last("welcome")["rejoin"].lower())
    assert back.last("welcome") == {**guest.last("welcome"), "table": guest.table["code"]}


def test_chat_is_plain_and_short(local_server):
    ann, bob = local_server.pair()
    ann.ask("say", text="\x1b]0;x\x07\x9b2J[b]hi\u202e\n" + "!" * 500)
    assert bob.last("chat")["text"] == "]0;x2J[b]hi ".ljust(200, "!")


def test_a_visitor_has_only_their_own_history_and_settings(local_server):
    ann, bob = local_server.pair(wins=1)
    alternate(ann, bob, BLACK_WINS)
    ann.ask("leave")
    own, other, stranger = (
        VisitorHistory(local_server.history, f"key of {n}") for n in ("ann", "bob", "cy")
    )
    [entry] = own.entries(9)
    assert (entry.resumable, own.tally("ann"), stranger.tally("ann")) == (
        False,
        (1, 0, 0),
        (0, 0, 0),
    )
    with pytest.raises(StorageError):
        stranger.load(entry.id)
    stranger.delete(entry.id)
    own.delete(entry.id)
    assert (stranger.entries(9), own.entries(9), other.entries(9)) == ([], [], [entry])
    VisitorSettings(local_server.history.database, "a").update(theme="paper")
    assert [VisitorSettings(local_server.history.database, v).current.theme for v in "ab"] == [
        "paper",
        "kaya",
    ]


def test_limits_on_tables_size_and_rate(local_server, fake_time):
    local_server.restart(max_tables=1, max_message_rate=20)
    ann, bob = local_server.pair()
    assert local_server.bot("cy").ask("create") == "too_many_tables"
    assert (bob.ask("say", text="x" * 5000), bob.hung_up) == ("message_too_long", True)
    assert [ann.ask("say", text="x") for _time in range(12)][-1] == "too_fast"
    fake_time.advance(1000)
    assert ann.place("h8") == "ok"
    ann.client_session.receive(b"{}\n" * 1000)
    assert (ann.last("bye")["reason"], ann.hung_up) == ("too_fast", True)


@pytest.mark.parametrize("seed", range(5))
async def test_random_messages_harm_no_other_table(local_server, fake_time, seed):
    random, (ann, bob) = Random(seed), local_server.pair()
    bots = [local_server.bot(name) for name in "wxyz"]
    commands = wire.Do.__annotations__["command"].__args__
    kinds = ["create", "join", "watch", "leave", "browse", "say", "answer", "choose", "hello"]
    for _message in range(1500):
        bot, codes = random.choice(bots), list(local_server.registry.rooms)
        fields = {
            "type": random.choice(kinds + ["place", "do"] * 8),
            "code": random.choice(codes),
            "terms": {"size": 5, "opening": random.choice(["free", "swap2"]), "move_ms": 2000},
            "move": f"{random.choice('abcdez')}{random.randint(0, 5)}",
            "turn": bot.table and bot.match["turn"],
            "offer": bot.table and bot.match["version"],
            "command": random.choice(commands),
            "accept": True,
            "choice": "white",
            "text": "\ud800",
            "version": 1,
        }
        if random.random() < 0.2:
            fields[random.choice(list(fields))] = random.choice([None, -1, 10**30, "", [], {}])
        line = json.dumps(fields).encode().replace(b"\\ud800", random.choice([b"\\ud800", b"x"]))
        junk = random.choice([random.randbytes(20), b"[" * 3000, line[:-9]])
        bot.client_session.receive((junk if random.random() < 0.1 else line) + b"\n")
        fake_time.advance(50)
    alternate(ann, bob, BLACK_WINS)
    assert ann.match["scores"] == [10, 0]
    assert any(bot.last("table") and bot.last("refused") for bot in bots)


def test_the_protocols_page_names_every_code():
    page = (Path(__file__).parents[2] / "docs/wire-protocol.md").read_text()
    kinds = [*wire.ClientMessage.__args__, *wire.ServerMessage.__args__]
    names = [each.name for each in (*Reason, *Change)] + [kind.__name__ for kind in kinds]
    assert [name for name in names if f"`{name.lower()}`" not in page] == [
        "MISSING_FEATURE",
        "OFFLINE",
    ]
