"""The thread on which storage blocks, so that no event loop does."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Final, ParamSpec, TypeVar

from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem

P = ParamSpec("P")
T = TypeVar("T")
Job = Callable[[], None]

_TICK_SECONDS: Final = 0.5
_ANSWER_SECONDS: Final = 5.0
_CLOSE_SECONDS: Final = 5.0


class StorageThread:
    """Runs jobs in order, for one file. It starts with the first job.

    It is a daemon thread, unlike an executor's, so that a stalled disk cannot prevent an exit.
    """

    def __init__(self, path: Path) -> None:
        self.on_tick: Job = lambda: None  # Runs on the thread, between jobs.
        self._path = path
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._loop: asyncio.AbstractEventLoop | None = None

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Await a blocking function. Raises `StorageError` if it has no answer in some seconds."""
        return await self.answer_of(self.start(partial(function, *args, **kwargs)))

    def start(self, function: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self.submit(partial(_fulfil, future, function))
        return future

    async def answer_of(self, future: Future[T], seconds: float = _ANSWER_SECONDS) -> T:
        """Raises `StorageError` after that time, and cancels the job unless it has begun."""
        if future.done():
            return future.result()
        try:
            return await asyncio.wait_for(asyncio.wrap_future(future), seconds)
        except TimeoutError:
            raise StorageError(StorageProblem(ProblemKind.DISK_STALLED, self._path)) from None

    def submit(self, job: Job) -> None:
        """The job keeps the caller's context, and so its language."""
        try:
            self._loop = asyncio.get_running_loop()
        except RuntimeError:  # A command without an event loop may block.
            job()
            return
        self._jobs.put(partial(copy_context().run, job))
        if not self._thread:
            serve = partial(copy_context().run, self._serve)
            self._thread = threading.Thread(target=serve, name="storage", daemon=True)
            self._thread.start()

    def reply(self, callback: Job) -> None:
        """From a job, run the callback on the event loop. From elsewhere, run it now."""
        if self._loop and threading.current_thread() is self._thread:
            with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
                self._loop.call_soon_threadsafe(callback)
        else:
            callback()

    def close(self, last_job: Job = lambda: None) -> bool:
        """Finish the jobs. Returns False if that took too long."""
        if not self._thread:
            last_job()
            return True
        self._jobs.put(last_job)
        self._jobs.put(None)
        self._thread.join(_CLOSE_SECONDS)
        if self._thread.is_alive():
            return False
        self._thread = None
        return True

    def _serve(self) -> None:
        next_tick = time.monotonic() + _TICK_SECONDS
        while True:
            with suppress(Empty):
                job = self._jobs.get(timeout=max(0, next_tick - time.monotonic()))
                if job is None:
                    return
                _run_logged(job)
            if time.monotonic() >= next_tick:
                _run_logged(self.on_tick)
                next_tick = time.monotonic() + _TICK_SECONDS


def _fulfil(future: Future[T], function: Callable[[], T]) -> None:
    if not future.set_running_or_notify_cancel():
        return
    try:
        future.set_result(function())
    except Exception as error:
        future.set_exception(error)


def _run_logged(job: Job) -> None:
    """A bug in one job must not stop all later saves."""
    try:
        job()
    except Exception:
        logging.getLogger("gomoku").exception("A storage job failed.")
