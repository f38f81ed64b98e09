"""A visitor's terminal: its size, its settings, and what is typed in it. It outlasts a worker."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Final

from gomoku_tui.play.lobby import NetworkErrorKind

_DEFAULT_WIDTH: Final = 80
_DEFAULT_HEIGHT: Final = 24
# Drawing more would delay the other visitors.
_MAX_WIDTH: Final = 320
_MAX_HEIGHT: Final = 100
_BYTES_PER_READ: Final = 128
_MAX_UNREAD_BYTES: Final = 1 << 20
# Undoes every mode that `ui/terminal/output.py` sets.
RESTORE: Final = (
    b"\x1b[m\x1b[?1016l\x1b[?1004l\x1b[?2004l"
    b"\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[?1049l\x1b[?25h\x1b[?7h"
)


class Terminal:
    def __init__(
        self, command: str, environment: Mapping[str, str], send: Callable[[bytes], None]
    ) -> None:
        self.command = command
        self.environment = environment
        self.size = (_DEFAULT_WIDTH, _DEFAULT_HEIGHT)
        self.pixels = (0, 0)
        self.ended = asyncio.Event()
        self.ended_by: NetworkErrorKind | None = None
        self.is_restored = True  # No app has left it in its own modes.
        self._send = send
        self._unread = bytearray()
        self._changed = asyncio.Event()

    # For the app

    def say(self, line: str) -> None:
        """While no app is shown."""
        self._send(f"{line}\r\n".encode(errors="replace"))

    def draw(self, data: bytes) -> None:
        self.is_restored = False
        self._send(data)

    def restore(self) -> None:
        """After an app that could not do so itself."""
        if not self.is_restored:
            self.is_restored = True
            self._send(RESTORE)

    async def read(self) -> bytes:
        """What was typed. It is empty after a resize."""
        if not self._unread:
            await self._changed.wait()
        self._changed.clear()
        data = bytes(self._unread[:_BYTES_PER_READ])
        del self._unread[:_BYTES_PER_READ]
        return data

    def discard_input(self) -> None:
        self._unread.clear()

    # For the connection

    def receive(self, data: bytes) -> None:
        self._unread += data
        self._changed.set()
        if len(self._unread) > _MAX_UNREAD_BYTES:
            self.dismiss(NetworkErrorKind.TOO_FAST)

    def resize(self, width: int, height: int, pixel_width: int = 0, pixel_height: int = 0) -> None:
        """A client whose own input is no terminal reports 0x0."""
        is_whole = width <= _MAX_WIDTH and height <= _MAX_HEIGHT
        self.pixels = (pixel_width, pixel_height) if is_whole else (0, 0)
        width = min(width or _DEFAULT_WIDTH, _MAX_WIDTH)
        height = min(height or _DEFAULT_HEIGHT, _MAX_HEIGHT)
        self.size = (width, height)
        self._changed.set()

    def dismiss(self, kind: NetworkErrorKind) -> None:
        self.ended_by = kind
        self.end()

    def end(self) -> None:
        self.discard_input()
        self.ended.set()
