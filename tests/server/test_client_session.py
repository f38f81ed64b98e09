import json
from random import Random
from typing import get_args

import pytest

from gomoku_tui.play.table import Table
from gomoku_tui.protocol import wire
from gomoku_tui.server.admission import Admission
from tests.helpers import BLACK_WINS
from tests.local_server import alternate


@pytest.mark.parametrize(
    ("request_type", "fields"),
    [
        ("later", {}),
        ("hello", {"version": 1}),
        ("place", {"move": "nowhere", "turn": 0}),
        ("place", {"move": "h8"}),
        ("do", {"command": "abandon"}),
        ("create", {"terms": {"size": 1000}}),
        ("create", {"terms": {"size": 5, "opening": "long-pro"}}),
    ],
)
def test_bad_input_is_a_bad_request_and_is_not_logged(local_server, caplog, request_type, fields):
    ann, _bob = local_server.pair()
    assert ann.ask(request_type, **fields) == "bad_request"
    assert ann.last("refused")["detail"]
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("error", [ValueError, KeyError, RecursionError])
def test_a_bug_is_logged_and_is_no_bad_request(local_server, monkeypatch, caplog, error):
    def broken(*arguments):
        raise error("a bug")

    ann, _bob = local_server.pair()
    with monkeypatch.context() as patch:
        patch.setattr(Table, "act", broken)
        assert ann.place("h8") == "server_error"
    assert "Traceback" in caplog.text
    assert error.__name__ in caplog.text
    assert ann.place("h8") == "ok"


def test_a_bug_before_the_welcome_ends_the_visit(local_server, monkeypatch, caplog):
    def broken(*arguments, **options):
        raise ValueError("a bug")

    monkeypatch.setattr(Admission, "admit", broken)
    assert local_server.bot("ann").hung_up
    assert "ValueError: a bug" in caplog.text


def test_a_message_that_is_too_long_ends_the_visit(local_server):
    ann = local_server.bot("ann")
    assert ann.ask("say", text="x" * 5000) == "message_too_long"
    assert ann.hung_up


def test_too_many_messages_are_refused_and_a_flood_ends_the_visit(local_server, fake_time):
    local_server.restart(max_message_rate=20)
    ann, _bob = local_server.pair()
    answers = [ann.ask("say", text="x") for _time in range(12)]
    assert (answers[0], answers[-1]) == ("ok", "too_fast")
    fake_time.advance(1000)
    assert ann.place("h8") == "ok"
    ann.client_session.receive(b"{}\n" * 1000)
    assert ann.last("bye")["reason"] == "too_fast"
    assert ann.hung_up


def random_line(random, bot, codes):
    """Mostly a request that makes sense, sometimes with one bad field, and sometimes no JSON."""
    rare_types = ["create", "join", "watch", "leave", "browse", "say", "answer", "choose", "hello"]
    fields = {
        "type": random.choice(rare_types + ["place", "do"] * 8),
        "code": random.choice(codes),
        "terms": {"size": 5, "opening": random.choice(["free", "swap2"]), "move_ms": 2000},
        "move": f"{random.choice('abcdez')}{random.randint(0, 5)}",
        "turn": bot.match["turn"] if bot.table else None,
        "offer": bot.match["version"] if bot.table else None,
        "command": random.choice(get_args(wire.CommandName)),
        "accept": True,
        "choice": "white",
        "text": random.choice(["\ud800", "x"]),
        "version": 1,
    }
    if random.random() < 0.2:
        fields[random.choice(list(fields))] = random.choice([None, -1, 10**30, "", [], {}])
    line = json.dumps(fields).encode()
    if random.random() < 0.1:
        line = random.choice([random.randbytes(20), b"[" * 3000, line[:-9]])
    return line + b"\n"


@pytest.mark.parametrize("seed", range(5))
async def test_random_messages_cause_no_error_and_harm_no_other_table(
    local_server, fake_time, caplog, seed
):
    random = Random(seed)
    ann, bob = local_server.pair()
    bots = [local_server.bot(name) for name in "wxyz"]
    for _message in range(1500):
        bot = random.choice(bots)
        bot.client_session.receive(random_line(random, bot, list(local_server.registry.rooms)))
        fake_time.advance(50)
    alternate(ann, bob, BLACK_WINS)
    assert ann.match["scores"] == [10, 0]
    assert any(bot.last("table") and bot.last("refused") for bot in bots)
    assert "Traceback" not in caplog.text
