"""Our client against a scripted server: a later release, release 1.0, or a hostile one."""

import asyncio
import json

import pytest

from gomoku_tui.client.remote_lobby import RemoteLobby
from gomoku_tui.core.actions import Command
from gomoku_tui.core.outcome import Termination
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.play.room_state import Presence
from gomoku_tui.protocol import codec, match_codec
from gomoku_tui.protocol.features import Feature
from tests.helpers import new_match, play, setup, until

WELCOME = {"type": "welcome", "version": 1, "name": "me", "rejoin": "", "table": ""}
LISTING = {"code": "AAAAAA", "terms": {}, "names": ["A", "B"], "scores": [0, 0]}


class ScriptedServer:
    """A `Link` whose other end is the test. It welcomes each `hello`."""

    def __init__(self):
        self.welcome = WELCOME
        self.requests = []
        self.lines = asyncio.Queue()

    async def connect(self):
        return self

    def send(self, data):
        for line in data.splitlines():
            self.requests.append(json.loads(line))
            if self.requests[-1]["type"] == "hello":
                self.reply(self.welcome)

    async def receive(self):
        return await self.lines.get()

    def close(self):
        pass

    def reply(self, message):
        self.lines.put_nowait(json.dumps(message).encode())

    async def answer(self, call, *messages, refusal=None):
        """Run the client's call, and answer its request after the messages."""
        sent_before = len(self.requests)
        task = asyncio.create_task(call)
        await until(lambda: len(self.requests) > sent_before)
        for message in messages:
            self.reply(message)
        answer = {"type": "refused", **refusal} if refusal else {"type": "ok"}
        self.reply({**answer, "id": self.requests[-1]["id"]})
        return await task


def lobby_message(*listings):
    return {"type": "lobby", "visitors": 1, "tables": listings}


def table_message():
    match = play(new_match(networked=True), "h8")
    return {
        "type": "table",
        "code": "AAAAAA",
        "seat": 0,
        "presence": ["here", "here"],
        "watchers": 0,
        "saved": True,
        "event": None,
        "match": json.loads(bytes(match_codec.match_to_wire(match))),
    }


@pytest.fixture
def server():
    return ScriptedServer()


@pytest.fixture
async def lobby(server, fake_time):
    lobby = RemoteLobby(server.connect, fake_time, invitation=list)
    await lobby.open()
    yield lobby
    lobby.close()


@pytest.fixture
async def seat(server, lobby):
    return await server.answer(lobby.join("AAAAAA"), table_message())


async def test_hello_names_our_features(server, lobby):
    assert server.requests[0]["features"] == sorted(Feature)


async def test_a_1_0_server_is_not_asked_for_a_term_that_it_would_ignore(server, lobby):
    with pytest.raises(Refusal) as raised:
        await lobby.create(setup(assisted=False), listed=False)
    assert raised.value.reason is Reason.MISSING_FEATURE
    assert [request["type"] for request in server.requests] == ["hello", "browse"]


async def test_control_codes_from_the_server_are_removed(server, fake_time):
    server.welcome = {**WELCOME, "name": "\x1b[2Jme", "rejoin": "\x07"}
    lobby = RemoteLobby(server.connect, fake_time, invitation=list)
    await lobby.open()
    server.reply(lobby_message({**LISTING, "code": "')\x1b", "names": ["\x9b1mA", "B\x1b"]}))
    table_list = await anext(lobby.table_lists())
    lobby.close()
    [listing] = table_list.tables
    assert (lobby.name, lobby.rejoin_code) == ("[2Jme", "")
    assert (listing.code, listing.setup.names) == ("", ("1mA", "B"))


@pytest.mark.parametrize("terms", [{"opening": "later"}, {"rule": "later"}, {"size": 10**6}])
async def test_an_unknown_message_and_an_unknown_listing_are_skipped(server, lobby, terms):
    server.reply({"type": "later", "id": "anything"})
    server.reply(lobby_message({**LISTING, "code": "CCCCCC", "terms": terms}, LISTING))
    table_list = await anext(lobby.table_lists())
    assert [listing.code for listing in table_list.tables] == ["AAAAAA"]
    assert lobby.ended_by is None


async def test_a_table_with_an_unknown_opening_is_refused_and_the_visit_goes_on(server, lobby):
    message = table_message()
    message["match"]["terms"]["opening"] = "later"
    with pytest.raises(Refusal) as raised:
        await server.answer(lobby.watch("AAAAAA"), message)
    assert raised.value.reason is Reason.MISSING_FEATURE
    assert server.requests[-1]["type"] == "browse"
    assert lobby.ended_by is None


async def test_unknown_codes_in_a_table_keep_what_is_known(server, seat):
    message = table_message()
    message["presence"] = ["away", "later"]
    message["event"] = {"change": "later", "seat": 1}
    message["match"]["choices"] = ["later"]
    message["match"]["offer"] = {"id": 2, "seat": 1, "kind": "later"}
    message["match"]["rounds"][0]["outcome"] = {"termination": "later", "winner": "white"}
    message["match"]["outcome"] = {"reason": "later", "winner": 1}
    server.reply(message)
    update = await anext(seat.updates())
    assert update.room.presence == (Presence.AWAY, Presence.HERE)
    assert (update.event, update.match.offer) == (None, None)
    assert update.match.round.outcome.termination is Termination.RECORDED
    assert (update.match.scores, update.match.winner) == ((0, 10), 1)


@pytest.mark.parametrize(
    ("refusal", "reason"),
    [
        ({"reason": "later"}, Reason.BAD_REQUEST),
        ({"reason": "bad_request", "features": ["later"]}, Reason.MISSING_FEATURE),
    ],
)
async def test_an_unknown_refusal_is_still_a_refusal(server, seat, refusal, reason):
    with pytest.raises(Refusal) as raised:
        await server.answer(seat.submit(Command.RESIGN), refusal=refusal)
    assert raised.value.reason is reason


async def test_after_an_unknown_bye_the_client_connects_again(server, lobby, fake_time):
    server.reply({"type": "bye", "reason": "later"})
    table_list = await anext(lobby.table_lists())
    assert not table_list.connected
    fake_time.advance(200)
    await until(lambda: len(server.requests) == 4)
    assert [request["type"] for request in server.requests[2:]] == ["hello", "browse"]


async def test_a_line_that_is_no_json_ends_the_visit(server, lobby):
    server.lines.put_nowait(b"<html>")
    await until(lambda: lobby.ended_by)
    assert lobby.ended_by.kind is NetworkErrorKind.NONSENSE


async def test_an_illegal_move_at_our_table_ends_the_visit(server, lobby, seat):
    message = table_message()
    message["match"]["rounds"][0]["steps"] = ["h8", "h8"]
    server.reply(message)
    assert [update async for update in seat.updates()] == []
    assert lobby.ended_by.kind is NetworkErrorKind.NONSENSE


async def test_a_bug_in_the_client_is_logged_and_raised(server, lobby, seat, monkeypatch, caplog):
    def broken(*arguments):
        raise ValueError("a bug")

    monkeypatch.setattr(codec, "event_from_wire", broken)
    server.reply(table_message())
    with pytest.raises(ValueError, match="a bug"):
        await anext(seat.updates())
    assert "ValueError: a bug" in caplog.text
    assert lobby.ended_by.kind is not NetworkErrorKind.NONSENSE
