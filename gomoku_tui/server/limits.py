"""What one server allows. Each field is a flag of `gomoku serve`."""

import os
from dataclasses import dataclass
from typing import Final

from gomoku_tui.play.time_source import TimeSource

_BURST_MS: Final = 2000
_MAX_DEFAULT_WORKERS: Final = 4


@dataclass(frozen=True, slots=True)
class Limits:
    max_connections: int = 4000
    max_per_address: int = 32
    max_terminals: int = 200
    max_tables: int = 2000
    max_message_bytes: int = 4096
    max_message_rate: int = 20
    login_seconds: int = 30
    idle_seconds: int = 1800
    abandon_seconds: int = 3600
    engines: int = 2
    workers: int = min(os.cpu_count() or 1, _MAX_DEFAULT_WORKERS)


class RateLimiter:
    """Allows `rate` units a second, and a burst of two seconds' worth."""

    def __init__(self, rate: int, time_source: TimeSource) -> None:
        self._rate = rate
        self._time_source = time_source
        self._spent_until: float = time_source.now() - _BURST_MS

    def spend(self, amount: float) -> int:
        """Returns the milliseconds to wait to be within the limit: 0 if it is not exceeded."""
        now = self._time_source.now()
        start = max(self._spent_until, now - _BURST_MS)
        self._spent_until = start + 1000 * amount / self._rate
        return max(0, round(self._spent_until - now))
