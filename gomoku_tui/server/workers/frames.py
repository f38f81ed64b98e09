"""What the tables' process and a worker tell each other. Both run the same release."""

from collections.abc import Callable
from types import MappingProxyType
from typing import Final, Generic, Literal, TypeVar

import msgspec

from gomoku_tui.gomocup.process import EngineErrorKind
from gomoku_tui.gomocup.request import Line, Request, SearchResult, Solution, SolveRequest
from gomoku_tui.protocol.address import Address
from gomoku_tui.storage.settings import BoardStyle, Language

_LENGTH_BYTES: Final = 4

Size = tuple[int, int]


class Frame(msgspec.Struct, tag=True, array_like=True, frozen=True):
    pass


class Ping(Frame, frozen=True):
    """The worker sends it back."""


class AppFrame(Frame, frozen=True):
    app: int  # An app that starts again gets a new number.


class WireData(AppFrame, frozen=True):
    """Lines of the wire protocol, in either direction. Empty data closes the link."""

    link: int
    data: bytes


# To the worker


class DisplayOptions(msgspec.Struct, frozen=True):
    """The options of the visitor's command."""

    ascii_only: bool = False
    language: Language | None = None
    board: BoardStyle | None = None


class Destination(msgspec.Struct, frozen=True):
    """The app's first screen. From the lobby, a visitor with a seat returns to it."""

    kind: Literal["lobby", "new", "join", "watch", "local game"] = "lobby"
    code: str = ""
    match_id: int = 0  # Of a local game.


class Start(AppFrame, frozen=True):
    visitor_id: str
    environment: dict[str, str]
    size: Size
    pixels: Size
    display: DisplayOptions
    destination: Destination
    address: Address  # For invitations.
    longest_search_ms: int


class SeatState(AppFrame, frozen=True):
    """The visitor's place at the tables. If it has changed, it precedes the app's next frame."""

    seated: bool = False
    in_network_game: bool = False


class Input(AppFrame, frozen=True):
    data: bytes
    size: Size
    pixels: Size


class Stop(AppFrame, frozen=True):
    pass


class EngineFrame(AppFrame, frozen=True):
    loan: int  # One borrowing of an engine.


class Compiling(EngineFrame, frozen=True):
    percent: int | None


class Lent(EngineFrame, frozen=True):
    pass


class LineFound(EngineFrame, frozen=True):
    line: Line


class Searched(EngineFrame, frozen=True):
    result: SearchResult


class Solved(EngineFrame, frozen=True):
    solution: Solution


class EngineFailed(EngineFrame, frozen=True):
    kind: EngineErrorKind
    detail: str


# From the worker


class Output(AppFrame, frozen=True):
    data: bytes


class InputTaken(AppFrame, frozen=True):
    frames: int


class Delayed(AppFrame, frozen=True):
    """Since the last ping, a player's app has waited so long for the processor."""

    milliseconds: int


class AppState(AppFrame, frozen=True):
    """What the server must know in order to start the app again, or to say goodbye."""

    language: str
    local_match_id: int | None


class Exited(AppFrame, frozen=True):
    status: int


class Borrow(EngineFrame, frozen=True):
    quick: bool


class Think(EngineFrame, frozen=True):
    request: Request


class Solve(EngineFrame, frozen=True):
    request: SolveRequest


class GiveBack(EngineFrame, frozen=True):
    pass


EngineAnswer = Compiling | Lent | LineFound | Searched | Solved | EngineFailed
EngineRequest = Borrow | Think | Solve | GiveBack
ToApp = SeatState | Input | Stop | WireData | EngineAnswer
FromApp = Output | InputTaken | Delayed | AppState | Exited | WireData | EngineRequest
ToWorker = Ping | Start | ToApp
FromWorker = Ping | FromApp
SendFrame = Callable[[Frame], None]

Incoming = TypeVar("Incoming")


def _as_dict(value: object) -> dict[object, object]:
    if isinstance(value, MappingProxyType):  # A position's stones.
        return dict(value)
    raise NotImplementedError(type(value))


_encoder: Final = msgspec.msgpack.Encoder(enc_hook=_as_dict)


def encode(frame: Frame) -> bytes:
    body = _encoder.encode(frame)
    return len(body).to_bytes(_LENGTH_BYTES) + body


class FrameReader(Generic[Incoming]):
    def __init__(self, kinds: object) -> None:
        """`kinds` is `ToWorker` or `FromWorker`."""
        self._decoder = msgspec.msgpack.Decoder(kinds)
        self._unread = bytearray()

    def feed(self, data: bytes) -> list[Incoming]:
        """The frames that the data completes."""
        self._unread += data
        frames = []
        while len(self._unread) >= _LENGTH_BYTES:
            end = _LENGTH_BYTES + int.from_bytes(self._unread[:_LENGTH_BYTES])
            if len(self._unread) < end:
                break
            frames.append(self._decoder.decode(self._unread[_LENGTH_BYTES:end]))
            del self._unread[:end]
        return frames
