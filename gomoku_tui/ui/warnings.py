"""Which warnings are on show: none twice, and none for long once it has been read."""

from typing import Final

from gomoku_tui.play.time_source import TimeSource

SHOWN_SECONDS: Final = 20
_READING_MS: Final = 3000


class Warnings:
    def __init__(self, time_source: TimeSource) -> None:
        self._time_source = time_source
        self._shown_at: dict[str, int] = {}

    def add(self, message: str) -> bool:
        """False if it is on show already."""
        now = self._time_source.now()
        shown_at = self._shown_at.get(message)
        if shown_at is not None and now - shown_at <= SHOWN_SECONDS * 1000:
            return False
        self._shown_at[message] = now
        return True

    def clear_if_read(self) -> bool:
        now = self._time_source.now()
        if not self._shown_at or now - max(self._shown_at.values()) <= _READING_MS:
            return False
        self._shown_at.clear()
        return True
