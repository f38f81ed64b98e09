"""The limits that the manager sets, and how much time and memory one move gets within them."""

from dataclasses import dataclass
from math import inf
from typing import Final, NamedTuple

DEFAULT_TABLE_BYTES: Final = 32 << 20
MAX_THREADS: Final = 16
_UNLIMITED_MS: Final = 2**31 - 1
_DEFAULT_TURN_MS: Final = 3000
_MOVES_TO_PLAN_FOR: Final = 20
# These two leave time for the answer to reach the manager.
_USABLE_FRACTION: Final = 0.98
_OVERHEAD_MS: Final = 10
_MIN_TABLE_BYTES: Final = 2 << 20
_MAX_TABLE_BYTES: Final = 8 << 30
_PROGRAM_BYTES: Final = 200 << 20  # What the process needs apart from the transposition table.
_THREAD_BYTES: Final = 3 << 20
_COMPILER_BYTES: Final = 80 << 20


class TimeBudget(NamedTuple):
    soft_seconds: float  # After this, no new depth begins.
    hard_seconds: float  # After this, the search is stopped.


@dataclass(slots=True)
class Limits:
    """The fields are named as the protocol's INFO keys. Times are in milliseconds."""

    timeout_turn: int | None = None
    timeout_match: int | None = None  # 0 for no limit.
    time_left: int = _UNLIMITED_MS
    time_increment: int = 0
    max_memory: int = 0  # 0 for no limit, as with the next two.
    max_node: int = 0
    max_depth: int = 0
    thread_num: int = 1
    hash_size: int = 0  # In kilobytes. 0 for the default.

    def time_budget(self) -> TimeBudget:
        turn_ms = inf if self.timeout_turn is None else self.timeout_turn
        clock_ms = self._clock_ms()
        soft_ms = turn_ms
        hard_ms = turn_ms
        if clock_ms < inf:
            share_ms = clock_ms / _MOVES_TO_PLAN_FOR + self.time_increment
            soft_ms = share_ms / 2
            hard_ms = min(turn_ms, 2 * share_ms, clock_ms / 3)
        elif turn_ms == inf and not self.max_node and not self.max_depth:
            hard_ms = _DEFAULT_TURN_MS
        # The overhead must not take the whole of a very short turn.
        usable_ms = max(_USABLE_FRACTION * hard_ms - _OVERHEAD_MS, hard_ms / 4, 1)
        return TimeBudget(soft_ms / 1000, usable_ms / 1000)

    def table_bytes(self, *, has_compiler: bool) -> int:
        """The transposition table's size."""
        wanted = min(self.hash_size << 10, _MAX_TABLE_BYTES) or DEFAULT_TABLE_BYTES
        if self.max_memory > 0:
            spare = self.max_memory - self.least_memory(has_compiler=has_compiler)
            wanted = min(wanted, _MIN_TABLE_BYTES + spare)
        return max(_MIN_TABLE_BYTES, wanted)

    def least_memory(self, *, has_compiler: bool) -> int:
        helpers = min(max(1, self.thread_num), MAX_THREADS) - 1
        program = _PROGRAM_BYTES + helpers * _THREAD_BYTES + has_compiler * _COMPILER_BYTES
        return program + _MIN_TABLE_BYTES

    def _clock_ms(self) -> float:
        """What is left for the rest of the game."""
        if self.timeout_match == 0:
            return inf
        if self.time_left < _UNLIMITED_MS:
            return self.time_left
        return inf if self.timeout_match is None else self.timeout_match
