"""A real `gomoku serve`, and the real OpenSSH client in a pseudo-terminal."""

import re
import sys
from pathlib import Path

import pytest

from tools.pty_session import GOMOKU, PtySession
from tools.server_process import ServerProcess

LEAVES_THE_SCREEN = b"\x1b[?1003l\x1b[?1000l\x1b[?1049l"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server")) as server:
        yield server


def client_session(server, name, *command, key=False, **options):
    return PtySession([*server.ssh(name, "-t", key=key), *command], server.home, **options)


def code_on(session, label="Code"):
    session.wait_until(lambda: re.search(label + r": (\w{6,}) ", session.text))
    return re.search(label + r": (\w+)", session.text)[1]


def test_keys_mouse_resize_a_kill_and_a_clean_exit(home):
    with ServerProcess(home) as server:
        with (
            client_session(server, "ann", "new", key=True) as ann,
            client_session(server, "bob", "join", code_on(ann)) as bob,
        ):
            rejoin = code_on(bob, "Rejoin")
            ann.wait_until(lambda: "Waiting" not in ann.text and "bob" in ann.text)
            ann.send("\x1b[C\r")
            bob.wait_for("1. i8")
            bob.send("\x1b[<0;6;5M\x1b[<0;6;5m")
            ann.wait_for("2. a15")
            ann.resize(50, 14)
            ann.wait_until(lambda: "to move" in ann.text and "Round" not in ann.text)
            server.kill()
        server.start()
        with client_session(server, "ann", key=True) as ann:
            ann.wait_for("bob is away")
            with client_session(server, "bob", "rejoin", rejoin) as bob:
                bob.wait_for("2. a15")
                ann.send("C3\r")
                bob.wait_for("3. c3")
                bob.send("\x1b")
                bob.wait_for("Leave the table?")
                server.process.terminate()
                for session in (ann, bob):
                    session.wait_for_exit()
                    assert b"The server is stopping" in session.output.split(LEAVES_THE_SCREEN)[1]
        assert (server.process.wait(), "Traceback" in server.log) == (0, False)


def test_a_terminal_that_vanishes_is_no_failure(home):
    with ServerProcess(home) as server, client_session(server, "ann") as ann:
        with client_session(server, "bob") as bob:
            bob.wait_for("2 online")
            ann.wait_for("2 online")
        ann.wait_for("1 online")
        assert "Traceback" not in server.log


def test_no_key_is_lost_or_doubled_on_a_slow_link(server):
    relay = f"-oProxyCommand={sys.executable} {Path(__file__).parent}/slow_link.py %p"
    with PtySession(server.ssh("fay", "-t", relay), server.home) as fay:
        fay.wait_for("New table")
        fay.send("\x1b")
        fay.wait_for("Two players")
        for key in ["\r", "\r", *["\x1b[C", "\r", "\x1b[A", "\x1b[A", "\r"] * 3, *"A1\r"]:
            fay.send(key)
        fay.wait_for("7. a1")
        assert re.findall(r"\d\. (\w+)", fay.text) == [
            "i8",
            "i10",
            "j10",
            "j12",
            "k12",
            "k14",
            "a1",
        ]


def test_each_terminal_has_its_own_colours_and_language(server):
    looks = [
        ({"TERM": "xterm-direct"}, "Lobby", {b"8;2;"}),
        ({"LANG": "zh_CN.UTF-8"}, "大厅", {b"8;5;"}),
        ({"TERM": "xterm"}, "Lobby", set()),
    ]
    for environment, word, codes in looks:
        with client_session(server, "cy", environment=environment) as session:
            session.wait_for(word)
            assert set(re.findall(rb"8;[25];", session.output)) == codes
            session.send("q")
            assert session.wait_for_exit() == 0
            assert LEAVES_THE_SCREEN in session.output


def test_a_visitor_is_offered_nothing_of_the_servers(server):
    with client_session(server, "di") as session:
        session.wait_for("New table")
        session.send("\x1b")
        session.wait_for("Two players")
        assert "Host" not in session.text
        session.send("\x1b[A" * 3 + "\r")
        session.wait_for("Bell")
        assert "engine" not in session.text
    with client_session(server, "di", "cat", "host_key") as session:
        assert session.wait_for_exit() == 2
        assert "The commands are" in session.text


def test_the_example_bot_loses_a_match_to_gomoku_join(server, home):
    with PtySession([*GOMOKU, "join", f"127.0.0.1:{server.port}", "--name", "eve"], home) as eve:
        eve.wait_for("New table")
        eve.send("n\r")
        example = [sys.executable, Path(__file__).parents[2] / "docs/bot.py", code_on(eve)]
        with PtySession([*example, *server.ssh("bot")], home) as bot:
            for colour, moves in (
                ("Black", "H8 H9 H10 H11 H12"),
                ("White", "E1 J1 H8 H9 H10 H11 H12"),
            ):
                for count, move in enumerate(moves.split()):
                    due = f"│ {2 * count + (colour == 'White')} move"
                    eve.wait_until(lambda due=due: due in eve.text and "Waiting" not in eve.text)
                    eve.wait_for(f"eve ({colour}) to move")
                    eve.send(f"{move}\r")
                eve.wait_for("eve wins")
                eve.send("\r")
            bot.wait_for("20 0")
    assert "eve wins (Five in a row), eve 20 : 0 bot" in server.log
