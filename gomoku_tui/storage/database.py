"""The SQLite file: opening, migrating, and getting past a damaged one."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Final, Literal, TypeVar

from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem, error_cause
from gomoku_tui.storage.schema import MIGRATIONS

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

_BUSY_SECONDS: Final = 2.0
_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_READ_ONLY: Final = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class Database:
    """Opens on first use and again after a failure. Every failure is a `StorageError`."""

    def __init__(self, path: Path, synchronous: Literal["FULL", "NORMAL"] = "FULL") -> None:
        """NORMAL is much quicker. It survives a kill, but a power cut may lose the last writes."""
        self.path = path
        self._synchronous = synchronous
        self.on_moved: Callable[[StorageProblem], None] = lambda problem: None
        self.generation = 0  # Goes up when a fresh file takes the place of a damaged one.
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None

    def read(self, work: Work[T]) -> T:
        return self._run(work, writing=False)

    def write(self, work: Work[T]) -> T:
        """Run `work` in one transaction, which is on disk when this returns."""
        return self._run(work, writing=True)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _run(self, work: Work[T], *, writing: bool) -> T:
        try:
            try:
                return _transact(self._connect(), work, writing=writing)
            except sqlite3.Error as error:
                if _code(error) in _DAMAGE:
                    self._move_aside()
                    return _transact(self._connect(), work, writing=writing)
                if _code(error) in _READ_ONLY and not writing and self.path.is_file():
                    return self._read_frozen(work)
                raise
        except (sqlite3.Error, OSError) as error:
            self.close()
            problem = StorageProblem(ProblemKind.DATABASE_FAILED, self.path, error_cause(error))
            raise StorageError(problem) from error

    def _connect(self) -> sqlite3.Connection:
        if not self._connection:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
            try:
                self._inode = self.path.stat().st_ino
                self._prepare(connection)
            except BaseException:
                connection.close()
                raise
            self._connection = connection
        return self._connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        version = self._version(connection)
        _use_write_ahead_log(connection)
        connection.execute(f"PRAGMA synchronous = {self._synchronous}")
        connection.execute("PRAGMA foreign_keys = ON")
        if version < len(MIGRATIONS):
            _transact(connection, self._migrate, writing=True)

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StorageError(StorageProblem(ProblemKind.DATABASE_TOO_NEW, self.path))
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        # The version is read again under the lock: another copy may have just migrated.
        for migration in MIGRATIONS[self._version(connection) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _read_frozen(self, work: Work[T]) -> T:
        """Read in a read-only folder, where SQLite cannot make the log's index file."""
        address = f"{self.path.absolute().as_uri()}?immutable=1"
        with closing(sqlite3.connect(address, uri=True)) as connection:
            self._version(connection)
            return work(connection)

    def _move_aside(self) -> None:
        self.close()
        self.generation += 1
        if self.path.stat().st_ino != self._inode:
            return  # Another copy of the app has already put a fresh file here.
        names = (self.path.with_name(f"{self.path.name}.damaged-{n}") for n in count(1))
        aside = next(name for name in names if not name.exists())
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{aside}{suffix}")
        self.on_moved(StorageProblem(ProblemKind.DATABASE_MOVED, aside))


def _transact(connection: sqlite3.Connection, work: Work[T], *, writing: bool) -> T:
    connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
    with connection:
        return work(connection)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # This pragma does not wait for a lock, and two copies may be making the file at once.
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
