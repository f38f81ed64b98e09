"""Runs a worker's apps, and hands each its frames."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import Context
from typing import Final

from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server.log import log
from gomoku_tui.server.workers import frames
from gomoku_tui.server.workers.child.app_session import AppSession
from gomoku_tui.server.workers.child.fair_loop import current_share

RunApp = Callable[[AppSession], Awaitable[int]]  # Returns the exit status.

_OPENING_CHECK_SECONDS: Final = 0.02
_MAX_OPENING_CHECKS: Final = 100


class AppHost:
    def __init__(
        self, run_app: RunApp, write: Callable[[bytes], None], time_source: TimeSource
    ) -> None:
        self.sessions: dict[int, AppSession] = {}
        self._run_app = run_app
        self._write = write
        self._time_source = time_source
        self._reader = frames.FrameReader[frames.ToWorker](frames.ToWorker)
        self._waiting: list[AppSession] = []
        self._opener: asyncio.Task[None] | None = None
        self._app_tasks: set[asyncio.Task[None]] = set()

    def receive(self, data: bytes) -> None:
        for frame in self._reader.feed(data):
            if isinstance(frame, frames.Ping):
                self._send(frame)
                for session in self.sessions.values():
                    session.report_delay()
            elif isinstance(frame, frames.Start):
                self._add(AppSession(frame, self._send, self._time_source))
            elif frame.app in self.sessions:
                self.sessions[frame.app].handle(frame)

    async def close(self) -> None:
        for session in self.sessions.values():
            session.end()
        if self._opener:
            self._opener.cancel()
        await asyncio.gather(*self._app_tasks)

    def _send(self, frame: frames.Frame) -> None:
        self._write(frames.encode(frame))

    def _add(self, session: AppSession) -> None:
        self.sessions[session.start.app] = session
        self._waiting.append(session)
        if not self._opener or self._opener.done():
            self._opener = asyncio.create_task(self._open_apps())

    async def _open_apps(self) -> None:
        """One at a time, so that the first need not wait for the last. Those with a seat first."""
        while self._waiting:
            session = max(self._waiting, key=lambda session: session.share.is_seated)
            self._waiting.remove(session)
            if session.terminal.is_gone:
                del self.sessions[session.start.app]
                continue
            context = Context()
            context.run(current_share.set, session.share)
            task = asyncio.create_task(self._run(session), context=context)
            self._app_tasks.add(task)
            task.add_done_callback(self._app_tasks.discard)
            await _wait_until_open(session)

    async def _run(self, session: AppSession) -> None:
        try:
            status = await self._run_app(session)
        except Exception as error:
            if not session.terminal.is_gone:  # Otherwise it failed because the visitor had left.
                log.error("A visitor's app failed.", exc_info=error)
            status = 1
        session.end()
        del self.sessions[session.start.app]
        self._send(frames.Exited(session.start.app, status))


async def _wait_until_open(session: AppSession) -> None:
    """That is, until the app has drawn something, and then has nothing to do."""
    for _check in range(_MAX_OPENING_CHECKS):
        await asyncio.sleep(_OPENING_CHECK_SECONDS)
        if session.terminal.is_gone or (session.terminal.has_output and not session.share.calls):
            return
