"""The SQLite file: opening it, migrating it, and replacing it when it is damaged."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Final, TypeVar

from gomoku_tui.storage.connections import (
    BUSY_SECONDS,
    Synchronous,
    Work,
    check_sqlite_version,
    configure,
    connect,
    is_busy,
    is_damage,
    is_unwritable,
    transact,
)
from gomoku_tui.storage.damaged_file import (
    corruption,
    damage_as_corruption,
    move_aside,
    salvage_what_was_moved,
)
from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem, error_cause
from gomoku_tui.storage.schema import MIGRATIONS, migrate
from gomoku_tui.storage.thread import StorageThread
from gomoku_tui.storage.unwritable_file import has_journal, open_unwritable
from gomoku_tui.storage.write_queue import Write, WriteQueue

T = TypeVar("T")

_REPLACEMENT_SECONDS: Final = 60.0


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
        self._copy_in_memory: sqlite3.Connection | None = None
        self._inode: int | None = None
        self._lock_path = Path(f"{path}.lock")

    def read(self, work: Work[T]) -> T:
        """Run `work` in one transaction, so that all its queries see the same data."""
        return self._run(work, BUSY_SECONDS, writing=False)

    def write(self, work: Work[T], lock_wait: float = BUSY_SECONDS) -> T:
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
        for connection in (self._connection, self._copy_in_memory):
            if connection:
                connection.close()
        self._connection = None
        self._copy_in_memory = None

    def _run(self, work: Work[T], lock_wait: float, *, writing: bool) -> T:
        with self._in_use:
            try:
                return self._run_with_recovery(work, lock_wait, writing=writing)
            except (sqlite3.Error, OSError) as error:
                if not is_busy(error):
                    self._disconnect()
                problem = StorageProblem(ProblemKind.DATABASE_FAILED, self.path, error_cause(error))
                raise StorageError(problem) from error

    def _run_with_recovery(self, work: Work[T], lock_wait: float, *, writing: bool) -> T:
        def attempt() -> T:
            self.notice_replacement()
            connection = self._connect()
            connection.execute(f"PRAGMA busy_timeout = {round(lock_wait * 1000)}")
            with damage_as_corruption():
                return transact(connection, work, writing=writing)

        if self._copy_in_memory and not writing:
            return work(self._copy_in_memory)
        try:
            result = attempt()
        except sqlite3.Error as error:
            if is_damage(error):
                self._replace_damaged_file()
                return attempt()
            if is_unwritable(error) and not writing and self.path.is_file():
                return self._read_unwritable_file(work)
            raise
        went_to_old_file = writing and self._is_replaced()
        return attempt() if went_to_old_file else result

    def _connect(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        check_sqlite_version()
        self._disconnect()  # A copy in memory is out of date once the file is written.
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._replacement_lock() if self._lock_path.exists() else nullcontext():
            return self._open()

    def _open(self) -> sqlite3.Connection:
        problem = salvage_what_was_moved(self.path)
        if problem:
            self.thread.reply(partial(self.on_moved, problem))
        connection = connect(self.path)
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
        configure(connection, self.path, self._synchronous)
        if version < len(MIGRATIONS):
            transact(connection, self._migrate, writing=True)

    def _checked_version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version < 0:
            raise corruption("the version is negative")
        if version > len(MIGRATIONS):
            raise StorageError(StorageProblem(ProblemKind.DATABASE_TOO_NEW, self.path))
        return version

    def _migrate(self, connection: sqlite3.Connection) -> None:
        # The version is read again under the lock: another process may have just migrated.
        migrate(connection, self._checked_version(connection), len(MIGRATIONS))

    def _read_unwritable_file(self, work: Work[T]) -> T:
        """An old version, or one with a journal, is read from a copy in memory."""
        self._disconnect()
        with open_unwritable(self.path) as file:
            is_current = self._checked_version(file) == len(MIGRATIONS)
            if is_current and not has_journal(self.path):
                return work(file)
            self._copy_in_memory = connect(":memory:")
            file.backup(self._copy_in_memory)
        transact(self._copy_in_memory, self._migrate, writing=True)
        return work(self._copy_in_memory)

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
        with closing(connect(self._lock_path, _REPLACEMENT_SECONDS)) as lock:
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
