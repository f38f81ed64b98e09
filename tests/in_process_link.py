"""A client's link to a server in the test's own process."""

import asyncio
from contextvars import Context

from gomoku_tui.server.client_session import ClientSession
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.identity import Visitor


class InProcessLink:
    def __init__(self, club: Club, visitor: Visitor) -> None:
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        self._session = ClientSession(
            club,
            admit=lambda _rejoin_code: visitor,
            send=self._lines.put_nowait,
            hang_up=self.close,
        )
        self._loop = asyncio.get_running_loop()

    def send(self, line: bytes) -> None:
        # In the sender's context, the server would write its log in the sender's language.
        self._loop.call_soon(self._session.receive, line, context=Context())

    async def receive(self) -> bytes:
        return await self._lines.get()

    def close(self) -> None:
        self._loop.call_soon(self._session.end, context=Context())
        self._lines.put_nowait(b"")
