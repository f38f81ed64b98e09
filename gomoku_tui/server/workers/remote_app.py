"""An app in a worker, as the tables' process sees it: its terminal, its links and its engines."""

import asyncio
from functools import partial
from typing import Final

from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.server.client_session import ClientSession
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.terminal import Terminal
from gomoku_tui.server.workers import frames
from gomoku_tui.server.workers.engine_lender import EngineLender
from gomoku_tui.server.workers.frames import Destination

_MAX_UNTAKEN_INPUTS: Final = 64  # Further input waits in the `Terminal`.


class RemoteApp:
    def __init__(
        self,
        start: frames.Start,
        send: frames.SendFrame,
        terminal: Terminal,
        visitor: Visitor,
        club: Club,
        engines: EnginePool,
    ) -> None:
        self.number = start.app
        self.state = frames.AppState(start.app, "", None)
        self._start = start
        self._send_to_worker = send
        self._terminal = terminal
        self._visitor = visitor
        self._club = club
        self._registry = club.registry
        self._lender = EngineLender(engines, self._send)
        self._sessions: dict[int, ClientSession] = {}  # By link.
        self._seat_state = frames.SeatState(start.app)
        self._untaken_inputs = 0
        self._input_taken = asyncio.Event()
        self._was_at_a_table = False
        self._has_drawn = asyncio.Event()
        self._status: asyncio.Future[int | None] = asyncio.Future()
        self.restart_destination = start.destination  # Where it would start again. Set as it ends.

    async def run(self, *, is_restart: bool) -> int | None:
        """Returns the exit status, or None if the worker was lost."""
        self._send_to_worker(self._start)
        self._send_seat_state()
        tasks = [
            asyncio.create_task(self._forward_input(is_restart)),
            asyncio.create_task(self._end_with_terminal()),
        ]
        try:
            return await self._status
        finally:
            for task in tasks:
                task.cancel()
            self._send_to_worker(frames.Stop(self.number))
            self.restart_destination = self._current_destination()
            self._lender.close()
            for session in self._sessions.values():
                session.end()

    def hold_clocks(self, since: int, *, pause: bool) -> None:
        if self._is_playing:
            self._registry.hold_clocks(self._visitor, since, pause=pause)

    @property
    def _is_playing(self) -> bool:
        """Through this app, and not through another of the visitor's."""
        room = self._registry.room_of(self._visitor)
        return room is not None and any(each.room is room for each in self._sessions.values())

    def on_worker_lost(self) -> None:
        self._finish(None)

    def handle(self, frame: frames.FromApp) -> None:
        match frame:
            case frames.Output():
                self._terminal.draw(frame.data)
                self._has_drawn.set()
            case frames.InputTaken():
                self._untaken_inputs -= frame.frames
                self._input_taken.set()
            case frames.Delayed():
                if self._is_playing:
                    self._registry.refund(self._visitor, frame.milliseconds)
            case frames.WireData():
                self._receive_wire_data(frame.link, frame.data)
            case frames.AppState():
                self.state = frame
            case frames.Exited():
                self._terminal.is_restored = True
                self._finish(frame.status)
            case _:
                self._lender.handle(frame)

    def _finish(self, status: int | None) -> None:
        if not self._status.done():
            self._status.set_result(status)

    def _current_destination(self) -> Destination:
        if self.state.local_match_id:
            return Destination("local game", match_id=self.state.local_match_id)
        own_room = self._registry.room_of(self._visitor)
        for session in self._sessions.values():
            if session.room and session.room is not own_room and not session.room.closed:
                is_own_slow_game = self._visitor.id in session.room.record.visitors
                return Destination("join" if is_own_slow_game else "watch", session.room.code)
        is_on_its_way = self._start.destination.kind != "local game" and not self._was_at_a_table
        if is_on_its_way or not self._has_drawn.is_set():
            return self._start.destination
        return Destination()

    # The terminal

    async def _forward_input(self, is_restart: bool) -> None:
        terminal = self._terminal
        if is_restart:  # What was typed meanwhile was meant for a screen that is gone.
            await self._has_drawn.wait()
            terminal.discard_input()
        while True:
            data = await terminal.read()
            self._send(frames.Input(self.number, data, terminal.size, terminal.pixels))
            self._untaken_inputs += 1
            while self._untaken_inputs >= _MAX_UNTAKEN_INPUTS:
                self._input_taken.clear()
                await self._input_taken.wait()

    async def _end_with_terminal(self) -> None:
        """The visitor does not wait for a busy worker to close the app."""
        await self._terminal.ended.wait()
        self._finish(0)

    # The tables

    def _receive_wire_data(self, link: int, data: bytes) -> None:
        if not data:
            if link in self._sessions:
                self._sessions.pop(link).end()
            return
        if link not in self._sessions:
            send = partial(self._send_wire_data, link)
            self._sessions[link] = ClientSession(
                self._club, lambda _rejoin_code: self._visitor, send, lambda: send(b"")
            )
        self._sessions[link].receive(data)
        if self._sessions[link].room:
            self._was_at_a_table = True

    def _send_wire_data(self, link: int, data: bytes) -> None:
        self._send(frames.WireData(self.number, link, data))

    def _send(self, frame: frames.Frame) -> None:
        self._send_seat_state()
        self._send_to_worker(frame)

    def _send_seat_state(self) -> None:
        seat_state = frames.SeatState(
            self.number,
            seated=self._registry.room_of(self._visitor) is not None,
            in_network_game=self._registry.match_of(self._visitor) is not None,
        )
        if seat_state != self._seat_state:
            self._seat_state = seat_state
            self._send_to_worker(seat_state)
