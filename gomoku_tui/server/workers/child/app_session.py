"""All that one app in a worker gets from the server: a terminal, links and engines."""

import asyncio
import time
from itertools import count
from typing import Final

from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol.link import Link
from gomoku_tui.server.workers import frames
from gomoku_tui.server.workers.child.engines import RemoteEnginePool
from gomoku_tui.server.workers.child.fair_loop import CpuShare
from gomoku_tui.server.workers.child.terminal import RemoteTerminal

_SHORTEST_REPORTED_DELAY_MS: Final = 20


class AppSession:
    def __init__(
        self, start: frames.Start, send: frames.SendFrame, time_source: TimeSource
    ) -> None:
        self.start = start
        self.time_source = time_source
        self.share = CpuShare()
        self.terminal = RemoteTerminal(start, send, self.share, time_source)
        self.engines = RemoteEnginePool(start.app, send, start.longest_search_ms)
        self.in_network_game = False
        self._send = send
        self._link_numbers = count()
        self._links: dict[int, _PipeLink] = {}
        self._state: frames.AppState | None = None

    async def connect(self) -> Link:
        """To the tables, under the visitor's identity."""
        number = next(self._link_numbers)
        self._links = {key: link for key, link in self._links.items() if link.is_open}
        self._links[number] = _PipeLink(self.start.app, number, self._send)
        if self.terminal.is_gone:
            self._links[number].close()
        return self._links[number]

    def report_state(self, language: str, local_match_id: int | None) -> None:
        state = frames.AppState(self.start.app, language, local_match_id)
        if state != self._state:
            self._state = state
            self._send(state)

    def report_delay(self) -> None:
        milliseconds = round(1000 * self.share.take_waited_seconds(time.monotonic()))
        if self.in_network_game and milliseconds >= _SHORTEST_REPORTED_DELAY_MS:
            self._send(frames.Delayed(self.start.app, milliseconds))

    def handle(self, frame: frames.ToApp) -> None:
        self.share.input_at = time.monotonic()
        match frame:
            case frames.Input():
                self.terminal.receive(frame)
            case frames.WireData():
                if frame.link in self._links:
                    self._links[frame.link].lines.put_nowait(frame.data)
            case frames.SeatState():
                self.share.is_seated = frame.seated
                self.in_network_game = frame.in_network_game
            case frames.Stop():
                self.end()
            case _:
                self.engines.handle(frame)

    def end(self) -> None:
        self.terminal.end()
        for link in self._links.values():
            link.close()


class _PipeLink:
    def __init__(self, app: int, number: int, send: frames.SendFrame) -> None:
        self.lines: asyncio.Queue[bytes] = asyncio.Queue()
        self.is_open = True
        self._app = app
        self._number = number
        self._send = send

    def send(self, line: bytes) -> None:
        if self.is_open:
            self._send(frames.WireData(self._app, self._number, line))

    async def receive(self) -> bytes:
        return await self.lines.get()

    def close(self) -> None:
        self.send(b"")
        self.is_open = False
        self.lines.put_nowait(b"")
