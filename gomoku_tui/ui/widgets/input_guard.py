"""Keeps a key or a click that was meant for the board from answering what has just appeared."""

from typing import Final

from gomoku_tui.play.time_source import TimeSource

GUARD_MS: Final = 500


class InputGuard:
    """Blocks input for a moment after each `start`."""

    def __init__(self, time_source: TimeSource, milliseconds: int) -> None:
        self._time_source = time_source
        self._milliseconds = milliseconds
        self._ends_at = time_source.now()

    def start(self) -> None:
        self._ends_at = self._time_source.now() + self._milliseconds

    @property
    def is_blocking(self) -> bool:
        return self._time_source.now() < self._ends_at
