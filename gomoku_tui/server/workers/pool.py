"""Takes each visitor's terminal to a worker, and to another if that one is lost."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import Final

from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.language import _, locale_language, use_language
from gomoku_tui.i18n.network import network_error_text, rejoin_line
from gomoku_tui.i18n.problems import dumb_terminal_text
from gomoku_tui.play.lobby import NetworkError
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol.address import LOOPBACK, Address
from gomoku_tui.server.admission import Admit
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.online import Connection
from gomoku_tui.server.terminal import Terminal
from gomoku_tui.server.workers import frames
from gomoku_tui.server.workers.command import VisitorCommand, parse_command
from gomoku_tui.server.workers.process import WorkerProcess
from gomoku_tui.server.workers.remote_app import RemoteApp
from gomoku_tui.server.workers.worker import Worker

# A visit ends when it loses so many workers within this time, since it may be what kills them.
_MAX_LOSSES: Final = 3
_LOSSES_COUNT_MS: Final = 60_000
_MIN_LIFE_MS: Final = 10_000  # One that ends sooner is replaced only when a terminal needs it.


class WorkerPool:
    def __init__(
        self,
        club: Club,
        engines: EnginePool,
        new_process: Callable[[], WorkerProcess],
        time_source: TimeSource,
    ) -> None:
        self.address = Address(LOOPBACK)  # For invitations. The server sets it once it listens.
        self._club = club
        self._time_source = time_source
        self._engines = engines
        self._new_process = new_process
        self._workers: list[Worker] = []
        self._app_numbers = count()
        self._is_closed = False

    def start_workers(self) -> None:
        """Those that are missing. Otherwise the next terminal starts them."""
        while len(self._workers) < self._club.limits.workers:
            self._workers.append(Worker(self._new_process(), self._time_source, self._on_end))

    async def close(self) -> None:
        self._is_closed = True
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    async def run_app(self, terminal: Terminal, admit: Admit) -> int:
        """One visit. Returns the exit status."""
        use_language(locale_language({"LANG": "C", **terminal.environment}))
        if terminal.environment.get("TERM") == "dumb":
            terminal.say(dumb_terminal_text())
            return 2
        command = parse_command(terminal.command)
        if not command:
            terminal.say(_("The commands are: new, join CODE, watch CODE, rejoin CODE, help."))
            return 2
        try:
            visitor = admit(command.rejoin_code)
        except NetworkError as error:
            terminal.say(network_error_text(error))
            return 1
        if visitor.rejoin_code:  # It stays on the screen if the connection drops.
            terminal.say(rejoin_line(visitor.rejoin_code))
        connection = Connection(visitor, terminal.dismiss)
        self._club.online.add(connection)
        try:
            status = await self._run_with_restarts(terminal, visitor, command)
        finally:
            self._club.online.remove(connection)
        self._say_goodbye(terminal, visitor, status)
        return status

    async def _run_with_restarts(
        self, terminal: Terminal, visitor: Visitor, command: VisitorCommand
    ) -> int:
        losses: list[int] = []  # Their times.
        while len(losses) < _MAX_LOSSES and not self._is_closed:
            self.start_workers()
            worker = min(self._workers, key=lambda each: (each.is_stalled, len(each.apps)))
            start = self._start_frame(terminal, visitor, command)
            app = RemoteApp(start, worker.send, terminal, visitor, self._club, self._engines)
            worker.add(app)
            try:
                status = await app.run(is_restart=bool(losses))
            finally:
                worker.remove(app)
                terminal.restore()
            if app.state.language:
                use_language(app.state.language)
            if status is not None:
                return status
            terminal.say(_("The server is starting your screen again. Your game is saved."))
            command = command._replace(destination=app.restart_destination)
            now = self._time_source.now()
            losses = [time for time in losses if now - time < _LOSSES_COUNT_MS]
            losses.append(now)
        return 1

    def _start_frame(
        self, terminal: Terminal, visitor: Visitor, command: VisitorCommand
    ) -> frames.Start:
        return frames.Start(
            app=next(self._app_numbers),
            visitor_id=visitor.id,
            environment=dict(terminal.environment),
            size=terminal.size,
            pixels=terminal.pixels,
            display=command.display,
            destination=command.destination,
            address=self.address,
            longest_search_ms=self._engines.longest_ms,
        )

    def _on_end(self, worker: Worker) -> None:
        self._workers.remove(worker)
        life_ms = self._time_source.now() - worker.started_at
        if life_ms >= _MIN_LIFE_MS and not self._is_closed:
            self.start_workers()

    def _say_goodbye(self, terminal: Terminal, visitor: Visitor, status: int) -> None:
        if terminal.ended_by:
            terminal.say(network_error_text(NetworkError(terminal.ended_by)))
        elif status:
            terminal.say(
                _("Something went wrong, and the server has logged it. Your game is saved.")
            )
        if visitor.rejoin_code and self._club.registry.room_of(visitor):
            command = self.address.ssh("rejoin", visitor.rejoin_code, name=visitor.untagged_name)
            terminal.say(_("To return to your seat: {command}").format(command=command))
