"""The time at a server's tables. It passes only while the server is able to answer."""

from collections.abc import Callable
from typing import Final

from gomoku_tui.play.time_source import Timer, TimeSource

_TICK_MS: Final = 50
_LONGEST_TICK_MS: Final = 75  # The rest of a longer one is a stall, which does not count.


class RunningTime(TimeSource):
    """Leaves out the time in which the event loop was blocked, or the process stopped."""

    def __init__(self, real_time: TimeSource) -> None:
        self._real_time = real_time
        self._time_at_tick = real_time.now()
        self._real_time_at_tick = self._time_at_tick
        self._ticker = real_time.call_later(_TICK_MS, self._tick)

    def now(self) -> int:
        return self._time_at(self._real_time.now())

    def call_later(self, milliseconds: int, callback: Callable[[], None]) -> Timer:
        return _RunningTimer(self, self._real_time, milliseconds, callback)

    def stop(self) -> None:
        self._ticker.cancel()

    def _time_at(self, real_now: int) -> int:
        return self._time_at_tick + min(real_now - self._real_time_at_tick, _LONGEST_TICK_MS)

    def _tick(self) -> None:
        real_now = self._real_time.now()
        self._time_at_tick = self._time_at(real_now)
        self._real_time_at_tick = real_now
        self._ticker = self._real_time.call_later(_TICK_MS, self._tick)


class _RunningTimer:
    """Waits again for as long as a stall took from it."""

    def __init__(
        self, time: RunningTime, real_time: TimeSource, delay: int, callback: Callable[[], None]
    ) -> None:
        self._time = time
        self._real_time = real_time
        self._due = time.now() + delay
        self._callback = callback
        self._timer = real_time.call_later(delay, self._check)

    def cancel(self) -> None:
        self._timer.cancel()

    def _check(self) -> None:
        left = self._due - self._time.now()
        if left > 0:
            self._timer = self._real_time.call_later(left, self._check)
        else:
            self._callback()
