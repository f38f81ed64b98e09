"""Today's server, started in the folder that a killed 1.0 server left."""

import asyncio
import json
import shutil

import pytest

from gomoku_tui.storage.visitors import VisitorHistory
from tests.compat.fields import known_part
from tools.compat.release import SAMPLES, TIMEOUT_SECONDS, serving
from tools.compat.wire_client import GUEST, connect, key_of, visiting
from tools.pty_session import GOMOKU

TABLES = json.loads((SAMPLES / "tables.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    home = tmp_path_factory.mktemp("server")
    shutil.copytree(SAMPLES / "server", home / "server")
    with serving(GOMOKU, home) as port:
        yield port


async def return_to_seat(client, table):
    """Returns the match, in the fields that 1.0 had."""
    assert client.latest["welcome"]["table"] == table["code"]
    await client.ask("join", code=table["code"])
    return known_part(client.latest["table"]["match"], table["match"])


async def test_a_timed_game_waits_for_both_players_and_goes_on(port):
    table = TABLES["under way"]
    [round] = table["match"]["rounds"]
    # The message was sent a moment after the move was stored.
    stored = table["match"] | {"rounds": [round | {"spent_ms": 0}]}
    # The server's pause is one more event.
    paused = stored | {"paused": True, "to_act": None, "version": stored["version"] + 1}
    async with visiting(port, "ann") as ann:
        assert await return_to_seat(ann, table) == paused
        async with visiting(port, GUEST, rejoin=TABLES["rejoin"]) as guest:
            match = await return_to_seat(guest, table)
            assert (match["paused"], match["to_act"]) == (False, 1)
            await guest.ask("place", move="a1", turn=match["turn"])
            assert guest.latest["table"]["match"]["rounds"][0]["steps"] == [*round["steps"], "a1"]


async def test_a_waiting_table_is_listed_and_takes_its_second_player(port):
    table = TABLES["waiting"]
    async with visiting(port, "cy") as cy, visiting(port, "eve") as eve:
        assert await return_to_seat(cy, table) == table["match"]
        assert cy.latest["table"]["presence"] == ["here", "vacant"]
        await eve.ask("browse")
        [listing] = eve.latest["lobby"]["tables"]
        assert (listing["code"], listing["names"]) == (table["code"], ["cy", None])
        await eve.ask("join", code=table["code"])
        await cy.ask("place", move="h8", turn=0)
        assert cy.latest["table"]["match"]["names"] == ["cy", "eve"]


async def test_a_name_still_belongs_to_its_key(port):
    async with visiting(port, "张三", key_owner="a stranger") as stranger:
        assert stranger.latest["welcome"]["name"].startswith("张三#")
    async with visiting(port, "张三") as owner:
        assert owner.latest["welcome"]["name"] == "张三"


async def test_a_visitor_keeps_the_language_that_they_chose(port):
    async with await connect(port, "dee") as connection, asyncio.timeout(TIMEOUT_SECONDS):
        app = await connection.create_process(term_type="xterm-256color", term_size=(80, 24))
        assert (await app.stdout.readuntil(("大厅", "Lobby"))).endswith("大厅")


@pytest.fixture
def sample_database(home):
    shutil.copy(SAMPLES / "server/games.db", home / "server.db")


async def test_a_finished_match_is_at_its_table_and_in_its_players_history(
    sample_database, local_server
):
    """On fake time, because a server soon clears a finished table that nobody is at."""
    table = TABLES["finished"]
    await local_server.listen()
    async with visiting(local_server.address.port, "bob") as bob:
        assert await return_to_seat(bob, table) == table["match"]
    for name in ("张三", "bob"):
        [entry] = VisitorHistory(local_server.history, key_of(name).get_fingerprint()).entries(9)
        assert (entry.names, entry.scores) == (("张三", "bob"), (10, 0))
