"""Which warnings are on show: none twice, and none for long once it has been read."""

from typing import Final

from gomoku_tui.play.time_source import TimeSource

SHOWN_SECONDS: Final = 20
_READING_MS: Final = 3000


class Warnings:
    def __init__(self, time_source: TimeSource) -> None:
        self._time_source = time_source
        self._shown_at: dict[str, int] = {}
        self._on_show: set[str] = set()

    def is_recent(self, message: str) -> bool:
        """Whether it appeared a short while ago. A key may have cleared it since."""
        shown_at = self._shown_at.get(message)
        return shown_at is not None and self._time_source.now() - shown_at <= SHOWN_SECONDS * 1000

    def add(self, message: str) -> bool:
        """False if it is on show already."""
        if message in self._on_show and self.is_recent(message):
            return False
        self._shown_at = {each: at for each, at in self._shown_at.items() if self.is_recent(each)}
        self._shown_at[message] = self._time_source.now()
        self._on_show.add(message)
        return True

    def clear_if_read(self) -> bool:
        if not self._on_show:
            return False
        if self._time_source.now() - max(self._shown_at.values()) <= _READING_MS:
            return False
        self._on_show.clear()
        return True
