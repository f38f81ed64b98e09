"""A real `gomoku serve`, and the real OpenSSH client in a pseudo-terminal."""

import re
import sys
from pathlib import Path

import pytest

from tools.pty_session import GOMOKU, PtySession
from tools.server_process import ServerProcess

RESTORES_THE_TERMINAL = b"\x1b[?1003l\x1b[?1000l\x1b[?1049l"
ENTER = "\r"
ESCAPE = "\x1b"
UP = "\x1b[A"
RIGHT = "\x1b[C"
CLICK_ON_A15 = "\x1b[<0;6;5M\x1b[<0;6;5m"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("server")) as server:
        yield server


def ssh_terminal(server, name, *command, key=False, **options):
    return PtySession([*server.ssh(name, "-t", key=key), *command], server.home, **options)


def code_shown_on(session, label="Code"):
    session.wait_until(lambda: re.search(label + r": (\w{6,}) ", session.text))
    return re.search(label + r": (\w+)", session.text)[1]


def test_keys_mouse_resize_a_kill_and_a_clean_exit(home):
    with ServerProcess(home) as server:
        with (
            ssh_terminal(server, "ann", "new", key=True) as ann,
            ssh_terminal(server, "bob", "join", code_shown_on(ann)) as bob,
        ):
            rejoin = code_shown_on(bob, "Rejoin")
            ann.wait_until(lambda: "Waiting" not in ann.text and "bob" in ann.text)
            ann.send(RIGHT + ENTER)
            bob.wait_for("1. i8")
            bob.send(CLICK_ON_A15)
            ann.wait_for("2. a15")
            ann.resize(50, 14)
            ann.wait_until(lambda: "to move" in ann.text and "Round" not in ann.text)
            server.kill()
        server.start()
        with ssh_terminal(server, "ann", key=True) as ann:
            ann.wait_for("bob is away")
            with ssh_terminal(server, "bob", "rejoin", rejoin) as bob:
                bob.wait_for("2. a15")
                ann.send("C3\r")
                bob.wait_for("3. c3")
                bob.send(ESCAPE)
                bob.wait_for("Leave the table?")
                server.process.terminate()
                for session in (ann, bob):
                    session.wait_for_exit()
                    assert (
                        b"The server is stopping" in session.output.split(RESTORES_THE_TERMINAL)[1]
                    )
        assert server.process.wait() == 0
        assert "Traceback" not in server.log


def test_a_terminal_that_vanishes_is_no_failure(home):
    with ServerProcess(home) as server, ssh_terminal(server, "ann") as ann:
        with ssh_terminal(server, "bob") as bob:
            bob.wait_for("2 online")
            ann.wait_for("2 online")
        ann.wait_for("1 online")
        assert "Traceback" not in server.log


@pytest.mark.exhaustive
def test_the_limit_on_terminals_spares_gomoku_join_and_frees_a_place(home):
    with ServerProcess(home, "--max-terminals", "1") as server:
        join = [*GOMOKU, "join", f"127.0.0.1:{server.port}"]
        with ssh_terminal(server, "ann") as ann:
            ann.wait_for("New table")
            with ssh_terminal(server, "bob") as bob:
                assert bob.wait_for_exit() == 1
                assert "no room for another terminal" in bob.text
            with PtySession(join, home) as eve:
                eve.wait_for("2 online")
            ann.send("q")
            assert ann.wait_for_exit() == 0
        with ssh_terminal(server, "bob") as bob:
            bob.wait_for("New table")


@pytest.mark.parametrize("public", ["example.org", "example.org:22"])
@pytest.mark.sample(public=["example.org"])
def test_invitations_give_the_public_address(home, public):
    with (
        ServerProcess(home, "--public-address", public) as server,
        ssh_terminal(server, "NAME", "new") as guest,
    ):
        port = public.partition(":")[2] or server.port
        code = code_shown_on(guest)
        guest.wait_for(f"ssh -t -p {port} NAME@example.org join {code}")
        guest.wait_for(f"gomoku join example.org:{port} {code}")
        assert "guest connected" in server.log


@pytest.mark.exhaustive
def test_no_key_is_lost_or_doubled_on_a_slow_link(server):
    relay = f"-oProxyCommand={sys.executable} {Path(__file__).parent}/slow_link.py %p"
    with PtySession(server.ssh("fay", "-t", relay), server.home) as fay:
        fay.wait_for("New table")
        fay.send(ESCAPE)
        fay.wait_for("Two players")
        start_match = ["2", ENTER]
        two_moves = [RIGHT, ENTER, UP, UP, ENTER]
        for key in start_match + two_moves * 3 + ["A", "1", ENTER]:
            fay.send(key)
        fay.wait_for("7. a1")
        moves = re.findall(r"\d\. (\w+)", fay.text)
        assert " ".join(moves) == "i8 i10 j10 j12 k12 k14 a1"


def test_each_terminal_has_its_own_colours_and_language(server):
    cases = [
        ({"TERM": "xterm-direct"}, "Lobby", {b"8;2;"}),
        ({"LANG": "zh_CN.UTF-8"}, "大厅", {b"8;5;"}),
        ({"TERM": "xterm"}, "Lobby", set()),
    ]
    for environment, word, codes in cases:
        with ssh_terminal(server, "cy", environment=environment) as session:
            session.wait_for(word)
            assert set(re.findall(rb"8;[25];", session.output)) == codes
            session.send("q")
            assert session.wait_for_exit() == 0
            assert RESTORES_THE_TERMINAL in session.output


def test_a_visitor_is_offered_nothing_of_the_servers(server):
    with ssh_terminal(server, "di") as session:
        session.wait_for("New table")
        session.send(ESCAPE)
        session.wait_for("Two players")
        assert "Host" not in session.text
        session.send(UP * 3 + ENTER)
        session.wait_for("Bell")
        assert "engine" not in session.text
    with ssh_terminal(server, "di", "cat", "host_key") as session:
        assert session.wait_for_exit() == 2
        assert "The commands are" in session.text


@pytest.mark.exhaustive
def test_the_example_bot_loses_a_match_to_gomoku_join(server, home):
    with PtySession([*GOMOKU, "join", f"127.0.0.1:{server.port}", "--name", "eve"], home) as eve:
        eve.wait_for("New table")
        eve.send("n\r")
        eve.wait_for("Waiting for an opponent")  # The board may come a frame before it.
        example = [sys.executable, Path(__file__).parents[2] / "docs/bot.py", code_shown_on(eve)]
        with PtySession([*example, *server.ssh("bot")], home) as bot:
            for colour, moves_before, moves in (
                ("Black", 0, "H8 H9 H10 H11 H12"),
                ("White", 1, "E1 J1 H8 H9 H10 H11 H12"),
            ):
                for count, move in enumerate(moves.split()):
                    due = f"│ {2 * count + moves_before} move"
                    eve.wait_until(lambda due=due: due in eve.text and "Waiting" not in eve.text)
                    eve.wait_for(f"eve ({colour}) to move")
                    eve.send(f"{move}\r")
                eve.wait_for_dialog("eve wins")
                eve.send(ENTER)
            bot.wait_for("20 0")
    assert "eve wins (Five in a row), eve [20:0] bot" in server.log
