"""One call after a delay, however often it is asked for meanwhile."""

from collections.abc import Callable

from gomoku_tui.play.time_source import Timer, TimeSource


class DelayedCall:
    def __init__(
        self, time_source: TimeSource, delay_ms: int, callback: Callable[[], None]
    ) -> None:
        self._time_source = time_source
        self._delay_ms = delay_ms
        self._callback = callback
        self._timer: Timer | None = None

    def schedule(self) -> None:
        if not self._timer:
            self._timer = self._time_source.call_later(self._delay_ms, self._call)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _call(self) -> None:
        self._timer = None
        self._callback()
