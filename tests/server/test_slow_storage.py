"""A server whose disk stalls."""

import json

import pytest

from gomoku_tui.play.match_saver import MAX_WAIT_MS
from tests.local_server import alternate


@pytest.fixture
def disk(local_server):
    return local_server.history.thread


def send(bot, *requests):
    """Without waiting for the answers. Forgets the messages so far."""
    bot.messages.clear()
    lines = [json.dumps({"id": number, **each}) + "\n" for number, each in enumerate(requests, 1)]
    bot.client_session.receive("".join(lines).encode())


def kinds(bot):
    return [message["type"] for message in bot.messages if message["type"] != "clock"]


def stored_moves(local_server):
    [entry] = local_server.history.entries(9)
    return " ".join(map(str, local_server.history.load(entry.id).round.position.moves))


def test_nobody_sees_a_move_before_it_is_stored(local_server, disk):
    ann, bob = local_server.pair()
    code = ann.table["code"]
    watcher = local_server.bot("cy")
    disk.is_stalled = True
    bob.messages.clear()
    send(ann, {"type": "place", "move": "h8", "turn": ann.match["turn"]})
    send(watcher, {"type": "watch", "code": code})
    assert ann.messages == bob.messages == watcher.messages == []

    disk.recover()
    assert kinds(ann)[:2] == ["table", "ok"]
    assert bob.table["saved"] and watcher.table["saved"]
    assert stored_moves(local_server) == "h8"


def test_play_goes_on_unsaved_and_is_stored_with_no_further_move(local_server, disk, fake_time):
    ann, bob = local_server.pair()
    disk.is_stalled = True
    send(ann, {"type": "place", "move": "h8", "turn": ann.match["turn"]})
    fake_time.advance(MAX_WAIT_MS)
    alternate(bob, ann, "h9 i8")
    assert not any(message.get("saved") for message in ann.messages)

    disk.recover()
    assert ann.table["saved"] and bob.table["saved"]
    assert stored_moves(local_server) == "h8 h9 i8"


def test_new_visitors_get_in_and_open_a_table_during_a_stall(local_server, disk, fake_time):
    disk.is_stalled = True
    ann = local_server.bot("ann")
    bob = local_server.bot("bob", key="")
    rejoin_code = bob.last("welcome")["rejoin"]
    assert ann.last("welcome")["name"] == "ann"
    assert local_server.bot("ann", key="other").last("welcome")["name"].startswith("ann#")
    send(ann, {"type": "create", "terms": {}})
    fake_time.advance(MAX_WAIT_MS)
    send(bob, {"type": "join", "code": ann.table["code"]})
    fake_time.advance(MAX_WAIT_MS)
    alternate(ann, bob, "h8 h9")

    disk.recover()
    local_server.restart()
    returned = local_server.bot("bob", key="", rejoin=rejoin_code)
    assert returned.last("welcome")["table"] == ann.table["code"]
    assert stored_moves(local_server) == "h8 h9"


def test_a_leaver_gets_the_last_state_before_the_lobby(local_server, disk):
    ann, bob = local_server.pair()
    alternate(ann, bob, "h8 h9")
    disk.is_stalled = True
    send(ann, {"type": "leave"}, {"type": "browse"})
    disk.recover()
    assert kinds(ann)[-4:] == ["table", "ok", "lobby", "ok"]
    assert ann.table["presence"][0] == "left"


def test_a_waiting_request_is_carried_out_if_the_client_hangs_up(local_server, disk):
    ann, _bob = local_server.pair()
    disk.is_stalled = True
    send(ann, {"type": "place", "move": "h8", "turn": ann.match["turn"]}, {"type": "leave"})
    ann.client_session.end()
    assert not local_server.registry.rooms
