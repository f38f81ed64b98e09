"""Writes that the event loop does not wait for: committed in groups, and retried until stored."""

import logging
import sqlite3
import threading
from collections.abc import Callable, Hashable
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Final, Protocol

from gomoku_tui.storage.problems import ProblemKind, StorageError, StorageProblem
from gomoku_tui.storage.thread import StorageThread

OnResult = Callable[[StorageProblem | None], None]

_LOCK_WAIT_SECONDS: Final = 0.5  # Short, because reads on the same thread wait meanwhile.
_LAST_LOCK_WAIT_SECONDS: Final = 3.0


@dataclass(frozen=True, slots=True)
class Write:
    work: Callable[[sqlite3.Connection], object]  # It may run again, after a rollback.
    on_result: OnResult = lambda problem: None  # On the event loop, after each attempt.
    on_commit: Callable[[], None] = lambda: None  # On the storage thread.
    context: Context = field(default_factory=copy_context)


class _Database(Protocol):
    path: Path
    thread: StorageThread
    generation: int

    def write(self, work: Callable[[sqlite3.Connection], None], lock_wait: float) -> None: ...

    def notice_replacement(self) -> None: ...


class _WriteRejected(Exception):
    """One write is at fault, and the database is not."""

    def __init__(self, key: Hashable, problem: StorageProblem) -> None:
        self.key = key
        self.problem = problem


class WriteQueue:
    def __init__(self, database: _Database) -> None:
        # Called on the event loop when writes begin to fail.
        self.on_problem: Callable[[StorageProblem], None] = lambda problem: None
        self.problem: StorageProblem | None = None  # Of the last attempt.
        self._database = database
        self._generation = database.generation
        self._lock = threading.Lock()  # For what follows. Never held during I/O.
        self._flush_is_submitted = False
        self._pending: dict[Hashable, Write] = {}
        self._latest: dict[Hashable, Write] = {}  # For each key that has not been forgotten.

    def put(self, write: Write) -> None:
        """Writes are committed in the order in which they were put."""
        self._put(object(), write)

    def put_latest(self, key: Hashable, write: Write) -> None:
        """Takes the place of a waiting write with that key, and is repeated in a replaced file."""
        with self._lock:
            self._latest[key] = write
        self._put(key, write)

    def forget(self, key: Hashable) -> None:
        """Stop repeating that key's write. If it is still waiting, it is committed."""
        with self._lock:
            self._latest.pop(key, None)

    def _put(self, key: Hashable, write: Write) -> None:
        with self._lock:
            self._pending[key] = write
            problem = self.problem
            needs_flush = not problem and not self._flush_is_submitted
            self._flush_is_submitted |= needs_flush
        if problem:  # The next tick tries again.
            write.on_result(problem)
        elif needs_flush:
            self._database.thread.submit(self.flush)

    # On the storage thread

    def flush(self, lock_wait: float = _LOCK_WAIT_SECONDS) -> None:
        """Commit all that is waiting in one transaction."""
        writes = self._take_pending()
        while writes:
            try:
                self._database.write(partial(self._write_all, writes), lock_wait)
            except _WriteRejected as rejected:
                self._report([writes.pop(rejected.key)], rejected.problem)
                self.problem = None
            except StorageError as error:
                self._keep_for_retry(writes, error.problem)
                return
            else:
                for write in writes.values():
                    write.on_commit()
                self.problem = None
                self._report(list(writes.values()), None)
                return

    def flush_at_exit(self) -> None:
        self.flush(_LAST_LOCK_WAIT_SECONDS)

    def _take_pending(self) -> dict[Hashable, Write]:
        self._database.notice_replacement()
        with self._lock:
            writes = self._pending
            self._pending = {}
            self._flush_is_submitted = False
            if self._generation != self._database.generation:
                self._generation = self._database.generation
                writes |= self._latest
        return writes

    def _write_all(self, writes: dict[Hashable, Write], connection: sqlite3.Connection) -> None:
        for key, write in writes.items():
            try:
                write.work(connection)
            except StorageError as error:
                raise _WriteRejected(key, error.problem) from error
            except Exception as error:
                if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                    raise  # The file or the disk has failed.
                logging.getLogger("gomoku").exception("A write failed.")
                path = self._database.path
                problem = StorageProblem(ProblemKind.DATABASE_FAILED, path, str(error))
                raise _WriteRejected(key, problem) from error

    def _keep_for_retry(self, writes: dict[Hashable, Write], problem: StorageProblem) -> None:
        if problem != self.problem:
            self._database.thread.reply(partial(self.on_problem, problem))
        with self._lock:
            self.problem = problem
            self._pending = writes | self._pending
            waiting = list(self._pending.values())
        self._report(waiting, problem)

    def _report(self, writes: list[Write], problem: StorageProblem | None) -> None:
        self._database.thread.reply(partial(_call_each, writes, problem))


def _call_each(writes: list[Write], problem: StorageProblem | None) -> None:
    for write in writes:
        try:
            write.context.run(write.on_result, problem)
        except Exception:  # A bug at one table must not hold up the others.
            logging.getLogger("gomoku").exception("Reporting a write failed.")
