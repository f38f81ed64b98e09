"""Reads the manager's commands on a thread of their own, so that one can stop a search."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Final

_STOP_COMMAND: Final = "YXSTOP"
_SECONDS_AFTER_CLOSE: Final = 0.8  # What a search still gets after the end of the input.


class CommandReader:
    def __init__(self, source: Iterable[str]) -> None:
        # The later of two times: when the current line arrived, and when the last answer left.
        self.turn_start = time.monotonic()
        # Each line with its time of arrival. None marks the end.
        self._queue: SimpleQueue[tuple[float, str | None]] = SimpleQueue()
        self._condition = threading.Condition()  # Guards the next three.
        self.has_ended = False  # END has come, though perhaps not its turn.
        self._pending_stops = 0
        self._closed = False
        threading.Thread(target=self._read, args=[source], daemon=True).start()

    def __iter__(self) -> Iterator[str]:
        """Every line that is not blank or YXSTOP, until END or the end of the input."""
        while True:
            arrival, line = self._queue.get()
            self.turn_start = max(self.turn_start, arrival)
            if line is None:
                self._queue.put((arrival, None))  # An outer loop over the lines must end too.
                return
            if line.upper() == _STOP_COMMAND:
                with self._condition:
                    self._pending_stops -= 1
            else:
                yield line

    def mark_answered(self) -> None:
        self.turn_start = time.monotonic()

    @contextmanager
    def stop_timer(self, stop: Callable[[], None], seconds: float) -> Iterator[None]:
        """Call `stop` when the time is up, the manager sends YXSTOP or END, or the block ends."""
        seconds = min(seconds, threading.TIMEOUT_MAX)
        deadline = time.monotonic() + seconds
        block_ended = threading.Event()

        def must_stop() -> bool:
            return block_ended.is_set() or self.has_ended or self._pending_stops > 0

        def wait_and_stop() -> None:
            with self._condition:
                self._condition.wait_for(lambda: must_stop() or self._closed, seconds)
                seconds_left = deadline - time.monotonic()
                self._condition.wait_for(must_stop, min(_SECONDS_AFTER_CLOSE, seconds_left))
            stop()

        timer = threading.Thread(target=wait_and_stop)
        timer.start()
        try:
            yield
        finally:
            with self._condition:
                block_ended.set()
                self._condition.notify()
            timer.join()

    def _read(self, source: Iterable[str]) -> None:
        for raw_line in source:
            line = raw_line.strip()
            if not line:
                continue
            if line.upper() == "END":
                self.has_ended = True
                break
            if line.upper() == _STOP_COMMAND:
                with self._condition:
                    self._pending_stops += 1
                    self._condition.notify()
            self._queue.put((time.monotonic(), line))
        with self._condition:
            self._closed = True
            self._condition.notify()
        self._queue.put((time.monotonic(), None))
