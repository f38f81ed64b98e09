"""How every SQLite connection is opened and set up, and what its errors mean."""

import os
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Final, Literal, TypeVar
from urllib.parse import quote

from gomoku_tui.storage.network_folder import is_network_folder

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
Synchronous = Literal["FULL", "NORMAL"]

BUSY_SECONDS: Final = 2.0
# The suffixes of the files beside a database. A journal holds part of its state.
JOURNALS: Final = ("-wal", "-journal")
COMPANIONS: Final = (*JOURNALS, "-shm")
_CACHE_KIB: Final = 16_000  # Holds the index that a search scans, at 100,000 matches.
_KEPT_LOG_BYTES: Final = 64 << 20  # By default the log stays as large as a migration made it.


def connect(path: Path | str, lock_wait: float = BUSY_SECONDS) -> sqlite3.Connection:
    """A text may be a URI. The connection begins no transaction by itself."""
    return sqlite3.connect(
        path,
        timeout=lock_wait,
        isolation_level=None,
        check_same_thread=False,
        uri=isinstance(path, str),
    )


def uri_of(absolute: PurePath) -> str:
    """`Path.as_uri` would give a Windows share's server as the host, which SQLite refuses."""
    path = absolute.as_posix().removeprefix("/")
    return "file:///" + quote(os.fsencode(path), safe="/:")


def check_sqlite_version() -> None:
    """An older SQLite cannot parse our triggers, and reports a sound file as damaged."""
    if sqlite3.sqlite_version_info < (3, 24):
        cause = f"SQLite 3.24 or later is needed, and this is {sqlite3.sqlite_version}"
        raise sqlite3.NotSupportedError(cause)


def configure(connection: sqlite3.Connection, path: Path, synchronous: Synchronous) -> None:
    is_on_network = is_network_folder(path.resolve().parent)
    mode = _set_journal_mode(connection, "delete" if is_on_network else "wal")
    # With a rollback journal, a commit survives a power cut only at EXTRA.
    level = synchronous if mode == "wal" else "EXTRA"
    connection.execute(f"PRAGMA synchronous = {level}")
    # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
    connection.execute(f"PRAGMA journal_size_limit = {_KEPT_LOG_BYTES}")


def transact(connection: sqlite3.Connection, work: Work[T], *, writing: bool) -> T:
    connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    with connection:
        return work(connection)


def companion(database: Path, suffix: str) -> Path:
    """SQLite follows a link, and keeps its other files beside the real one."""
    return Path(os.path.realpath(database) + suffix)


def is_busy(error: Exception) -> bool:
    return _primary_code(error) == sqlite3.SQLITE_BUSY


def is_damage(error: Exception) -> bool:
    return _primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_unwritable(error: Exception) -> bool:
    """Even a read writes the log's index, which a full disk reports as an I/O error."""
    codes = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL)
    index_codes = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)
    return _primary_code(error) in codes or _extended_code(error) in index_codes


def _primary_code(error: Exception) -> int:
    return _extended_code(error) & 0xFF


def _extended_code(error: Exception) -> int:
    """An error that Python itself raised has none."""
    return getattr(error, "sqlite_errorcode", 0)


def _set_journal_mode(connection: sqlite3.Connection, mode: str) -> str:
    """Returns the mode that the file then has."""
    # This pragma does not wait for a lock, and two processes may be creating the file at once.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return str(connection.execute(f"PRAGMA journal_mode = {mode}").fetchone()[0])
        except sqlite3.OperationalError as error:
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
