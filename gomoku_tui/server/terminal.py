"""A visitor's terminal: its size, its settings, and what is typed in it."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Final

from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server.limits import RateLimiter

_DEFAULT_WIDTH: Final = 80
_DEFAULT_HEIGHT: Final = 24
# Drawing more would delay the other visitors.
_MAX_WIDTH: Final = 320
_MAX_HEIGHT: Final = 100
_MAX_KEYS_PER_SECOND: Final = 100
_BYTES_PER_READ: Final = 128
_MAX_UNREAD_BYTES: Final = 1 << 20


class Terminal:
    encoding = "utf-8"

    def __init__(
        self,
        command: str,
        environment: Mapping[str, str],
        send: Callable[[bytes], None],
        time_source: TimeSource,
    ) -> None:
        self.command = command
        self.environment = environment
        self.size = (_DEFAULT_WIDTH, _DEFAULT_HEIGHT)
        self.pixels = (0, 0)
        self.ended_by: NetworkErrorKind | None = None
        self._send = send
        self._time_source = time_source
        self._rate_limiter = RateLimiter(_MAX_KEYS_PER_SECOND, time_source)
        self._unread = b""
        self._changed = asyncio.Event()
        self._ended = False

    # For the app

    def write(self, text: str) -> None:
        self._send(text.encode(errors="replace"))

    async def read(self) -> bytes | None:
        """What was typed. It is empty after a resize, and None once the visit has ended."""
        if not self._unread and not self._ended:
            await self._changed.wait()
        self._changed.clear()
        if self._ended:
            return None
        data = self._unread[:_BYTES_PER_READ]
        self._unread = self._unread[_BYTES_PER_READ:]
        return data

    async def pace(self, keys: int) -> None:
        """Let other tasks run, and wait if the visitor types faster than the limit."""
        delay = self._rate_limiter.spend(keys)
        if delay:
            await self._time_source.sleep(delay)
        await asyncio.sleep(0)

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
        self._ended = True
        self._unread = b""
        self._changed.set()
