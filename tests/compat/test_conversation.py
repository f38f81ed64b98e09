"""A conversation with a 1.0 server, replayed to today's server and to today's client."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest

from gomoku_tui import Refusal
from gomoku_tui.client.remote_lobby import RemoteLobby
from tests.compat.fields import known_part
from tests.helpers import until
from tools.compat.release import SAMPLES, TIMEOUT_SECONDS, serving
from tools.compat.wire_client import connect, open_client
from tools.pty_session import GOMOKU

ENTRIES = list(map(json.loads, (SAMPLES / "conversation.jsonl").read_bytes().splitlines()))
NEWS = [entry["receives"] for entry in ENTRIES if "receives" in entry]
NEWS_TYPES = {"welcome", "lobby", "table", "chat", "ok", "refused", "bye"}
OK = {"type": "ok"}


def test_the_sample_has_every_type_of_message():
    requests = {entry["sends"]["type"] for entry in ENTRIES if "sends" in entry}
    types = "hello browse create join watch leave place choose answer do say"
    assert requests == set(types.split())
    assert {message["type"] for message in NEWS} == NEWS_TYPES


def with_codes(message, codes):
    """A server draws its codes at random. `codes` maps the recorded ones to this run's."""
    text = json.dumps(message)
    for old, new in codes.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return json.loads(text)


def learn_codes(recorded, message, codes):
    for field in ("code", "rejoin"):
        if recorded.get(field) and message.get(field):
            codes.setdefault(recorded[field], message[field])


def correct_the_winner(message):
    """1.0 named no winner of a match that a player left after it had begun."""
    if "left" in message.get("presence", ()):
        match = message["match"]
        if match["winner"] is None and any(round["steps"] for round in match["rounds"]):
            match["winner"] = 1 - message["presence"].index("left")
            match["to_act"] = None


async def next_known_message(client):
    message = await client.receive()
    while message["type"] not in NEWS_TYPES:
        message = await client.receive()
    return message


async def test_todays_server_sends_every_field_with_the_same_value(home):
    clients = {}
    codes = {}
    async with AsyncExitStack() as stack:
        port = stack.enter_context(serving(GOMOKU, home))
        for number, entry in enumerate(ENTRIES, 1):
            name = entry["client"]
            if "opens" in entry:
                connection = await stack.enter_async_context(await connect(port, name))
                clients[name] = await open_client(connection)
            elif "closes" in entry:
                clients[name].hang_up()
            elif "sends" in entry:
                clients[name].send(with_codes(entry["sends"], codes))
            else:
                message = await next_known_message(clients[name])
                learn_codes(entry["receives"], message, codes)
                expected = with_codes(entry["receives"], codes)
                if "detail" in expected and message.get("detail"):  # Its wording is for people.
                    expected["detail"] = message["detail"]
                correct_the_winner(expected)
                assert known_part(message, expected) == expected, f"line {number} of the sample"


class RecordedLink:
    """Keeps what the client sends, and gives it the messages that the test delivers."""

    def __init__(self):
        self.requests = []
        self._lines = asyncio.Queue()

    def deliver(self, message):
        self._lines.put_nowait(json.dumps(message).encode())

    def send(self, lines):
        self.requests += map(json.loads, lines.splitlines())

    async def receive(self):
        return await self._lines.get()

    def close(self):
        pass


async def open_lobby(fake_time):
    link = RecordedLink()

    async def connect_link():
        return link

    lobby = RemoteLobby(connect_link, fake_time, lambda code: [])
    link.deliver(first("welcome"))
    await lobby.open()
    return lobby, link


def first(kind):
    return next(message for message in NEWS if message["type"] == kind)


async def answer_join(lobby, link, *messages):
    """The last message is the answer, and gets the request's id."""
    link.requests.clear()
    joining = asyncio.create_task(lobby.join("K7M2QX"))
    await until(lambda: link.requests)
    for message in messages[:-1]:
        link.deliver(message)
    link.deliver(messages[-1] | {"id": link.requests[-1]["id"]})
    return await asyncio.wait_for(joining, TIMEOUT_SECONDS)


async def test_todays_client_reads_every_table(fake_time):
    lobby, link = await open_lobby(fake_time)
    for table in (message for message in NEWS if message["type"] == "table"):
        if "left" in table["presence"]:  # One can only hear that at a table already joined.
            seat = await answer_join(lobby, link, table | {"presence": ["here", "here"]}, table, OK)
        else:
            seat = await answer_join(lobby, link, table, OK)
        match, record = seat.latest.match, table["match"]
        assert list(match.setup.names) == record["names"]
        assert (list(match.scores), match.winner) == (record["scores"], record["winner"])
        assert (match.turn, match.paused) == (record["turn"], record["paused"])
        assert bool(match.offer) == bool(record["offer"])
        assert bool(seat.latest.event) == bool(table["event"])
        for round, recorded in zip(match.rounds, record["rounds"], strict=True):
            assert [str(step.decision) for step in round.steps] == recorded["steps"]
            assert [round.colour_of(0), round.colour_of(1)] == recorded["colours"]
            assert list(round.clocks.banks) == recorded["clocks_ms"]
            assert bool(round.outcome) == bool(recorded["outcome"])
    lobby.close()


async def test_todays_client_reads_every_refusal(fake_time):
    lobby, link = await open_lobby(fake_time)
    for refused in (message for message in NEWS if message["type"] == "refused"):
        with pytest.raises(Refusal) as raised:
            await answer_join(lobby, link, refused)
        assert raised.value.reason.name.lower() == refused["reason"]
        assert list(map(str, raised.value.stones)) == refused.get("stones", [])
    lobby.close()


async def test_todays_client_reads_the_lobby_a_chat_line_and_a_bye(fake_time):
    lobby, link = await open_lobby(fake_time)
    assert lobby.name == "ann"
    link.deliver(first("lobby"))
    table_list = await asyncio.wait_for(anext(lobby.table_lists()), TIMEOUT_SECONDS)
    [listing] = table_list.tables
    assert (listing.setup.names, listing.setup.opening) == (("ann", None), "swap2")
    assert table_list.visitors == 3

    seat = await answer_join(lobby, link, first("table"), OK)
    link.deliver(first("chat"))
    await until(lambda: seat.room.chat)
    assert seat.room.chat[0].text == "你好 [b]good luck[/b]"

    link.deliver(first("bye"))
    await until(lambda: lobby.ended_by)
    assert lobby.ended_by.kind.name == "VERSION"
