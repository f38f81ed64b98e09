"""A tournament as a server stores it, and what it needs of that server."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec import field

from gomoku_tui.club.tournament import System, Tournament
from gomoku_tui.protocol import wire
from gomoku_tui.server.club.accounts import Accounts
from gomoku_tui.server.club.swiss_process import PairSwiss
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.server.room_registry import RoomRegistry


class HostedTournament(Tournament, kw_only=True):
    """Times are Unix milliseconds."""

    code: str
    name: str
    organiser: str
    terms: wire.Terms
    break_seconds: int
    minutes: int  # For which an arena pairs.
    starts: int | None  # Once it has begun, when it did.
    has_begun: bool = False
    version: int = 0
    break_ends: dict[int, int] = field(default_factory=dict)  # By player.

    @property
    def ends(self) -> int | None:
        if self.system is not System.ARENA or self.starts is None:
            return None
        return self.starts + self.minutes * 60_000


@dataclass(frozen=True, slots=True)
class TournamentServices:
    accounts: Accounts
    online: OnlineVisitors
    registry: RoomRegistry
    pair_swiss: PairSwiss
    unix_ms: Callable[[], int]
    save: Callable[[HostedTournament], None]
