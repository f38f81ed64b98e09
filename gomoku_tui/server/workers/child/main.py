"""A worker's process: frames come by its standard input, and leave by its standard output."""

import asyncio
import os
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import BinaryIO, Final

from gomoku_tui.gomocup.process import parent_death_hook
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server.log import open_log
from gomoku_tui.server.workers.child.fair_loop import FairLoop
from gomoku_tui.server.workers.child.garbage import GarbageCollector
from gomoku_tui.server.workers.child.host import AppHost, RunApp

_READ_BYTES: Final = 1 << 16
_CLOSE_SECONDS: Final = 2


def run_worker(run_app: RunApp) -> None:
    """Until the server closes the input, or is gone."""
    die_with_parent = parent_death_hook()
    if die_with_parent:
        die_with_parent()
    open_log(None)
    output = _Output(os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)  # A stray `print` must not get among the frames.
    FairLoop().run_until_complete(_serve(run_app, output))


async def _serve(run_app: RunApp, output: "_Output") -> None:
    host = AppHost(run_app, output.write, TimeSource())
    input_ended = asyncio.Event()
    arguments = (asyncio.get_running_loop(), host.receive, input_ended.set)
    threading.Thread(target=_read_input, args=arguments, daemon=True).start()
    garbage_collection = asyncio.create_task(GarbageCollector(host.sessions).run())
    await input_ended.wait()
    garbage_collection.cancel()
    await host.close()


def _read_input(
    loop: asyncio.AbstractEventLoop, on_data: Callable[[bytes], None], on_end: Callable[[], None]
) -> None:
    """In a thread, which works on Windows too, and can end a worker whose loop is stuck."""
    while True:
        data = os.read(0, _READ_BYTES)
        if not data:
            break
        loop.call_soon_threadsafe(on_data, data)
    loop.call_soon_threadsafe(on_end)
    time.sleep(_CLOSE_SECONDS)
    os._exit(1)


class _Output:
    """Writes once in each pass of the loop. A full pipe stops the worker until the server reads."""

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self._unwritten = bytearray()

    def write(self, data: bytes) -> None:
        if not self._unwritten:
            asyncio.get_running_loop().call_soon(self._flush, context=Context())
        self._unwritten += data

    def _flush(self) -> None:
        with suppress(OSError):  # The server is gone, so the input ends too.
            self._pipe.write(self._unwritten)
            self._pipe.flush()
        self._unwritten.clear()
