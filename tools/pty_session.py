"""Runs a command in a real pseudo-terminal, and reads its screen as a terminal would."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

import pyte

from gomoku_tui.ui.widgets.input_guard import GUARD_MS

GOMOKU = [sys.executable, "-m", "gomoku_tui"]
_PATIENCE_SECONDS = 40
_POLL_SECONDS = 0.02
_CURSOR_QUERY = b"\x1b[6n"
_LAST_QUESTION = b"\x1b[c"
_CELL_SIZE = b"\x1b[6;20;10t"
# What each kind of terminal answers when it is asked about pictures.
ANSWERS = {
    "silent": b"",
    "text": _CELL_SIZE + b"\x1b[?62;22c",
    "kitty": b"\x1b_Gi=31;OK\x1b\\\x1b[?1016;2$y" + _CELL_SIZE + b"\x1b[?62;c",
    "sixel": _CELL_SIZE + b"\x1b[?63;4c",
    "sixel-pixel-mouse": b"\x1b[?1016;2$y" + _CELL_SIZE + b"\x1b[?63;4c",
}
# pyte would show these as text. The end of one may be yet to come.
_NOT_TEXT = re.compile(rb"\x1b[_P][^\x1b]*\x1b\\|\x1b\[>c|\x1b\[\?1016\$p")
_UNFINISHED = re.compile(rb"\x1b([_P][^\x1b]*\x1b?)?\Z")
_open_sessions: set["PtySession"] = set()


class PtySession:
    def __init__(
        self,
        command: Sequence[str],
        home: Path,
        *,
        size: tuple[int, int] = (80, 24),
        environment: Mapping[str, str] | None = None,
        wide_ambiguous: bool = False,
        kind: str = "silent",
    ) -> None:
        self.output = b""
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._parsed = 0
        self._answer = ANSWERS[kind]
        self._reply = b"\x1b[2;3R" if wide_ambiguous else b"\x1b[2;2R"
        self.terminal, child_end = pty.openpty()
        fcntl.ioctl(child_end, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        unwanted = ("NO_COLOR", "COLUMNS", "LINES", "LANGUAGE", "LC_ALL", "LC_MESSAGES")
        env = {key: value for key, value in os.environ.items() if key not in unwanted}
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=child_end,
            stdout=child_end,
            stderr=child_end,
            cwd=home,
            env={**env, "GOMOKU_HOME": str(home), **(environment or {})},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child_end)
        _open_sessions.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self) -> str:
        finished = _UNFINISHED.sub(b"", self.output[self._parsed :])
        self._stream.feed(_NOT_TEXT.sub(b"", finished))
        self._parsed += len(finished)
        rows = (self._screen.buffer[y] for y in range(self._screen.lines))
        return "\n".join("".join(row[x].data for x in range(self._screen.columns)) for row in rows)

    def cell(self, x: int, y: int) -> pyte.screens.Char:
        """A character with its colours, as of the last `text`."""
        return self._screen.buffer[y][x]

    def click(self, text: str) -> None:
        """On the first place that shows the text."""
        for y, line in enumerate(self.text.splitlines(), 1):
            if text in line:
                x = line.index(text) + 1
                self.send(f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")
                return
        raise LookupError(f"The screen shows:\n{self.text}")

    def send(self, keys: str) -> None:
        os.write(self.terminal, keys.encode())

    def resize(self, width: int, height: int) -> None:
        self._screen.resize(height, width)
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))

    def hang_up(self) -> None:
        if self.terminal >= 0:
            _open_sessions.remove(self)
            os.close(self.terminal)
            self.terminal = -1

    def read(self, seconds: float) -> bytes:
        """Whatever arrives first within the time. Empty if nothing does, or the program ended."""
        if not select.select([self.terminal], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self.terminal, 1 << 16)
        except OSError:
            return b""
        self.output += data
        if _CURSOR_QUERY in data:
            os.write(self.terminal, self._reply)
        if _LAST_QUESTION in data:
            os.write(self.terminal, self._answer)
        return data

    def read_until_quiet(self, seconds: float) -> int:
        before = len(self.output)
        while self.read(seconds):
            pass
        return len(self.output) - before

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            for other in _open_sessions - {self}:  # Unread, ssh would block and pass on no key.
                other.read(0)
            ended = not self.read(_POLL_SECONDS) and self.process.poll() is not None
            if (ended or time.monotonic() > deadline) and not condition():
                raise TimeoutError(f"The screen shows:\n{self.text}")

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda: text in self.text)

    def wait_for_dialog(self, text: str) -> None:
        """For one that appears unasked: returns once it has stopped ignoring keys."""
        self.wait_for(text)
        takes_keys_at = time.monotonic() + GUARD_MS / 1000
        self.wait_until(lambda: time.monotonic() > takes_keys_at)

    def wait_for_exit(self) -> int:
        self.wait_until(lambda: self.process.poll() is not None)
        self.read_until_quiet(0)
        return self.process.returncode
