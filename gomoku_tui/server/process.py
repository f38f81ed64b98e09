"""What a server needs of its process: a lock, sockets, signals and garbage collection."""

import asyncio
import gc
import os
import signal
import sqlite3
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Final

from gomoku_tui.i18n.language import _

_GROWTH_BEFORE_COLLECTION: Final = 1.5
_YOUNG_COLLECTIONS_PER_SECOND: Final = 10
_NEVER: Final = 1 << 30
_OPEN_FILES_IF_UNLIMITED: Final = 10_000


class StartError(Exception):
    """The server cannot start. The message is for the user."""


def lock_folder(folder: Path) -> sqlite3.Connection:
    """Held until closed. SQLite's lock works on every platform, and ends with the process."""
    try:
        lock = sqlite3.connect(folder / "lock", timeout=1)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise StartError(f"{folder}: {error}") from error
        message = _("Another server is using {folder}. GOMOKU_HOME gives this one its own.")
        raise StartError(message.format(folder=folder)) from error
    return lock


def raise_open_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        _soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = hard_limit if hard_limit > 0 else _OPEN_FILES_IF_UNLIMITED
        with suppress(ValueError):  # The system allows fewer, so the limit stays as it is.
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard_limit))


def set_on_stop_signal(event: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def on_signal(_number: int, _frame: object) -> None:
        loop.call_soon_threadsafe(event.set)

    signal.signal(signal.SIGTERM, on_signal)
    signal.signal(signal.SIGINT, on_signal)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
        signal.signal(signal.SIGHUP, on_signal)  # Under nohup, a hang-up stays ignored.


def set_on_end_of_input(event: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def wait_for_end() -> None:
        os.read(0, 1)
        loop.call_soon_threadsafe(event.set)

    threading.Thread(target=wait_for_end, daemon=True).start()


async def collect_garbage_on_growth() -> None:
    """A full collection stops every table for a moment, so run one only when memory has grown."""
    gc.freeze()  # The modules need never be searched again.
    young_threshold, middle_threshold, _full_threshold = gc.get_threshold()
    gc.set_threshold(young_threshold, middle_threshold, _NEVER)
    while True:
        limit = sys.getallocatedblocks() * _GROWTH_BEFORE_COLLECTION
        while sys.getallocatedblocks() < limit:
            await _collect_young_objects_for_a_second()
        gc.collect()


async def _collect_young_objects_for_a_second() -> None:
    """A move frees as many objects as it makes, so Python would collect late, and for long."""
    for _collection in range(_YOUNG_COLLECTIONS_PER_SECOND):
        await asyncio.sleep(1 / _YOUNG_COLLECTIONS_PER_SECOND)
        gc.collect(generation=1)
