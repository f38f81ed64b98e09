"""What carries a client's lines to the server and back."""

import asyncio
from contextvars import Context
from typing import Protocol

from gomoku_tui.net.hall import Hall
from gomoku_tui.net.identity import Visitor
from gomoku_tui.net.visit import Visit


class Link(Protocol):
    def send(self, line: bytes) -> None: ...

    async def receive(self) -> bytes:
        """The next line, or nothing once the link is down."""

    def close(self) -> None: ...


class InnerLink:
    """For an app that runs in the server's own process. It gets what any client gets."""

    def __init__(self, hall: Hall, visitor: Visitor) -> None:
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        self._visit = Visit(hall, lambda _code: visitor, self._lines.put_nowait, self.close)
        self._loop = asyncio.get_running_loop()

    def send(self, line: bytes) -> None:
        # A context of its own, or the server would log in the sender's language.
        self._loop.call_soon(self._visit.receive, line, context=Context())

    async def receive(self) -> bytes:
        return await self._lines.get()

    def close(self) -> None:
        self._loop.call_soon(self._visit.end, context=Context())
        self._lines.put_nowait(b"")
