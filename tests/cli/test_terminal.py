"""The real program in a real pseudo-terminal."""

import os
import re
import shlex
import signal
import subprocess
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


@pytest.mark.parametrize(
    ("way", "code"), [("ctrl+c", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129), ("crash", 1)]
)
@pytest.mark.sample(way=["ctrl+c", "crash"])
def test_the_terminal_is_left_clean(home, way, code):
    with PtySession([sys.executable, "-c", CRASHING], home) as session:
        session.wait_for("to move")
        if isinstance(way, int):
            session.process.send_signal(way)
        else:
            session.send("?\x03" if way == "ctrl+c" else "u")
        assert session.wait_for_exit() == code
        assert_left_clean(session)
        if way == "crash":
            assert str(home / "crash.log").encode() in session.output
            assert b"Traceback" not in session.output
            assert "ZeroDivisionError" in (home / "crash.log").read_text()


@pytest.mark.parametrize("way", ["kill", "hang up"])
@pytest.mark.sample(way=["kill"])
def test_a_match_survives(home, way):
    with PtySession([*PLAY, "--clock", "5+3"], home) as session:
        session.wait_for("to move")
        session.send(typed(BLACK_WINS))
        session.wait_for_dialog("Next round")
        session.send("\r" + typed("a1 b2"))
        session.wait_for("2. b2")
        session.process.kill() if way == "kill" else session.hang_up()
        assert session.process.wait(30) in (-signal.SIGKILL, 128 + signal.SIGHUP, 0)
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
    "environment",
    [
        {"COLORTERM": ""},
        {"COLORTERM": "", "TERM": "xterm"},
        {"NO_COLOR": "1"},
        {"TERM": "screen.xterm-256color", "STY": "1.pts"},
    ],
)
@pytest.mark.sample(environment=[{"NO_COLOR": "1"}])
def test_the_stones_differ_at_every_colour_depth(home, environment):
    with PtySession(PLAY, home, environment=environment) as session:
        session.wait_for("to move")
        session.send(typed("b2 d2 f2 h2 k9"))
        session.wait_for("5. k9")
        lines = session.text.splitlines()
        y = next(y for y, line in enumerate(lines) if re.match(r"\W* 2\b", line))
        letters = next(line for line in lines if re.search("A +B +C", line))
        black, white, black_again = (session.cell(letters.index(name), y) for name in "BDF")
        assert black == black_again != white
        assert b"38;2;" not in session.output


@pytest.mark.parametrize("environment", [{"COLORTERM": "", "TERM": "xterm"}, {"NO_COLOR": "1"}])
@pytest.mark.exhaustive
def test_a_lists_chosen_row_stands_out_with_few_colours(home, history, environment):
    for _match in range(2):
        history.new_journal().save(play(new_match(), "h8"))
    with PtySession(GOMOKU, home, environment=environment) as session:
        session.wait_for("History")
        session.click("History")
        session.wait_for("Unfinished")
        lines = session.text.splitlines()
        rows = [y for y, line in enumerate(lines) if "2026-01-01" in line]
        x = lines[rows[0]].index("2026-01-01")
        assert session.cell(x, rows[0]) != session.cell(x, rows[1])


@pytest.mark.exhaustive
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


def test_the_app_ends_with_its_terminal_though_no_signal_reaches_it(home):
    deaf = "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])"
    program = f"{deaf}; from gomoku_tui.cli import main; main(['play'])"
    with PtySession([sys.executable, "-c", program], home) as session:
        session.wait_for("to move")
        session.hang_up()
        assert session.process.wait(30) == 0


def test_ctrl_z_suspends_and_fg_draws_again(home):
    with PtySession(["bash", "--norc", "-i"], home, environment={"PS1": "ready> "}) as session:
        session.send(shlex.join(PLAY) + "\r")
        session.wait_for("to move")
        session.send("\x1a")
        session.wait_until(lambda: b"Stopped" in session.output)
        session.send("clear; echo $((6 * 7))\r")
        session.wait_for("42")
        assert b"\x1b[?1049l" in session.output
        assert "to move" not in session.text
        session.send("fg\r")
        session.wait_for("Ann (Black) to move")
        session.send(typed("h8"))
        session.wait_for("1. h8")
        session.send("\x03exit\r")


def test_the_window_counts_and_not_an_exported_size(home):
    with PtySession(PLAY, home, environment={"COLUMNS": "200", "LINES": "60"}) as session:
        session.wait_for("Ann (Black) to move")


def test_a_dumb_terminal_gets_a_message(home):
    with PtySession(PLAY, home, environment={"TERM": "dumb"}) as session:
        assert session.wait_for_exit() != 0
        assert b"TERM is dumb" in session.output
        assert b"\x1b" not in session.output


def test_chinese_can_be_written_to_a_pipe_that_has_none(home):
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252", "GOMOKU_HOME": str(home)}
    command = [*GOMOKU, "--lang", "zh", "--help"]
    result = subprocess.run(command, env=environment, capture_output=True, check=True)
    assert "五子棋" in result.stdout.decode("unicode_escape")
