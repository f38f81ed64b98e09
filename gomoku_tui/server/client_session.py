"""One client's conversation with the server. An app in a terminal is such a client too."""

from collections.abc import Callable
from typing import Final

import msgspec

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol import codec, wire
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.limits import RateLimiter
from gomoku_tui.server.room import Room, Send
from gomoku_tui.server.room_registry import RoomRegistry

_DECODER: Final = msgspec.json.Decoder(wire.AnyRequest)
_FLOOD_MS: Final = 5000  # A client this far over its allowance is sent away.
# What counts as more than one message, because it reaches other people or the disk.
_COSTS: Final = {wire.Say: 5, wire.Create: 5, wire.Join: 3, wire.Watch: 3}


class _Envelope(msgspec.Struct):
    id: wire.Count | None = None


class ClientSession:
    def __init__(
        self,
        registry: RoomRegistry,
        admit: Callable[[str], Visitor],
        send: Send,
        hang_up: Callable[[], None],
    ) -> None:
        """`admit` takes a rejoin code, or an empty one."""
        self._registry = registry
        self._admit = admit
        self._send = send
        self._hang_up = hang_up
        self._rate_limiter = RateLimiter(registry.limits.max_message_rate, registry.time_source)
        self._unread = b""
        self._visitor: Visitor | None = None
        self._place: tuple[Room, int] | None = None
        self._over = False

    def receive(self, data: bytes) -> None:
        *lines, self._unread = (self._unread + data).split(b"\n")
        longest = self._registry.limits.max_message_bytes
        try:
            for line in lines:
                if len(line) > longest:
                    raise NetworkError(NetworkErrorKind.MESSAGE_TOO_LONG)
                if line.strip() and not self._over:
                    self._answer(line)
            if len(self._unread) > longest:
                raise NetworkError(NetworkErrorKind.MESSAGE_TOO_LONG)
        except NetworkError as error:
            self.dismiss(error.kind)

    def dismiss(self, kind: NetworkErrorKind) -> None:
        self._unread = b""
        if not self._over:
            self._send(codec.line_of(wire.Bye(kind.name.lower())))
            self.end()
            self._hang_up()

    def end(self) -> None:
        """The seat stays the visitor's."""
        if self._visitor and not self._over:
            self._go_to(None)
            self._registry.admission.count(self._visitor, -1)
        self._over = True

    def _answer(self, line: bytes) -> None:
        request_id, reply = None, None
        try:
            overdrawn = self._rate_limiter.spend(1)
            if overdrawn > _FLOOD_MS:
                raise NetworkError(NetworkErrorKind.TOO_FAST)
            request_id = msgspec.json.decode(line, type=_Envelope).id
            if overdrawn:
                raise Refusal(Reason.TOO_FAST)
            request = _DECODER.decode(line)
            self._rate_limiter.spend(_COSTS.get(type(request), 1) - 1)
            self._carry_out(request)
        except Refusal as refusal:
            reply = codec.refused(request_id, refusal)
        except (ValueError, msgspec.MsgspecError, RecursionError) as error:
            reply = wire.Refused(request_id, "bad_request", detail=ascii(str(error))[1:-1][:200])
        if reply or request_id is not None:
            self._send(codec.line_of(reply or wire.Ok(request_id)))

    def _carry_out(self, request: wire.AnyRequest) -> None:
        registry, visitor = self._registry, self._visitor
        if isinstance(request, wire.Hello) != (visitor is None):
            raise ValueError("hello comes first, and once")
        match request:
            case wire.Hello():
                self._welcome(request)
            case wire.Browse():
                self._go_to(None)
                registry.browsers.add(self._send)
                self._send(registry.lobby_line())
            case wire.Create() if visitor:
                self._go_to((registry.create(visitor, request.terms, listed=request.listed), 0))
            case wire.Join() if visitor:
                room = registry.find(request.code)
                self._go_to((room, registry.seat(visitor, room)))
            case wire.Watch():
                self._go_to((registry.find(request.code), WATCHER))
            case wire.Leave():
                room, seat = self._seat()
                if seat != WATCHER and not room.closed:
                    registry.close(room, seat)
                self._go_to(None)
            case wire.Say():
                room, seat = self._seat()
                room.say(seat, request.text)
            case wire.Place() | wire.Choose() | wire.Answer() | wire.Do():
                room, seat = self._seat()
                room.act(seat, codec.read_action(request))

    def _welcome(self, hello: wire.Hello) -> None:
        if hello.version != wire.VERSION:
            raise NetworkError(NetworkErrorKind.VERSION)
        self._visitor = visitor = self._admit(hello.rejoin)
        self._registry.admission.count(visitor, +1)
        code = room.record.code if (room := self._registry.room_of(visitor)) else ""
        self._send(
            codec.line_of(wire.Welcome(wire.VERSION, visitor.name, visitor.rejoin_code, code))
        )

    def _seat(self) -> tuple[Room, int]:
        if not self._place:
            raise Refusal(Reason.NOT_SEATED)
        return self._place

    def _go_to(self, place: tuple[Room, int] | None) -> None:
        self._registry.browsers.discard(self._send)
        if self._place:
            self._place[0].step_out(self._send)
        self._place = place
        if place:
            place[0].enter(self._send, place[1])
