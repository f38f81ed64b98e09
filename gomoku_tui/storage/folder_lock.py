"""Keeps a restore apart from apps and servers.

These are SQLite's locks, which work on every platform and end with the process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Final

from gomoku_tui.storage.connections import connect, is_busy

LOCK_NAME: Final = "lock"
_WAIT_SECONDS: Final = 1


class FolderInUse(Exception):
    pass


@contextmanager
def shared_lock(folder: Path) -> Iterator[None]:
    """For an app. Raises `FolderInUse` during a restore."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(_connect(folder / LOCK_NAME))
            lock.executescript("BEGIN; SELECT * FROM sqlite_master")
        except (OSError, sqlite3.Error) as error:  # An app also runs with a read-only folder.
            if is_busy(error):
                raise FolderInUse from error
        yield


@contextmanager
def exclusive_lock(folder: Path) -> Iterator[None]:
    """Raises `FolderInUse` or `sqlite3.Error`."""
    with _connect(folder / LOCK_NAME) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if is_busy(error):
                raise FolderInUse from error
            raise
        yield


def require_closed(database: Path) -> None:
    """Raises `FolderInUse` if a program has it open, such as an import or an app of release 1.0."""
    if not database.is_file():
        return
    try:
        with _connect(database) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # A damaged file is a reason to restore, not to refuse.
        if is_busy(error):
            raise FolderInUse from error


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(connect(path, _WAIT_SECONDS))
