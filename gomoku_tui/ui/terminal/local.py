"""The terminal that this process runs in, on Linux and macOS. Windows keeps Textual's driver.

Textual's own driver ends the app at a byte that is not UTF-8, spins when the terminal is gone,
and turns on a keyboard mode that garbles long text from an input method.
"""

import asyncio
import fcntl
import os
import shutil
import signal
import sys
import termios
import tty
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

assert sys.platform != "win32"  # For the type checker.

_READ_SIZE: Final = 4096


class LocalTerminal:
    def __init__(self) -> None:
        self.environment = os.environ
        self.encoding = sys.stdout.encoding
        self._input = sys.stdin.fileno()
        self._output = sys.stdout.fileno()
        self._usual_mode = termios.tcgetattr(self._input)
        self._received: asyncio.Queue[bytes | None] = asyncio.Queue()

    @property
    def size(self) -> tuple[int, int]:
        """`shutil` prefers COLUMNS and LINES, which do not follow a resize."""
        rows, columns, _width, _height = self._window()
        return (columns, rows) if columns and rows else shutil.get_terminal_size()

    @property
    def pixels(self) -> tuple[int, int]:
        _rows, _columns, width, height = self._window()
        return width, height

    def write(self, text: str) -> None:
        data = text.encode(self.encoding, "replace")
        with suppress(OSError):  # The terminal is gone, which `read` reports.
            while data:
                data = data[os.write(self._output, data) :]

    async def read(self) -> bytes | None:
        return await self._received.get()

    async def pace(self, keys: int) -> None:
        await asyncio.sleep(0)

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Meanwhile keys arrive one by one, and are not echoed."""
        loop = asyncio.get_running_loop()
        tty.setraw(self._input, termios.TCSANOW)  # What was typed ahead is kept.
        os.set_blocking(self._output, True)  # If a program left it otherwise, writes would be lost.
        loop.add_reader(self._input, self._receive)
        loop.add_signal_handler(signal.SIGWINCH, self._received.put_nowait, b"")
        try:
            yield
        finally:
            loop.remove_signal_handler(signal.SIGWINCH)
            loop.remove_reader(self._input)
            self._restore_mode()

    def suspend(self) -> None:
        """Stops the whole job, engines and `make` included, and returns after `fg`."""
        self._restore_mode()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(0, signal.SIGTSTP)
        with suppress(termios.error):
            tty.setraw(self._input, termios.TCSANOW)  # After `bg`, this stops the job again.
        signal.signal(signal.SIGTSTP, handler)
        self._received.put_nowait(b"")  # As after a resize: everything must be drawn again.

    def _window(self) -> list[int]:
        """Zeros for what the system does not know."""
        window = array("H", [0, 0, 0, 0])
        with suppress(OSError):
            fcntl.ioctl(self._output, termios.TIOCGWINSZ, window)
        return window.tolist()

    def _restore_mode(self) -> None:
        with suppress(termios.error):  # Unread mouse reports are dropped, or the shell gets them.
            termios.tcsetattr(self._input, termios.TCSAFLUSH, self._usual_mode)

    def _receive(self) -> None:
        data = b""
        with suppress(OSError):
            data = os.read(self._input, _READ_SIZE)
        if not data:
            asyncio.get_running_loop().remove_reader(self._input)
        self._received.put_nowait(data or None)
