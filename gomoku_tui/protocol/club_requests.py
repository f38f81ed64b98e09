"""The requests of the feature `club`. Each gets a `result`, or is refused.

Like the rest of the protocol, they are a promise to other programs.
"""

import re
from typing import Annotated, ClassVar, Final

from msgspec import Meta, structs

from gomoku_tui.club import tournament
from gomoku_tui.core.rules import Rule
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH
from gomoku_tui.protocol.wire import Count, Request, ShortText, Terms, UnixMilliseconds

MAX_TITLE_LENGTH: Final = 40
MAX_ROUNDS: Final = 99
MAX_BREAK_SECONDS: Final = 86_400
MAX_ARENA_MINUTES: Final = 720
DEFAULT_SWISS_ROUNDS: Final = 5
DEFAULT_BREAK_SECONDS: Final = 30
DEFAULT_ARENA_MINUTES: Final = 60
RATINGS_PER_PAGE: Final = 200

Line = Annotated[str, Meta(max_length=MAX_CHAT_LENGTH)]


def _snake_case(class_name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", class_name).lower()


class ClubRequest(Request, tag=_snake_case):
    cost: ClassVar[int] = 1  # How many messages it counts as, towards the limit on their rate.


class Change(ClubRequest):
    """It is answered once its effect is stored."""

    cost = 3


# People


class Whoami(ClubRequest):
    pass


class Who(ClubRequest):
    pass


class Agenda(ClubRequest):
    pass


class Keys(ClubRequest):
    pass


class Link(Change):
    cost = 5
    code: ShortText = ""  # Empty to be given one.


class Unlink(Change):
    fingerprint: ShortText


class SetName(Change):
    cost = 10
    name: ShortText


class LobbySay(ClubRequest):
    cost = 10
    text: Line


class Block(Change):
    name: ShortText


class Unblock(Change):
    name: ShortText


class Challenge(Change):
    cost = 10
    name: ShortText
    terms: Terms = Terms()


class Accept(Change):
    code: ShortText


class Decline(Change):
    """The challenger may send it too, to take the challenge back."""

    code: ShortText


PeopleRequest = (
    Whoami
    | Who
    | Agenda
    | Keys
    | Link
    | Unlink
    | SetName
    | LobbySay
    | Block
    | Unblock
    | Challenge
    | Accept
    | Decline
)


# Results


class Profile(ClubRequest):
    cost = 3
    name: ShortText = ""  # Empty for one's own.


class Ratings(ClubRequest):
    cost = 2
    rule: Rule | None = None
    offset: Count = 0


class Games(ClubRequest):
    cost = 3
    tournament: ShortText = ""  # Empty for one's own games.
    after: Count = 0  # The `next` of the page before.


ResultsRequest = Profile | Ratings | Games


# Tournaments


class TournamentNew(Change):
    cost = 10
    system: tournament.System = tournament.System.SWISS
    terms: Terms = Terms(wins=1, clock_ms=300_000, increment_ms=3000, rated=True)
    name: Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)] = ""
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None = None
    break_seconds: Annotated[int, Meta(ge=0, le=MAX_BREAK_SECONDS)] = DEFAULT_BREAK_SECONDS
    minutes: Annotated[int, Meta(ge=1, le=MAX_ARENA_MINUTES)] = DEFAULT_ARENA_MINUTES
    starts: UnixMilliseconds | None = None


class TournamentList(ClubRequest):
    pass


class TournamentShow(ClubRequest):
    cost = 2
    code: ShortText


class TournamentStandings(ClubRequest):
    code: ShortText


class TournamentCsv(ClubRequest):
    cost = 3
    code: ShortText


class TournamentJoin(Change):
    code: ShortText


class TournamentLeave(Change):
    code: ShortText


class TournamentStart(Change):
    code: ShortText


class TournamentEnd(Change):
    code: ShortText


class TournamentResult(Change):
    code: ShortText
    round: Count
    name: ShortText  # Either player's.
    result: tournament.Result


OneTournamentRequest = (
    TournamentShow
    | TournamentStandings
    | TournamentCsv
    | TournamentJoin
    | TournamentLeave
    | TournamentStart
    | TournamentEnd
    | TournamentResult
)
TournamentRequest = TournamentNew | TournamentList | OneTournamentRequest


# For admins


class Status(ClubRequest):
    cost = 3


class Ban(Change):
    name: ShortText


class Unban(Change):
    name: ShortText


class Mute(Change):
    name: ShortText


class Unmute(Change):
    name: ShortText


class Rename(Change):
    name: ShortText
    new_name: ShortText


class Close(Change):
    code: ShortText


class Adjudicate(Change):
    code: ShortText
    winner: ShortText = ""  # A player's name. Empty for a draw.


class Motd(Change):
    text: Line = ""


AdminRequest = Status | Ban | Unban | Mute | Unmute | Rename | Close | Adjudicate | Motd
AnyClubRequest = PeopleRequest | ResultsRequest | TournamentRequest | AdminRequest


def describe(request: ClubRequest) -> str:
    """For the log, on one line."""
    fields = [repr(str(value)) for name, value in structs.asdict(request).items() if name != "id"]
    return " ".join([_snake_case(type(request).__name__), *fields])
