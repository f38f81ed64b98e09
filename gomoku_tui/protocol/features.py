"""What was added to the protocol after release 1.0, each under a name.

A client names the features that it has in `hello`. The server lists, seats and lets it watch only
at tables that need no other. To add a term, a rule or an opening, add a member to `Feature`, and
say in `needed_for` which tables need it.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Setup


class Feature(StrEnum):
    HISTORY = "history"  # The requests `history` and `recall`. No table needs it.
    UNASSISTED = "unassisted"
    RENJU_OPENINGS = "renju_openings"
    CLOCK_SYNC = "clock_sync"  # The messages `shown` and `clock`. No table needs it.
    CLUB = "club"  # The club's requests, `seek`, `news` and `seated`. No table needs it.
    SLOW_GAMES = "slow_games"


Features = frozenset[Feature]

ALL: Final[Features] = frozenset(Feature)
NONE: Final[Features] = frozenset()


class MissingFeatures(Refusal):
    def __init__(self, missing: Features) -> None:
        super().__init__(Reason.MISSING_FEATURE)
        self.missing = missing


def known_among(names: Iterable[str]) -> Features:
    """The other side may name features of a later release. Those are ignored."""
    return frozenset(Feature(name) for name in names if name in ALL)


def needed_for(setup: Setup) -> Features:
    needed = set()
    if not setup.assisted:
        needed.add(Feature.UNASSISTED)
    if setup.opening.is_championship or setup.named_opening:
        needed.add(Feature.RENJU_OPENINGS)
    if setup.is_slow:
        needed.add(Feature.SLOW_GAMES)
    return frozenset(needed)


def require(setup: Setup, available: Features) -> None:
    """Raises `MissingFeatures`."""
    missing = needed_for(setup) - available
    if missing:
        raise MissingFeatures(missing)
