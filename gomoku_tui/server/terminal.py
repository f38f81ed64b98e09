"""A visitor's terminal: its size, its settings, and what is typed in it."""

import asyncio
import codecs
from collections.abc import Callable, Mapping
from typing import Final

from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server.limits import RateLimiter

_LARGEST: Final = (320, 100)  # Drawing more would hold up the other visitors.
_KEYS_A_SECOND: Final = 100
_CHUNK: Final = 128
_MOST_UNREAD: Final = 1 << 20


class Terminal:
    def __init__(
        self,
        command: str,
        environment: Mapping[str, str],
        send: Callable[[bytes], None],
        time_source: TimeSource,
    ) -> None:
        self.command = command
        self.environment = environment
        self.size = (80, 24)
        self.ended_by: NetworkErrorKind | None = None
        self._send = send
        self._time_source = time_source
        self._rate_limiter = RateLimiter(_KEYS_A_SECOND, time_source)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unread = ""
        self._stirred = asyncio.Event()
        self._over = False

    # For the app

    def write(self, text: str) -> None:
        self._send(text.encode(errors="replace"))

    async def read(self) -> str | None:
        if not (self._unread or self._over):
            await self._stirred.wait()
        self._stirred.clear()
        text, self._unread = self._unread[:_CHUNK], self._unread[_CHUNK:]
        return None if self._over else text

    async def pace(self, keys: int) -> None:
        if overdrawn := self._rate_limiter.spend(keys):
            await self._time_source.sleep(overdrawn)
        await asyncio.sleep(0)

    # For the connection

    def receive(self, data: bytes) -> None:
        self._unread += self._decoder.decode(data)
        self._stirred.set()
        if len(self._unread) > _MOST_UNREAD:
            self.dismiss(NetworkErrorKind.TOO_FAST)

    def resize(self, width: int, height: int) -> None:
        """A client whose own input is no terminal reports 0x0."""
        self.size = (min(width or 80, _LARGEST[0]), min(height or 24, _LARGEST[1]))
        self._stirred.set()

    def dismiss(self, kind: NetworkErrorKind) -> None:
        self.ended_by = kind
        self.end()

    def end(self) -> None:
        self._over, self._unread = True, ""
        self._stirred.set()
