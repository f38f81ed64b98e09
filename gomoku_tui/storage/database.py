"""The SQLite file: opening it, migrating it, and replacing it when it is damaged."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any, Final, Literal, TypeVar

from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem, error_cause
from gomoku_tui.storage.schema import MIGRATIONS

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

_BUSY_SECONDS: Final = 2.0
_CACHE_KIB: Final = 16_000  # Holds the index that a search scans, at 100,000 matches.
_DAMAGED_CODES: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNWRITABLE_CODES: Final = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL)


class Database:
    """Opens on first use and again after a failure. Every failure is a `StorageError`."""

    def __init__(self, path: Path, synchronous: Literal["FULL", "NORMAL"] = "FULL") -> None:
        """NORMAL is much quicker. It survives a kill, but a power cut may lose the last writes."""
        self.path = path
        self.on_moved: Callable[[StorageProblem], None] = lambda problem: None
        self.generation = 0  # Goes up when a fresh file takes the place of a damaged one.
        self._synchronous = synchronous
        self._connection: sqlite3.Connection | None = None
        self._migrated_copy: sqlite3.Connection | None = None
        self._inode: int | None = None

    def read(self, work: Work[T]) -> T:
        """Run `work` in one transaction, so that all its queries see the same data."""
        return self._run(work, writing=False)

    def write(self, work: Work[T]) -> T:
        """Run `work` in one transaction, which is on disk when this returns."""
        return self._run(work, writing=True)

    def fetch_all(self, query: str, *values: object) -> list[Any]:
        return self.read(lambda connection: connection.execute(query, values).fetchall())

    def fetch_one(self, query: str, *values: object) -> Any:
        """The first row, or None."""
        return self.read(lambda connection: connection.execute(query, values).fetchone())

    def execute(self, statement: str, *values: object) -> None:
        self.write(lambda connection: connection.execute(statement, values))

    def close(self) -> None:
        for connection in (self._connection, self._migrated_copy):
            if connection:
                connection.close()
        self._connection = None
        self._migrated_copy = None

    def _run(self, work: Work[T], *, writing: bool) -> T:
        try:
            return self._run_with_recovery(work, writing=writing)
        except (sqlite3.Error, OSError) as error:
            self.close()
            problem = StorageProblem(ProblemKind.DATABASE_FAILED, self.path, error_cause(error))
            raise StorageError(problem) from error

    def _run_with_recovery(self, work: Work[T], *, writing: bool) -> T:
        if self._migrated_copy and not writing:
            return work(self._migrated_copy)
        try:
            return _transact(self._connect(), work, writing=writing)
        except sqlite3.Error as error:
            code = _primary_code(error)
            if code in _DAMAGED_CODES:
                self._move_aside()
                return _transact(self._connect(), work, writing=writing)
            if code in _UNWRITABLE_CODES and not writing and self.path.is_file():
                return self._read_unwritable_file(work)
            raise

    def _connect(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        self.close()  # A copy in memory is out of date once the file is written.
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            self._inode = self.path.stat().st_ino
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = self._checked_version(connection)  # First, so that a newer file is not changed.
        _use_write_ahead_log(connection)
        connection.execute(f"PRAGMA synchronous = {self._synchronous}")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        if version < len(MIGRATIONS):
            _transact(connection, self._migrate, writing=True)

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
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
            self._migrated_copy = sqlite3.connect(":memory:", isolation_level=None)
            file.backup(self._migrated_copy)
        _transact(self._migrated_copy, self._migrate, writing=True)
        return work(self._migrated_copy)

    def _move_aside(self) -> None:
        self.close()
        self.generation += 1
        if self.path.stat().st_ino != self._inode:
            return  # Another process has already put a fresh file here.
        candidates = (Path(f"{self.path}.damaged-{number}") for number in count(1))
        new_path = next(path for path in candidates if not path.exists())
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{new_path}{suffix}")
        self.on_moved(StorageProblem(ProblemKind.DATABASE_MOVED, new_path))


def _transact(connection: sqlite3.Connection, work: Work[T], *, writing: bool) -> T:
    connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    with connection:
        return work(connection)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # This pragma does not wait for a lock, and two processes may be creating the file at once.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _primary_code(error: sqlite3.Error) -> int:
    """The low byte of SQLite's extended result code. An error raised by Python has none."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
