"""Bytes written per key and while idle, and the time to the first frame, in a real pty."""

import statistics
import sys
import tempfile
import time
from collections.abc import Iterable
from itertools import product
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
SIZES = [(80, 24), (200, 60)]
KINDS = ["text", "kitty", "sixel", "sixel-pixel-mouse"]
TYPED_POINTS = ["h8", "i9", "h9", "g7", "h10", "h11", "g9", "i8", "d4", "n7", "g12", "j10"]
RIGHT = "\x1b[C"
ARROWS = [f"\x1b[{letter}" for letter in "AAAADDDDBBBBBBCCCCCCAADD" * 2]


def first_frame_ms(command: list[str], home: Path, text: str = "Cursor") -> float:
    with PtySession(command, home) as session:
        session.wait_until(lambda: text.encode() in session.output)
        return (time.perf_counter() - session.started) * 1000


def bytes_for(session: PtySession, keys: Iterable[str]) -> int:
    """Each key is sent once the one before has been drawn."""
    written = 0
    for key in keys:
        session.send(key)
        written += len(session.read(2))
        written += session.read_until_quiet(0.12)
    return written


def report_bytes(home: Path, kind: str, size: tuple[int, int]) -> None:
    command = [*GOMOKU, "play"]
    with PtySession(command, home, size=size, environment={"COLORTERM": ""}, kind=kind) as session:
        session.wait_for("to move")
        session.read_until_quiet(1.5)
        opening = len(session.output)
        typed = [bytes_for(session, f"{point}\r") for point in TYPED_POINTS]
        cursor = [bytes_for(session, [arrow]) for arrow in ARROWS]
        bytes_for(session, "c5\r")
        stones = []
        for _stone in range(10):
            bytes_for(session, [RIGHT])
            stones.append(bytes_for(session, "\r"))
        session.wait_for("23. m5")
        session.read_until_quiet(0.5)
        idle = session.read_until_quiet(5)
    columns = [
        f"{statistics.median(each):,.0f} ({max(each):,})" for each in (cursor, stones, typed)
    ]
    print(f"| {size[0]}x{size[1]} | {kind} | {' | '.join(columns)} | {opening:,} | {idle} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        print("Bytes in 256 colours: the median, and the most.")
        print("| Window | Board | Cursor key | Stone | Typed point | Opening | 5 s idle |")
        for size, kind in product(SIZES, KINDS):
            report_bytes(home, kind, size)
        commands = ([sys.executable, "-c", EMPTY_APP], [*GOMOKU, "play"])
        runs = [[first_frame_ms(command, home) for command in commands] for _ in range(STARTS)]
    empty, game = (statistics.median(column) for column in zip(*runs, strict=True))
    print(f"First frame: {game:.0f} ms; an empty app {empty:.0f} ms; ratio {game / empty:.2f}")


if __name__ == "__main__":
    main()
