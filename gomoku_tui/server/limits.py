"""What one server allows. Each field is a flag of `gomoku serve`."""

from dataclasses import dataclass

from gomoku_tui.play.time_source import TimeSource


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


class RateLimiter:
    """Grows by `rate` a second, and can be saved up for two."""

    def __init__(self, rate: int, time_source: TimeSource) -> None:
        self._rate = rate
        self._time_source = time_source
        self._even_at = time_source.now() - 2000.0

    def spend(self, amount: float) -> int:
        """Returns the milliseconds until the allowance is no longer overdrawn."""
        now = self._time_source.now()
        self._even_at = max(self._even_at, now - 2000) + 1000 * amount / self._rate
        return max(0, round(self._even_at - now))
