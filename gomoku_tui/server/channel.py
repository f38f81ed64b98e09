"""One SSH channel. It carries the wire protocol, a terminal or one command, and nothing else."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

import asyncssh

from gomoku_tui.play.lobby import NetworkErrorKind
from gomoku_tui.protocol import wire
from gomoku_tui.protocol.asyncssh_private import socket_transport
from gomoku_tui.server.admission import Admit
from gomoku_tui.server.client_session import ClientSession
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.commands.catalogue import is_club_command, starts_as_app_command
from gomoku_tui.server.commands.runner import CommandRunner
from gomoku_tui.server.log import log
from gomoku_tui.server.terminal import Terminal
from gomoku_tui.server.workers.command import parse_command

RunApp = Callable[[Terminal, Admit], Awaitable[int]]  # Returns the exit status.

_MAX_UNSENT_BYTES: Final = 2 << 20


class Channel(asyncssh.SSHServerSession[bytes]):
    def __init__(
        self,
        connection: asyncssh.SSHServerConnection,
        club: Club,
        admit: Admit,
        run_app: RunApp,
        app_tasks: set[asyncio.Task[None]],
    ) -> None:
        """`app_tasks` holds the running apps of the whole server."""
        self.last_active = club.time_source.now()
        self.closed = False
        self._connection = connection
        self._socket = socket_transport(connection)
        self._club = club
        self._admit = admit
        self._run_app = run_app
        self._app_tasks = app_tasks
        self._receiver: ClientSession | Terminal | None = None
        self._command_task: asyncio.Task[None] | None = None
        self._may_write = asyncio.Event()
        self._may_write.set()

    def dismiss(self, kind: NetworkErrorKind) -> None:
        """End the visit, and tell the visitor why."""
        if self._receiver:
            self._receiver.dismiss(kind)

    # Called by asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # No shell ever runs it.

    def subsystem_requested(self, subsystem: str) -> bool:
        return subsystem == wire.SUBSYSTEM

    def session_started(self) -> None:
        command = self._channel.get_command() or ""
        terminal_type = self._channel.get_terminal_type()
        is_for_app = starts_as_app_command(command) or bool(parse_command(command))
        if self._channel.get_subsystem():
            self._receiver = ClientSession(self._club, self._admit, self._send, self._hang_up)
        elif is_club_command(command) or (terminal_type is None and not is_for_app):
            self._command_task = asyncio.create_task(self._run_command_and_exit(command))
        elif terminal_type is None:
            self._refuse(
                "This is a gomoku server, and the game needs a terminal: use ssh -t. "
                "The command help lists what works without one."
            )
        elif len(self._app_tasks) >= self._club.limits.max_terminals:
            self._refuse("The server has no room for another terminal. Try later, or gomoku join.")
        else:
            self._start_app(command, terminal_type)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self.last_active = self._club.time_source.now()
        if self._receiver:
            self._receiver.receive(data)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if isinstance(self._receiver, Terminal):
            self._receiver.resize(width, height, pixwidth, pixheight)

    def eof_received(self) -> bool:
        if isinstance(self._receiver, ClientSession):
            self._receiver.receive(b"\n")  # The last line may lack its newline.
            self._receiver.after_answers(partial(self._exit, 0))
            self._receiver.after_answers(self._receiver.end)
        elif self._receiver:
            self._receiver.end()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed = True
        if self._receiver:
            self._receiver.end()
        if self._command_task:
            self._command_task.cancel()

    def pause_writing(self) -> None:
        self._may_write.clear()

    def resume_writing(self) -> None:
        self._may_write.set()

    # Commands

    async def _run_command_and_exit(self, command: str) -> None:
        environment = self._channel.get_environment()
        runner = CommandRunner(self._club, command, environment, self._print, self._print_error)
        try:
            status = await runner.run(self._admit)
        except Exception:
            log.exception("A command failed.")
            status = 1
        self._exit(status)

    async def _print(self, text: str) -> None:
        await self._may_write.wait()
        if not self._channel.is_closing():
            self._channel.write(self._encode(text))

    def _print_error(self, text: str) -> None:
        if not self._channel.is_closing():
            self._channel.write_stderr(self._encode(text))

    def _encode(self, text: str) -> bytes:
        has_terminal = self._channel.get_terminal_type() is not None
        return (text.replace("\n", "\r\n") if has_terminal else text).encode(errors="replace")

    # Apps

    def _start_app(self, command: str, terminal_type: str) -> None:
        environment = {**self._channel.get_environment(), "TERM": terminal_type}
        terminal = Terminal(command, environment, self._send)
        terminal.resize(*self._channel.get_terminal_size())
        self._receiver = terminal
        task = asyncio.create_task(self._run_app_and_exit(terminal))
        self._app_tasks.add(task)
        task.add_done_callback(self._app_tasks.discard)

    async def _run_app_and_exit(self, terminal: Terminal) -> None:
        try:
            status = await self._run_app(terminal, self._admit)
        except Exception:
            log.exception("A visitor's app failed.")
            status = 1
        self._exit(status)

    # Output

    def _send(self, data: bytes) -> None:
        """Never waits. A client that stops reading is dropped."""
        if self.closed or self._channel.is_closing() or self._socket.is_closing():
            return
        unsent = self._channel.get_write_buffer_size() + self._socket.get_write_buffer_size()
        if unsent > _MAX_UNSENT_BYTES:
            self._connection.abort()
        else:
            self._channel.write(data)

    def _refuse(self, text: str) -> None:
        self._print_error(f"{text}\n")
        self._hang_up()

    def _hang_up(self) -> None:
        self._exit(1)

    def _exit(self, status: int) -> None:
        if not self._channel.is_closing():
            self._channel.exit(status)
