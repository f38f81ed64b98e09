import socket

import pytest

from gomoku_tui.play.seat_requests import joining, watching
from gomoku_tui.ui.routes import ServerLobby
from tests.helpers import BLACK_WINS, new_match, play, until
from tests.storage.helpers import store_at_table
from tests.ui.player import CTRL_N, DOWN, ESCAPE


@pytest.fixture
async def table(local_server):
    """Bob waits at a table, and the app is about to join it."""
    (bob := local_server.bot("bob")).ask("create", terms={"first": 1}, listed=True)
    seat_request = joining(bob.table["code"])
    return bob, ServerLobby(await local_server.lobby("ann"), seat_request)


async def test_chat_requests_and_the_way_out(start, table):
    bob, route = table
    async with start(route) as player:
        await player.shown("ann (Black) to move")
        assert ("Black (you)" in player.text, "White (you)" in player.text) == (True, False)
        await player.send("\r/[b]hi")
        assert "Enter OK  Esc Cancel" in player.text
        await player.send("\r")
        await until(lambda: bob.last("chat"))
        bob.ask("say", text="[red]yo")
        await player.shown("ann: [b]hi")
        await player.shown("bob: [red]yo")
        await player.send("x")
        assert "]yo" not in player.text
        for key in ("!", "t", CTRL_N):
            await player.send("tt", key)
            assert "not allowed against a person" in player.text
        bob.do("offer_draw")
        await player.shown("bob offers a draw. ann, do you accept?")
        await player.send("y")
        await player.shown("By agreement")
        await player.send("/gg\r")
        await player.shown("Next round")
        await player.send("\r")
        await player.shown("Waiting for bob to be ready.")
        bob.do("next_round")
        await player.shown("Round 2")
        await player.send(ESCAPE, "y")
        await player.shown("Open tables")
        assert bob.table["presence"] == ["here", "left"]


async def test_the_bell_and_a_claim(start, table, home, fake_time):
    (home / "settings.toml").write_text("bell = true")
    bob, route = table
    async with start(route) as player:
        await player.shown("to move")
        await player.send("\r")
        await player.shown("bob (White) to move")
        rings = []
        player.app.bell = lambda: rings.append(True)
        bob.place("a1")
        bob.client_session.end()
        fake_time.advance(60_000)
        await player.shown("Press v to claim")
        await player.send("v")
        await player.shown("bob stayed away")
        assert len(rings) == 1


async def test_a_key_that_is_a_column_is_named_with_enter(start, local_server, fake_time):
    bob = local_server.bot("bob")
    bob.ask("create", terms={"first": 1, "size": 26})
    route = ServerLobby(await local_server.lobby("ann"), joining(bob.table["code"]))
    async with start(route, (100, 34)) as player:
        await player.shown("to move")
        await player.send("x\r")
        await player.shown("Press x and Enter to hear it.")
        bob.client_session.end()
        fake_time.advance(60_000)
        await player.shown("Press v and Enter to claim")
        await player.send("v\r")
        await player.shown("bob stayed away")


async def test_nobody_is_to_move_while_a_seat_is_free(start, local_server):
    bob = local_server.bot("bob")
    bob.ask("create", terms={})
    route = ServerLobby(await local_server.lobby("ann"), watching(bob.table["code"]))
    async with start(route) as player:
        await player.shown("Waiting for a player")
        assert "to move" not in player.text
        assert "▸" not in player.text
        local_server.bot("cy").ask("join", code=bob.table["code"])
        await player.shown("to move")


async def test_coming_back_to_a_listed_table_in_mid_remark(start, local_server):
    ann, bob = local_server.pair(listed=True)
    ann.client_session.end()
    async with start(ServerLobby(await local_server.lobby("ann"))) as player:
        await player.shown("to move")
        await player.send("/good ")
        bob.do("resign")
        await player.shown("ann wins")
        await player.send("game\r")
        await player.shown("Next round")
        assert bob.last("chat")["text"] == "good game"


async def test_watching_from_the_list(start, local_server):
    ann, _bob = local_server.pair(listed=True)
    async with start(ServerLobby(await local_server.lobby("cy"))) as player:
        await player.shown("ann [0:0] bob")
        await player.click("ann [0:0] bob")
        ann.place("c3")
        await player.shown("1. c3")
        await player.send(ESCAPE, "czzzzzz\r")
        await player.shown("No table has that code.")


async def test_hosting_shows_the_line_to_send_and_ends_with_the_app(start, network):
    async with start(None) as player:
        await player.click("Host a game")
        await player.send("\r")
        await player.shown("127.0.0.1 join")
        port, code = player.app.screen._commands[1].rpartition(":")[2].split()
        friend = await network.join(f"127.0.0.1:{port}", "ann")
        await friend.join(code)
        await player.shown("ann#")
        friend.close()
        await player.send(ESCAPE, "y")
        await player.shown("Open tables")
        await player.send(ESCAPE, "q")
        await player.shown("That stops your server")
    server = network._server._process
    await network.close()
    assert server.returncode == 0


@pytest.mark.exhaustive
async def test_hosting_on_a_chosen_port(start, network):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with start(None) as player:
            await player.click("Host a game")
            await player.send(f"{DOWN}{DOWN}70000\r")
            await player.shown("The port must be from 1 to 65535")
            await player.send("\x7f" * 5, f"{port}\r")
            await player.shown(f"Cannot listen on 127.0.0.1:{port}")
            taken.close()
            await player.send("\r")
            await player.shown(f"ssh -t -p {port} NAME@127.0.0.1 join")
            assert player.app.services.settings.current.host_port == port


async def test_the_lobby_shows_the_clock_at_80_columns_and_has_help(start, local_server):
    terms = {"opening": "swap2", "clock_ms": 900_000, "increment_ms": 10_000, "move_ms": 120_000}
    local_server.pair(listed=True, **terms)
    async with start(ServerLobby(await local_server.lobby("cy")), (80, 24)) as player:
        await player.shown("15+10 · 120 s a move")
        await player.send("?")
        await player.shown("Sit down, or watch")
        await player.send(ESCAPE)
        await player.shown("Open tables")


async def test_the_games_that_the_server_holds_are_listed_and_reviewed(start, local_server):
    for number in range(60):
        match = play(new_match(networked=True, names=("ann", f"rival{number}")), BLACK_WINS)
        store_at_table(local_server.history, match, f"T{number}", ("key of ann", "other"))
    async with start(ServerLobby(await local_server.lobby("ann"))) as player:
        await player.click("History")
        await player.shown("ann [10:0] rival59")
        await player.send(DOWN * 49)
        await until(lambda: player.app.screen.rows.option_count == 60)
        await player.send(DOWN * 10, "\r")
        await player.shown("Move 0 of 9")
        assert "rival0" in player.text
        await player.send(ESCAPE, "h")
        await player.shown("Filter")
    async with start(ServerLobby(await local_server.lobby("cy"))) as player:
        await player.click("History")
        await player.shown("holds no game of yours")


async def test_a_phone_shows_that_the_invitation_was_copied(start, local_server):
    async with start(ServerLobby(await local_server.lobby("ann")), (45, 30)) as player:
        await player.shown("New table")
        await player.send("n\r")
        await player.shown("Copy the ssh line")
        await player.send("c")
        await player.shown("Copied")


async def test_a_slow_games_invitation_is_copied_by_touch_on_a_phone(start, local_server):
    async with start(ServerLobby(await local_server.lobby("ann")), (45, 30)) as player:
        await player.send("n", f"{DOWN * 4} \r")
        await player.shown("Leave it open")
        await player.click("Copy the ssh line")
        await player.shown("Copied")


async def test_the_join_form_names_what_is_wrong(start):
    async with start(None) as player:
        await player.click("Join a game")
        await player.send(f"no such{DOWN}\r")
        await player.shown("Write the server as HOST")
