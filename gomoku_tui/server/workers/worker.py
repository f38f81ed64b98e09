"""One worker, as the tables' process sees it: its apps, and whether it still answers."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import Final

from gomoku_tui.play.time_source import Timer, TimeSource
from gomoku_tui.server.log import log
from gomoku_tui.server.workers import frames
from gomoku_tui.server.workers.process import WorkerProcess
from gomoku_tui.server.workers.remote_app import RemoteApp

_PING_MS: Final = 250
# Silence is counted in these intervals. If the server itself is stopped, that counts as one.
_INTERVALS_UNTIL_STALLED: Final = 3
_INTERVALS_UNTIL_HUNG: Final = 40
_INTERVALS_TO_START: Final = 240
_STOP_MS: Final = 3000


class Worker:
    def __init__(
        self, process: WorkerProcess, time_source: TimeSource, on_end: Callable[["Worker"], None]
    ) -> None:
        self.apps: dict[int, RemoteApp] = {}
        self.started_at = time_source.now()
        self._process = process
        self._time_source = time_source
        self._on_end = on_end
        self._reader = frames.FrameReader[frames.FromWorker](frames.FromWorker)
        self._last_heard: int | None = None
        self._silent_intervals = 0
        self._timer: Timer | None = None
        self._is_stopping = False
        # In a visitor's context, the server would write its log in that visitor's language.
        self._task = asyncio.create_task(self._run(), context=Context())

    @property
    def is_stalled(self) -> bool:
        return self._silent_intervals > _INTERVALS_UNTIL_STALLED

    def send(self, frame: frames.Frame) -> None:
        self._process.write(frames.encode(frame))

    def add(self, app: RemoteApp) -> None:
        self.apps[app.number] = app
        if not self._timer:
            self._silent_intervals = 0
            self._ping()

    def remove(self, app: RemoteApp) -> None:
        del self.apps[app.number]
        if self._timer and not self.apps:
            self._timer.cancel()
            self._timer = None

    async def stop(self) -> None:
        """Its apps get a moment to save their local games."""
        self._is_stopping = True
        self._process.end_input()
        deadline = self._time_source.call_later(_STOP_MS, self._process.kill)
        await self._task
        deadline.cancel()

    async def _run(self) -> None:
        try:
            ending = await self._process.run(self._receive)
        except Exception:
            log.exception("A worker's frame could not be handled.")
            ending = "killed"
        if not self._is_stopping:
            log.error(f"A worker ended ({ending}) with {len(self.apps)} terminals.")
            # The time of a stall has been given back already.
            since = self._time_source.now() if self.is_stalled else self._last_heard
            self._hold_clocks(since, pause=True)
        self._on_end(self)
        for app in self.apps.values():
            app.on_worker_lost()

    def _receive(self, data: bytes) -> None:
        self._last_heard = self._time_source.now()
        self._silent_intervals = 0
        for frame in self._reader.feed(data):
            if not isinstance(frame, frames.Ping) and frame.app in self.apps:
                self.apps[frame.app].handle(frame)

    def _ping(self) -> None:
        self.send(frames.Ping())
        self._timer = self._time_source.call_later(_PING_MS, self._check_silence)

    def _check_silence(self) -> None:
        self._silent_intervals += 1
        has_started = self._last_heard is not None
        limit = _INTERVALS_UNTIL_HUNG if has_started else _INTERVALS_TO_START
        if self._silent_intervals == _INTERVALS_UNTIL_STALLED + 1:
            # A pause would refuse the moves that are typed during the stall.
            self._hold_clocks(self._last_heard, pause=False)
        if self._silent_intervals == limit:
            log.error("A worker does not answer.")
            self._process.kill()
        self._ping()

    def _hold_clocks(self, since: int | None, *, pause: bool) -> None:
        if since is not None:
            for app in self.apps.values():
                app.hold_clocks(since, pause=pause)
