"""The real program in a real pseudo-terminal."""

import re
import signal
import sys
import termios

import pytest

from tests.helpers import BLACK_WINS, WHITE_WINS, new_match, play
from tests.ui.player import DOWN, LEFT, RIGHT, UP, typed
from tools.pty_session import GOMOKU, PtySession

PLAY = [*GOMOKU, "play", "--names", "Ann,Bob"]
CRASHING = """
from gomoku_tui.cli import main
from gomoku_tui.ui.game.screen import GameScreen
GameScreen.action_undo = lambda self: 1 / 0
main(["play"])
"""


def assert_left_clean(session):
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", session.output))
    assert modes.pop(b"25") == b"h"  # The cursor shows.
    assert {b"1049", b"1003"} <= modes.keys()  # The alternate screen and the mouse were used.
    assert {mode for mode, state in modes.items() if state == b"h"} <= {b"7"}  # Line wrap.
    assert termios.tcgetattr(session.terminal)[3] & termios.ECHO


def test_a_whole_match(home):
    with PtySession(PLAY, home) as session:
        session.wait_for("Ann (Black) to move")
        session.send(typed(BLACK_WINS) + "\r")
        session.wait_for_dialog("Next round")
        session.send("\r" + typed(WHITE_WINS))
        session.wait_for_dialog("Ann wins the match")
        session.send("q")
        assert session.wait_for_exit() == 0
        assert_left_clean(session)


@pytest.mark.parametrize(("way", "code"), [("ctrl+c", 0), ("sigterm", 143), ("crash", 1)])
def test_the_terminal_is_left_clean(home, way, code):
    with PtySession([sys.executable, "-c", CRASHING], home) as session:
        session.wait_for("to move")
        if way == "sigterm":
            session.process.terminate()
        else:
            session.send("?\x03" if way == "ctrl+c" else "u")
        assert session.wait_for_exit() == code
        assert_left_clean(session)
        if way == "crash":
            assert str(home / "crash.log").encode() in session.output
            assert b"Traceback" not in session.output
            assert "ZeroDivisionError" in (home / "crash.log").read_text()


@pytest.mark.parametrize("way", ["kill", "hang up"])
def test_a_match_survives(home, way):
    with PtySession([*PLAY, "--clock", "5+3"], home) as session:
        session.wait_for("to move")
        session.send(typed(BLACK_WINS))
        session.wait_for_dialog("Next round")
        session.send("\r" + typed("a1 b2"))
        session.wait_for("2. b2")
        session.process.kill() if way == "kill" else session.hang_up()
        assert session.process.wait(30) in (-signal.SIGKILL, -signal.SIGHUP)
    with PtySession([*GOMOKU, "resume"], home) as session:
        for text in ("Paused", "Round 2", "Ann wins"):
            session.wait_for(text)
        session.send("p")
        session.wait_for("2. b2")


def test_a_terminal_with_wide_glyphs_gets_ascii(home):
    with PtySession(PLAY, home, wide_ambiguous=True) as session:
        session.wait_until(lambda: "to move" in session.text and session.text.isascii())
        assert "+- Round 1" in session.text


@pytest.mark.parametrize(
    ("environment", "black", "white"),
    [
        ({"COLORTERM": ""}, "38;5;16;48;5;179m●", "38;5;231;48;5;179m●"),
        ({"COLORTERM": "", "TERM": "xterm"}, "30;43m●", "97;43m●"),
        ({"NO_COLOR": "1"}, "39;49m X", "39;49m O"),
    ],
)
def test_the_stones_differ_at_every_colour_depth(home, environment, black, white):
    with PtySession(PLAY, home, environment=environment) as session:
        session.wait_for("to move")
        session.send(typed("a1 c1 e1"))
        session.wait_for("3. e1")
        output = session.output.decode(errors="replace").replace("m ●", "m●")
        assert black in output
        assert white in output


@pytest.mark.parametrize(
    ("environment", "mark"),
    [({"COLORTERM": "", "TERM": "xterm"}, "30;43m"), ({"NO_COLOR": "1"}, "1;4;39;49m")],
)
def test_a_lists_chosen_row_stands_out_with_few_colours(home, history, environment, mark):
    history.new_journal().save(play(new_match(), "h8"))
    with PtySession(GOMOKU, home, environment=environment) as session:
        session.wait_for("History")
        session.send("kkkk\r")
        session.wait_for("Unfinished")
        assert f"{mark} 2026-01-01".encode() in session.output


def test_a_cursor_key_writes_little_however_crowded_the_row(home):
    with PtySession(PLAY, home) as session:
        session.wait_for("to move")
        session.send(typed(" ".join(f"{column}8" for column in "abcdefghijklmn")) + UP)
        session.wait_for("Cursor n9")
        session.send(RIGHT)
        session.wait_for("Cursor o9")
        session.send(DOWN)
        session.wait_for("Cursor o8")
        before = len(session.output)
        session.send(LEFT)
        session.wait_for("Cursor n8")
        assert len(session.output) - before <= 500
