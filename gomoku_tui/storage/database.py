"""The SQLite file: opening it, migrating it, and replacing it when it is damaged."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Final, Literal, TypeVar

from gomoku_tui.storage.damaged_file import (
    corruption,
    damage_as_corruption,
    move_aside,
    salvage_what_was_moved,
)
from gomoku_tui.storage.network_folder import is_network_folder
from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem, error_cause
from gomoku_tui.storage.schema import MIGRATIONS
from gomoku_tui.storage.thread import StorageThread
from gomoku_tui.storage.write_queue import Write, WriteQueue

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
Synchronous = Literal["FULL", "NORMAL"]

_BUSY_SECONDS: Final = 2.0
_REPLACEMENT_SECONDS: Final = 60.0
_CACHE_KIB: Final = 16_000  # Holds the index that a search scans, at 100,000 matches.
_DAMAGED_CODES: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE_CODES: Final = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL)


class Database:
    """Opens on first use and again after a failure. Every failure is a `StorageError`.

    Its methods block. An event loop awaits `thread.run`, or puts a write in `writes`.
    """

    def __init__(self, path: Path, synchronous: Synchronous = "FULL") -> None:
        """NORMAL is much quicker. It survives a kill, but a power cut may lose the last writes."""
        self.path = path
        self.on_moved: Callable[[StorageProblem], None] = lambda problem: None  # On the loop.
        self.generation = 0  # Goes up when another file has taken this one's place.
        self.thread = StorageThread(path)
        self.writes = WriteQueue(self)
        self.thread.on_tick = self.writes.flush
        self._synchronous = synchronous
        self._in_use = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._migrated_copy: sqlite3.Connection | None = None
        self._inode: int | None = None
        self._lock_path = Path(f"{path}.lock")

    def read(self, work: Work[T]) -> T:
        """Run `work` in one transaction, so that all its queries see the same data."""
        return self._run(work, _BUSY_SECONDS, writing=False)

    def write(self, work: Work[T], lock_wait: float = _BUSY_SECONDS) -> T:
        """Run `work` in one transaction, which is committed when this returns."""
        return self._run(work, lock_wait, writing=True)

    def fetch_all(self, query: str, *values: object) -> list[Any]:
        return self.read(lambda connection: connection.execute(query, values).fetchall())

    def fetch_one(self, query: str, *values: object) -> Any:
        """The first row, or None."""
        return self.read(lambda connection: connection.execute(query, values).fetchone())

    def execute(self, statement: str, *values: object) -> None:
        self.write(lambda connection: connection.execute(statement, values))

    def execute_soon(self, statement: str, *values: object) -> None:
        """Queues the statement, and returns at once."""
        self.writes.put(Write(lambda connection: connection.execute(statement, values)))

    def notice_replacement(self) -> None:
        """Raise `generation` if another process has moved or deleted the file."""
        with self._in_use:
            if self._is_replaced():
                self._forget_file()

    def close(self) -> StorageProblem | None:
        """Commit the writes that are waiting. Returns the reason if some are lost."""
        if not self.thread.close(self._flush_and_disconnect):
            return StorageProblem(ProblemKind.DISK_STALLED, self.path)
        return self.writes.problem

    def _flush_and_disconnect(self) -> None:
        self.writes.flush_at_exit()
        self._disconnect()

    def _disconnect(self) -> None:
        for connection in (self._connection, self._migrated_copy):
            if connection:
                connection.close()
        self._connection = None
        self._migrated_copy = None

    def _run(self, work: Work[T], lock_wait: float, *, writing: bool) -> T:
        with self._in_use:
            try:
                return self._run_with_recovery(work, lock_wait, writing=writing)
            except (sqlite3.Error, OSError) as error:
                if _primary_code(error) != sqlite3.SQLITE_BUSY:
                    self._disconnect()
                problem = StorageProblem(ProblemKind.DATABASE_FAILED, self.path, error_cause(error))
                raise StorageError(problem) from error

    def _run_with_recovery(self, work: Work[T], lock_wait: float, *, writing: bool) -> T:
        def attempt() -> T:
            self.notice_replacement()
            connection = self._connect()
            connection.execute(f"PRAGMA busy_timeout = {round(lock_wait * 1000)}")
            with damage_as_corruption():
                return _transact(connection, work, writing=writing)

        if self._migrated_copy and not writing:
            return work(self._migrated_copy)
        try:
            result = attempt()
        except sqlite3.Error as error:
            code = _primary_code(error)
            if code in _DAMAGED_CODES:
                self._replace_damaged_file()
                return attempt()
            if code in _UNWRITABLE_CODES and not writing and self.path.is_file():
                return self._read_unwritable_file(work)
            raise
        went_to_old_file = writing and self._is_replaced()
        return attempt() if went_to_old_file else result

    def _connect(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        self._disconnect()  # A copy in memory is out of date once the file is written.
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._replacement_lock() if self._lock_path.exists() else nullcontext():
            return self._open()

    def _open(self) -> sqlite3.Connection:
        problem = salvage_what_was_moved(self.path)
        if problem:
            self.thread.reply(partial(self.on_moved, problem))
        connection = _new_connection(self.path)
        try:
            self._inode = self.path.stat().st_ino
            with damage_as_corruption():
                self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = self._checked_version(connection)  # First, so that a newer file is not changed.
        is_on_network = is_network_folder(self.path.parent)
        mode = _set_journal_mode(connection, "delete" if is_on_network else "wal")
        # With a rollback journal, a commit survives a power cut only at EXTRA.
        synchronous = self._synchronous if mode == "wal" else "EXTRA"
        connection.execute(f"PRAGMA synchronous = {synchronous}")
        # On macOS a plain fsync leaves the data in the drive's cache. Elsewhere this does nothing.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        if version < len(MIGRATIONS):
            _transact(connection, self._migrate, writing=True)

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version < 0:
            raise corruption("the version is negative")
        if version > len(MIGRATIONS):
            raise StorageError(StorageProblem(ProblemKind.DATABASE_TOO_NEW, self.path))
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        # The version is read again under the lock: another process may have just migrated.
        version = self._checked_version(connection)
        connection.create_function("casefold", 1, str.casefold, deterministic=True)
        for migration in MIGRATIONS[version:]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _read_unwritable_file(self, work: Work[T]) -> T:
        """Read in a read-only folder or on a full disk. An old version is migrated in memory."""
        # With `immutable`, SQLite does not try to create the log's index file.
        uri = f"{self.path.absolute().as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as file:
            if self._checked_version(file) == len(MIGRATIONS):
                return work(file)
            self._migrated_copy = _new_connection(":memory:")
            file.backup(self._migrated_copy)
        _transact(self._migrated_copy, self._migrate, writing=True)
        return work(self._migrated_copy)

    # Replacing a damaged file

    def _is_replaced(self) -> bool:
        """SQLite itself would go on writing to the file under its new name."""
        if self._inode is None:
            return False
        try:
            return self.path.stat().st_ino != self._inode
        except FileNotFoundError:
            return True
        except OSError:  # The next transaction reports it.
            return False

    def _forget_file(self) -> None:
        self._disconnect()
        self._inode = None
        self.generation += 1

    @contextmanager
    def _replacement_lock(self) -> Iterator[None]:
        """No other process opens the file meanwhile. SQLite's lock works on every platform."""
        with closing(_new_connection(self._lock_path, _REPLACEMENT_SECONDS)) as lock:
            lock.execute("BEGIN IMMEDIATE")
            yield

    def _replace_damaged_file(self) -> None:
        self._disconnect()
        with self._replacement_lock():
            is_replaced = self._is_replaced()  # Another process may have been first.
            self._forget_file()
            if is_replaced:
                return
            move_aside(self.path)
            self._open()


@contextmanager
def open_database(
    path: Path, report: Callable[[StorageProblem], None], synchronous: Synchronous = "FULL"
) -> Iterator[Database]:
    """Reports a damaged file, writes that fail, and writes that are lost at the end."""
    database = Database(path, synchronous)
    database.on_moved = report
    database.writes.on_problem = report
    try:
        yield database
    finally:
        problem = database.close()
        if problem:
            report(problem)


def _new_connection(path: Path | str, lock_wait: float = _BUSY_SECONDS) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=lock_wait, isolation_level=None, check_same_thread=False)


def _transact(connection: sqlite3.Connection, work: Work[T], *, writing: bool) -> T:
    connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    with connection:
        return work(connection)


def _set_journal_mode(connection: sqlite3.Connection, mode: str) -> str:
    """Returns the mode that the file then has."""
    # This pragma does not wait for a lock, and two processes may be creating the file at once.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            return str(connection.execute(f"PRAGMA journal_mode = {mode}").fetchone()[0])
        except sqlite3.OperationalError as error:
            if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _primary_code(error: Exception) -> int:
    """The low byte of SQLite's extended result code. An error raised by Python has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
