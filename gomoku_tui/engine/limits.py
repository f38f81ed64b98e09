"""What the manager allows, and how much of it to spend on one move."""

from dataclasses import dataclass
from math import inf
from typing import Final

_UNLIMITED: Final = 2**31 - 1
_DEFAULT_MS: Final = 3000
_MARGIN_MS: Final = 25  # For the answer to reach the manager.
_MOVES_TO_PLAN_FOR: Final = 20
_PROGRAM_BYTES: Final = 200 << 20


@dataclass(slots=True)
class Limits:
    """The fields are named as the protocol's INFO keys. Times are in milliseconds."""

    timeout_turn: int | None = None
    timeout_match: int | None = None
    time_left: int = _UNLIMITED
    time_increment: int = 0
    max_memory: int = 0
    max_node: int = 0
    max_depth: int = 0
    thread_num: int = 1

    def seconds(self) -> tuple[float, float]:
        """After how long to begin no deeper search, and after how long to stop."""
        enough = most = inf if self.timeout_turn is None else self.timeout_turn
        left = self.time_left if self.time_left < _UNLIMITED else self.timeout_match or inf
        if self.timeout_match != 0 and left < inf:
            share = left / _MOVES_TO_PLAN_FOR + self.time_increment
            enough, most = share / 2, min(most, 2 * share, left / 3)
        elif most == inf and not (self.max_node or self.max_depth):
            most = _DEFAULT_MS
        return enough / 1000, max(0.98 * most - _MARGIN_MS, most / 4, 1) / 1000

    def hash_bytes(self, default: int) -> int:
        spare = self.max_memory - _PROGRAM_BYTES if self.max_memory > 0 else default
        return max(default >> 4, min(spare, default))
