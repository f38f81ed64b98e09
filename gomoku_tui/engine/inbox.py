"""Reads the manager's lines on a thread of their own, so that one can stop a search."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Final

_STOP: Final = "YXSTOP"
_LAST_SECONDS: Final = 0.8  # What a search still gets after END or the end of the input.


class Inbox:
    def __init__(self, source: Iterable[str]) -> None:
        self.asked = time.monotonic()  # When the current line came, or the last answer went.
        self._queue: SimpleQueue[tuple[float, str | None]] = SimpleQueue()
        self._changed = threading.Condition()
        self._stops_waiting = 0
        self._closed = False
        threading.Thread(target=self._read, args=[source], daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        """Every line that is not blank, until END or the end of the input."""
        while True:
            arrived, line = self._queue.get()
            self.asked = max(self.asked, arrived)
            if line is None:
                self._queue.put((arrived, None))  # For whoever iterates next.
                return
            if line.upper() != _STOP:
                yield line
                continue
            with self._changed:
                self._stops_waiting -= 1

    def answered(self) -> None:
        self.asked = time.monotonic()

    @contextmanager
    def interrupting(self, halt: Callable[[], None], seconds: float) -> Iterator[None]:
        """Calls `halt` when the time is up or the manager wants it, and in any case at the end."""
        deadline, done = time.monotonic() + seconds, threading.Event()

        def wanted() -> bool:
            return done.is_set() or self._stops_waiting > 0

        def watch() -> None:
            with self._changed:
                self._changed.wait_for(lambda: wanted() or self._closed, seconds)
                self._changed.wait_for(wanted, min(_LAST_SECONDS, deadline - time.monotonic()))
            halt()

        (watcher := threading.Thread(target=watch)).start()
        try:
            yield
        finally:
            with self._changed:
                done.set()
                self._changed.notify()
            watcher.join()

    def _read(self, source: Iterable[str]) -> None:
        for line in filter(None, map(str.strip, source)):
            if line.upper() == "END":
                break
            with self._changed:
                self._stops_waiting += line.upper() == _STOP
                self._changed.notify()
            self._queue.put((time.monotonic(), line))
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._queue.put((time.monotonic(), None))
