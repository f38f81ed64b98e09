"""Which warnings are on show: none twice, and none for long once it has been read."""

import time
from math import inf
from typing import Final

SHOWN_SECONDS: Final = 20
_READING_SECONDS: Final = 3


class Warnings:
    def __init__(self) -> None:
        self._shown_since: dict[str, float] = {}

    def add(self, message: str) -> bool:
        """False if it is on show already."""
        now = time.monotonic()
        if is_new := now - self._shown_since.get(message, -inf) > SHOWN_SECONDS:
            self._shown_since[message] = now
        return is_new

    def clear_if_read(self) -> bool:
        latest = max(self._shown_since.values(), default=inf)
        if is_read := time.monotonic() - latest > _READING_SECONDS:
            self._shown_since.clear()
        return is_read
