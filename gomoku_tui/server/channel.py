"""One SSH channel. It carries the wire protocol or a terminal, and can be made to carry no more."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Final

import asyncssh

from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.protocol import wire
from gomoku_tui.server.client_session import ClientSession
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.server.terminal import Terminal

Admit = Callable[[str], Visitor]  # Takes a rejoin code, or an empty one.
RunApp = Callable[[Terminal, Admit], Awaitable[int]]

_MOST_UNSENT: Final = 2 << 20
_log = logging.getLogger("gomoku")


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self, registry: RoomRegistry, admit: Admit, run_app: RunApp, apps: set[asyncio.Task[None]]
    ) -> None:
        self.heard = registry.time_source.now()
        self.over = False
        self._registry = registry
        self._admit = admit
        self._run_app = run_app
        self._apps = apps
        self._guest: ClientSession | Terminal | None = None

    def dismiss(self, kind: NetworkErrorKind) -> None:
        if self._guest:
            self._guest.dismiss(kind)

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # The app reads it. No shell ever does.

    def subsystem_requested(self, subsystem: str) -> bool:
        return subsystem == wire.SUBSYSTEM

    def session_started(self) -> None:
        channel = self._channel
        if self._guest:
            return
        if channel.get_subsystem():
            self._guest = ClientSession(
                self._registry, self._admit, self._send, lambda: channel.exit(1)
            )
        elif (kind := channel.get_terminal_type()) is None:
            self._refuse("This is a gomoku server, and the game needs a terminal: use ssh -t.")
        elif len(self._apps) >= self._registry.limits.max_terminals:
            self._refuse("The server has no room for another terminal. Try later, or gomoku join.")
        else:
            environment = {**channel.get_environment(), "TERM": kind}
            command = channel.get_command() or ""
            self._guest = Terminal(command, environment, self._send, self._registry.time_source)
            self._guest.resize(*channel.get_terminal_size()[:2])
            self._apps.add(app := asyncio.create_task(self._host(self._guest)))
            app.add_done_callback(self._apps.discard)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.heard = self._registry.time_source.now()
        if self._guest:
            self._guest.receive(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if isinstance(self._guest, Terminal):
            self._guest.resize(width, height)

    def eof_received(self) -> bool:
        if isinstance(self._guest, ClientSession):
            self._guest.receive(b"\n")
            self._channel.exit(0)
        if self._guest:
            self._guest.end()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.over = True
        if self._guest:
            self._guest.end()

    async def _host(self, terminal: Terminal) -> None:
        status = 1
        try:
            status = await self._run_app(terminal, self._admit)
        except Exception:
            _log.exception("A visitor's app failed.")
        self._channel.exit(status)

    def _refuse(self, text: str) -> None:
        self._channel.write_stderr(f"{text}\r\n".encode())
        self._channel.exit(1)

    def _send(self, data: bytes) -> None:
        """Never waits. A client that stops reading is dropped."""
        if self.over or self._channel.is_closing():
            return
        connection = self._channel.get_connection()
        if not (socket := connection._transport):
            return
        # asyncssh tells of the channel's backlog, but not of the socket's.
        if self._channel.get_write_buffer_size() + socket.get_write_buffer_size() > _MOST_UNSENT:
            connection.abort()
        else:
            self._channel.write(data)
