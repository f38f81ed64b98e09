"""Carries a client's messages to a server and back. After a drop it connects again."""

from collections.abc import Awaitable, Callable
from typing import Final, Protocol

from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, features, wire
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.protocol.link import Link

Connect = Callable[[], Awaitable[Link]]

_RETRY_DELAYS_MS: Final = (200, 500, 1000, 2000)  # The last one repeats.
_TEMPORARY_ERRORS: Final = (
    NetworkErrorKind.UNREACHABLE,
    NetworkErrorKind.TURNED_AWAY,
    NetworkErrorKind.STOPPING,
)


class Receiver(Protocol):
    rejoin_code: str  # A guest says it in each later `hello`.

    def on_welcome(self, welcome: wire.Welcome) -> None: ...

    def on_message(self, message: wire.ServerMessage) -> None: ...

    def on_disconnected(self) -> None: ...


class ReconnectingLink:
    def __init__(self, connect: Connect, time_source: TimeSource, receiver: Receiver) -> None:
        self._connect = connect
        self._time_source = time_source
        self._receiver = receiver
        self._link: Link | None = None

    @property
    def is_up(self) -> bool:
        return self._link is not None

    async def open(self) -> Link:
        """Connect, and wait for the server's welcome. Raises `NetworkError`."""
        link = await self._connect()
        try:
            hello = wire.Hello(wire.VERSION, self._receiver.rejoin_code, sorted(features.ALL))
            link.send(codec.encode(hello))
            message = await _next_message(link)
            while not isinstance(message, wire.Welcome):
                message = await _next_message(link)
        except BaseException:
            link.close()
            raise
        self._link = link
        self._receiver.on_welcome(message)
        return link

    async def run(self) -> None:
        """Pass on every message. Raises `NetworkError` when connecting again would not help."""
        failures = 0
        while True:
            try:
                link = self._link or await self.open()
                while True:
                    self._receiver.on_message(await _next_message(link))
                    failures = 0
            except WireError as error:
                raise NetworkError(NetworkErrorKind.NONSENSE) from error
            except NetworkError as error:
                if error.kind not in _TEMPORARY_ERRORS:
                    raise
            self.close()
            self._receiver.on_disconnected()
            delay = _RETRY_DELAYS_MS[min(failures, len(_RETRY_DELAYS_MS) - 1)]
            await self._time_source.sleep(delay)
            failures += 1

    def send(self, *requests: wire.Request) -> None:
        """They are dropped while the link is down."""
        if self._link:
            self._link.send(b"".join(codec.encode(request) for request in requests))

    def close(self) -> None:
        if self._link:
            self._link.close()
        self._link = None


async def _next_message(link: Link) -> wire.ServerMessage:
    """Skips blank lines and unknown types of message. Raises `NetworkError`."""
    while line := await link.receive():
        if not line.strip():
            continue
        try:
            message = codec.decode_server_message(line)
        except WireError as error:
            raise NetworkError(NetworkErrorKind.NONSENSE) from error
        if isinstance(message, wire.Bye):
            raise codec.error_from_wire(message)
        if message:
            return message
    raise NetworkError(NetworkErrorKind.UNREACHABLE)
