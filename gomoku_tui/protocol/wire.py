"""The messages, one JSON object a line. docs/wire-protocol.md describes them.

They are a promise to other programs: fields and messages may be added, and nothing else changed.
A code that the server sends is a `str`, so that a client can read a message with an unknown one.
"""

from typing import Annotated, Final, Literal

from msgspec import Meta, Raw, Struct

from gomoku_tui.core.decision import Choice
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import DEFAULT_WINS, MAX_DAYS, MAX_MINUTES, MAX_SECONDS, TOP_LEVEL

VERSION: Final = 1
SUBSYSTEM: Final = "gomoku"
# Without ChaCha20, which takes asyncssh twice as long for each message.
CIPHERS: Final = ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"]

SeatNumber = Annotated[int, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
UnixMilliseconds = Annotated[int, Meta(ge=0, le=2**44)]
ShortText = Annotated[str, Meta(max_length=64)]


class Terms(Struct, frozen=True):
    rule: Rule = Rule.FREESTYLE
    opening: Opening = Opening.FREE
    size: int = DEFAULT_SIZE
    wins: int = DEFAULT_WINS
    first: SeatNumber = 0
    keep_colours: bool = False
    clock_ms: Annotated[int, Meta(ge=0, le=MAX_MINUTES * 60_000)] = 0
    increment_ms: Annotated[int, Meta(ge=0, le=MAX_SECONDS * 1000)] = 0
    move_ms: Annotated[int, Meta(ge=0, le=MAX_SECONDS * 1000)] = 0
    computer: Annotated[int, Meta(ge=0, le=TOP_LEVEL)] = 0
    unassisted: bool = False
    named_opening: ShortText = ""
    rated: bool = False
    single_game: bool = False
    days: Annotated[int, Meta(ge=0, le=MAX_DAYS)] = 0


class Message(Struct, tag=str.lower, tag_field="type"):
    pass


# From a client


class Request(Message, kw_only=True):
    id: Count | None = None


class Hello(Request):
    version: int
    rejoin: ShortText = ""
    features: list[ShortText] = []


class Browse(Request):
    pass


class Create(Request):
    terms: Terms = Terms()
    listed: bool = False


class Seek(Request):
    terms: Terms = Terms()


class Join(Request):
    code: ShortText


class Watch(Request):
    code: ShortText


class Leave(Request):
    pass


class Place(Request):
    move: ShortText
    turn: int


class Choose(Request):
    choice: Choice
    turn: int


class Declare(Request):
    count: int
    turn: int


class Propose(Request):
    points: list[ShortText]
    turn: int


class Pick(Request):
    point: ShortText
    turn: int


class Answer(Request):
    offer: int
    accept: bool


CommandName = Literal[
    "undo",
    "offer_draw",
    "resign",
    "next_round",
    "rematch",
    "claim",
    "pause",
    "resume",
    "restart_round",
    "restart_match",
]


class Do(Request):
    command: CommandName


class Say(Request):
    text: str


class Shown(Request):
    pass


class History(Request):
    after: tuple[UnixMilliseconds, Count] | None = None  # The last match of the page before.


class Recall(Request):
    match: Count
    name: ShortText = ""  # For a match from that person's profile.


HistoryRequest = History | Recall
StepRequest = Place | Choose | Declare | Propose | Pick
ActionRequest = StepRequest | Answer | Do
ClientMessage = (
    Hello
    | Browse
    | Create
    | Seek
    | Join
    | Watch
    | Leave
    | Say
    | Shown
    | ActionRequest
    | HistoryRequest
)


# From the server


class Welcome(Message):
    version: int
    name: str
    rejoin: str
    table: str
    features: list[str] = []


class Ok(Message):
    id: int | None


class Refused(Message, omit_defaults=True):
    id: int | None
    reason: str
    point: str = ""
    stones: list[str] = []
    detail: str = ""
    features: list[str] = []  # Those that the table needs, and `hello` did not name.


class Bye(Message):
    reason: str


class Listing(Struct):
    code: str
    terms: Terms
    names: tuple[str, str | None]
    scores: tuple[Count, Count]


class Lobby(Message):
    tables: list[Raw]  # Each is a `Listing`. A client skips one that it cannot read.
    visitors: Count


class RoundOutcome(Struct):
    termination: str
    winner: Colour | None


class Round(Struct):
    starter: SeatNumber
    steps: list[str]
    colours: tuple[Colour, Colour]
    clocks_ms: tuple[Count, Count]
    spent_ms: Count
    outcome: RoundOutcome | None


class Offer(Struct):
    id: Count
    seat: SeatNumber
    kind: str


class MatchOutcome(Struct):
    reason: str
    winner: SeatNumber | None


class Match(Struct):
    terms: Terms
    names: tuple[str, str | None]
    scores: tuple[int, int]
    winner: int | None
    rounds: Annotated[list[Round], Meta(min_length=1)]
    number: Count
    version: Count
    turn: Count
    to_act: int | None
    choices: list[str]
    offer: Offer | None
    ready: SeatNumber | None
    paused: bool
    outcome: MatchOutcome | None = None
    countdown_ms: Count | None = None


class Event(Struct):
    change: str
    seat: SeatNumber


class Table(Message):
    code: str
    seat: SeatNumber | None
    presence: tuple[str, str]
    watchers: Count
    saved: bool
    event: Event | None
    match: Raw  # A `Match`, encoded once for everyone at the table.
    clock_held: bool = False
    tournament: str = ""  # Its code.


class Clock(Message):
    held: bool
    elapsed_ms: int  # Since the latest `table`.


class Chat(Message):
    number: int
    seat: SeatNumber
    text: str


class PastMatch(Struct):
    match: Count
    played: UnixMilliseconds
    names: tuple[str, str]
    rule: str
    size: Count
    scores: tuple[Count, Count]
    draws: Count
    winner: SeatNumber | None
    end: str | None


class Past(Message):
    id: int | None
    matches: list[PastMatch]
    more: bool


class Recalled(Message):
    id: int | None
    match: Raw  # A `Match`.


class Result(Message):
    id: int | None
    value: Raw  # One of `club_answers`.


class News(Message):
    topic: str
    value: Raw  # The field of that name in a `club_answers.ClubState`.


class Seated(Message):
    code: str


ServerMessage = (
    Welcome
    | Ok
    | Refused
    | Bye
    | Lobby
    | Table
    | Clock
    | Chat
    | Past
    | Recalled
    | Result
    | News
    | Seated
)
