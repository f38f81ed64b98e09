"""Bytes written per key and while idle, and the time to the first frame, in a real pty."""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tools.pty_session import GOMOKU, PtySession

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Cursor")

Empty().run()
"""
STARTS = 21
ARROWS = [f"\x1b[{letter}" for letter in "AAAADDDDBBBBBBCCCCCCAADD" * 2]


def first_frame_ms(command: list[str], home: Path, text: str = "Cursor") -> float:
    with PtySession(command, home) as session:
        session.wait_until(lambda: text.encode() in session.output)
        return (time.perf_counter() - session.started) * 1000


def report_bytes(home: Path, colours: str, environment: dict[str, str]) -> None:
    with PtySession([*GOMOKU, "play"], home, environment=environment) as session:
        session.wait_for("Cursor")
        session.send("H8\rI9\rH9\rG7\rH10\rH11\rG9\rI8\r")
        session.wait_for("8 moves")
        session.read_until_quiet(0.5)
        written = []
        for arrow in ARROWS:
            session.send(arrow)
            written.append(session.read_until_quiet(0.15))
        idle = session.read_until_quiet(5)
    mean = statistics.mean(written)
    print(f"{colours}: {mean:.0f} bytes a cursor key, at most {max(written)}; {idle} in 5 s idle")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        report_bytes(home, "Truecolor", {})
        report_bytes(home, "256 colours", {"COLORTERM": ""})
        commands = ([sys.executable, "-c", EMPTY_APP], [*GOMOKU, "play"])
        runs = [[first_frame_ms(command, home) for command in commands] for _ in range(STARTS)]
    empty, game = (statistics.median(column) for column in zip(*runs, strict=True))
    print(f"First frame: {game:.0f} ms; an empty app {empty:.0f} ms; ratio {game / empty:.2f}")


if __name__ == "__main__":
    main()
