"""A server's lobby as one visitor sees it, and the errors of a connection to it."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Final, NamedTuple, Protocol

from gomoku_tui.core.match import Match
from gomoku_tui.core.setup import Setup
from gomoku_tui.core.text import plain_characters
from gomoku_tui.play.room_state import RoomState
from gomoku_tui.play.seat import Seat, Update
from gomoku_tui.storage.history import Entry
from gomoku_tui.storage.search import PageEnd

DEFAULT_PORT: Final = 2323
MAX_PORT: Final = 65535
CODE_LENGTH: Final = 6


class NetworkErrorKind(Enum):
    # Why a server ends a visit.
    VERSION = auto()
    UNKNOWN_GUEST = auto()
    MESSAGE_TOO_LONG = auto()
    TOO_FAST = auto()
    IDLE = auto()
    STOPPING = auto()
    BANNED = auto()
    RELINKED = auto()  # The key has just joined another account.
    KEY_REMOVED = auto()

    # What the client finds out by itself.
    BAD_ADDRESS = auto()
    BAD_NAME = auto()
    UNREACHABLE = auto()
    TURNED_AWAY = auto()
    PRIVATE = auto()
    KEY_CHANGED = auto()
    NONSENSE = auto()
    FILE = auto()
    NOT_HOSTED = auto()


class NetworkError(Exception):
    def __init__(self, kind: NetworkErrorKind, detail: str = "") -> None:
        super().__init__(kind, detail)
        self.kind = kind
        self.detail = detail


@dataclass(frozen=True, slots=True)
class Listing:
    code: str
    setup: Setup
    scores: tuple[int, int]


@dataclass(frozen=True, slots=True)
class TableList:
    tables: tuple[Listing, ...] = ()
    visitors: int = 0
    connected: bool = True


class OnlineSeat(Seat, Protocol):
    room: RoomState
    match_id: int | None  # In the player's history, once a round has ended. A watcher has none.

    async def say(self, text: str) -> None:
        """Raises `Refusal`."""

    def leave(self, *, keep_seat: bool = False) -> None:
        """A player who gives up the seat loses a match under way, and the table closes."""

    def report_shown(self, update: Update) -> None:
        """The update is on the player's screen. The server may be holding the clocks until then."""


class PastPage(NamedTuple):
    entries: list[Entry]
    end: PageEnd | None  # None for the last page.


class ServerHistory(Protocol):
    """The matches that a server holds for a visitor, latest first. Both raise `Refusal`."""

    async def page(self, after: PageEnd | None) -> PastPage: ...

    async def load(self, match_id: int, name: str = "") -> Match:
        """With a name, it is from that person's profile."""


class Lobby(Protocol):
    """Each request raises `Refusal` if the server does not grant it."""

    name: str
    rejoin_code: str  # A guest's. Empty for a visitor with a key.
    own_table: str  # The code of the table at which the visitor has a seat, if any.
    ended_by: NetworkError | None
    invitation: Callable[[str], list[str]]  # The command lines that join a table.

    @property
    def history(self) -> ServerHistory | None:
        """None if the server is too old to send it."""

    def table_lists(self) -> AsyncIterator[TableList]:
        """The list as it is, then each change, until the visit ends."""

    async def create(self, setup: Setup, *, listed: bool) -> OnlineSeat: ...

    async def seek(self, setup: Setup) -> OnlineSeat:
        """Take the free seat of a table with these terms, or else open one."""

    async def join(self, code: str) -> OnlineSeat: ...

    async def watch(self, code: str) -> OnlineSeat: ...

    def close(self) -> None: ...


def normalize_code(text: str) -> str:
    """A table's or a rejoin code, in capitals and without spaces or punctuation."""
    kept = [character for character in plain_characters(text) if character.isalnum()]
    return "".join(kept).upper()
