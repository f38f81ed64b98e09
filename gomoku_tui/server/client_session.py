"""Answers one client's messages. An app in a visitor's terminal is such a client too."""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Final

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol import codec, features, wire
from gomoku_tui.protocol.club_requests import AnyClubRequest, ClubRequest
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.server.attendance import Send
from gomoku_tui.server.awaited_answers import answer_to
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.club.seating import setup_for
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.limits import RateLimiter
from gomoku_tui.server.log import log
from gomoku_tui.server.online import Connection
from gomoku_tui.server.room import Room

Admit = Callable[[str], Visitor]  # Takes a rejoin code, or an empty one.

_MAX_RATE_DELAY_MS: Final = 5000  # A client this far over the rate limit is disconnected.
_MAX_WAITING_STEPS: Final = 1000
# These count as several messages, because they reach other people or the disk.
_MESSAGE_COSTS: Final = {
    wire.Say: 5,
    wire.Create: 5,
    wire.Seek: 5,
    wire.Join: 3,
    wire.Watch: 3,
    wire.History: 5,
    wire.Recall: 5,
}


class ClientSession:
    def __init__(self, club: Club, admit: Admit, send: Send, hang_up: Callable[[], None]) -> None:
        self._club = club
        self._registry = club.registry
        self._admit = admit
        self._send = send
        self._hang_up = hang_up
        self._rate_limiter = RateLimiter(club.limits.max_message_rate, club.time_source)
        self._partial_line = b""
        self._steps: deque[Callable[[], None]] = deque()  # What is still to do for the client.
        self._is_running_steps = False
        self._awaits_storage = False
        self._answer_task: asyncio.Task[None] | None = None  # Later requests wait for it.
        self._visitor: Visitor | None = None
        self._connection: Connection | None = None
        self._features = features.NONE
        self._room: Room | None = None
        self._seat = WATCHER
        self._ended = False

    @property
    def room(self) -> Room | None:
        """The one that the client follows."""
        return self._room

    @property
    def _knows_club(self) -> bool:
        return features.Feature.CLUB in self._features

    def receive(self, data: bytes) -> None:
        lines = (self._partial_line + data).split(b"\n")
        self._partial_line = lines.pop()
        self._steps += [partial(self._answer, line) for line in lines]
        if len(self._partial_line) > self._registry.limits.max_message_bytes:
            self._partial_line = b""
            self._steps.append(partial(self.dismiss, NetworkErrorKind.MESSAGE_TOO_LONG))
        self._run_steps()
        if len(self._steps) > _MAX_WAITING_STEPS:
            self.dismiss(NetworkErrorKind.TOO_FAST)

    def after_answers(self, callback: Callable[[], None]) -> None:
        """Call back once every request so far has its answer."""
        self._steps.append(callback)
        self._run_steps()

    def dismiss(self, kind: NetworkErrorKind) -> None:
        """End the visit, and tell the client why."""
        self._partial_line = b""
        self._steps.clear()
        if not self._ended:
            self._send_message(wire.Bye(codec.code_of(kind)))
            self.end()
            self._hang_up()

    def end(self) -> None:
        """The visitor keeps their seat. Requests that were waiting are still carried out."""
        while self._steps:
            self._run_step()
        if self._connection and not self._ended:
            self._unsubscribe()
            self._club.online.remove(self._connection)
        self._ended = True

    def _run_steps(self) -> None:
        """Each step waits until the room has sent its state, which it does once that is stored.

        So a request's `ok` follows its `table`, and one room's messages never follow the next's.
        """
        if self._is_running_steps:
            return
        self._is_running_steps = True
        while self._steps and not self._awaits_storage and not self._answer_task:
            self._run_step()
            if self._room:
                self._awaits_storage = True
                self._room.when_stored(self._on_stored)
        self._is_running_steps = False

    def _run_step(self) -> None:
        try:
            self._steps.popleft()()
        except NetworkError as error:
            self.dismiss(error.kind)

    def _on_stored(self) -> None:
        self._awaits_storage = False
        self._run_steps()

    def _send_message(self, message: wire.Message) -> None:
        self._send(codec.encode(message))

    def _check_length(self, line: bytes) -> None:
        if len(line) > self._registry.limits.max_message_bytes:
            raise NetworkError(NetworkErrorKind.MESSAGE_TOO_LONG)

    def _answer(self, line: bytes) -> None:
        """Raises `NetworkError` to end the visit."""
        self._check_length(line)
        if self._ended or not line.strip():
            return
        rate_delay = self._rate_limiter.spend(1)
        if rate_delay > _MAX_RATE_DELAY_MS:
            raise NetworkError(NetworkErrorKind.TOO_FAST)
        request_id = None
        try:
            request_id = codec.decode_request_id(line)
            if rate_delay:
                raise Refusal(Reason.TOO_FAST)
            request = codec.decode_client_message(line)
            extra_cost = _MESSAGE_COSTS.get(type(request), 1) - 1
            self._rate_limiter.spend(extra_cost)
            if self._visitor and isinstance(request, wire.HistoryRequest | ClubRequest):
                self._answer_task = asyncio.create_task(self._answer_later(self._visitor, request))
                return
            self._handle(request)
        except Refusal as refusal:
            self._send_message(
                codec.refusal_to_wire(request_id, refusal, knows_club=self._knows_club)
            )
        except WireError as error:
            self._send_message(codec.bad_request(request_id, str(error)))
        except NetworkError:
            raise
        except Exception:
            self._report_bug(request_id)
        else:
            self._steps.appendleft(partial(self._finish, request, request_id))

    def _finish(self, request: wire.Request, request_id: int | None) -> None:
        if isinstance(request, wire.Leave):  # Only now, so that the leaver gets the last state.
            self._unsubscribe()
        if request_id is not None:
            self._send_message(wire.Ok(request_id))

    def _report_bug(self, request_id: int | None) -> None:
        log.exception("A request failed.")
        self._send_message(codec.refusal_to_wire(request_id, Refusal(Reason.SERVER_ERROR)))
        if not self._visitor:  # The client would wait forever for its `welcome`.
            self.end()
            self._hang_up()

    # Requests

    def _handle(self, request: wire.Request) -> None:
        if isinstance(request, wire.Hello):
            self._hello(request)
            return
        if not self._visitor:
            raise WireError("hello comes first, and once")
        match request:
            case wire.Browse():
                self._unsubscribe()
                self._club.lobby.subscribe(self._send, self._features)
                if self._knows_club:
                    self._club.news.subscribe(self._send, self._visitor)
            case wire.Create() | wire.Seek():
                self._open_or_seek(self._visitor, request)
            case wire.Join():
                room = self._find_room(request.code)
                self._club.seating.join(self._visitor, room)
                self._sit(self._visitor, room)
            case wire.Watch():
                self._enter(self._find_room(request.code), WATCHER)
            case wire.Leave():
                self._leave()
            case wire.Say():
                self._club.people.check_may_speak(self._visitor)
                self._current_room().say(self._seat, request.text)
            case wire.Shown() if self._room:
                self._room.on_shown(self._send)
            case _ if isinstance(request, wire.ActionRequest):
                self._current_room().act(self._seat, codec.action_from_wire(request))

    def _hello(self, hello: wire.Hello) -> None:
        if self._visitor:
            raise WireError("hello comes first, and once")
        if hello.version != wire.VERSION:
            raise NetworkError(NetworkErrorKind.VERSION)
        visitor = self._admit(hello.rejoin)
        self._visitor = visitor
        self._features = features.known_among(hello.features)
        self._connection = Connection(visitor, self.dismiss, partial(self._take_to, visitor))
        self._club.online.add(self._connection)
        room = self._registry.room_of(visitor)
        welcome = wire.Welcome(
            version=wire.VERSION,
            name=visitor.name,
            rejoin=visitor.rejoin_code,
            table=room.code if room and self._can_read(room) else "",
            features=sorted(features.ALL),
        )
        self._send_message(welcome)

    async def _answer_later(
        self, visitor: Visitor, request: wire.HistoryRequest | AnyClubRequest
    ) -> None:
        messages = (
            [] if self._ended else await answer_to(self._club, visitor, request, self._features)
        )
        for message in messages:
            if not self._ended:
                self._send_message(message)
        self._answer_task = None
        self._run_steps()

    def _open_or_seek(self, visitor: Visitor, request: wire.Create | wire.Seek) -> None:
        setup = setup_for(visitor, request.terms)
        features.require(setup, self._features)
        if isinstance(request, wire.Create):
            self._sit(visitor, self._club.seating.create(visitor, setup, listed=request.listed))
        else:
            self._sit(visitor, self._club.seating.seek(visitor, setup))

    def _leave(self) -> None:
        room = self._current_room()
        if self._seat != WATCHER and not room.closed:
            self._registry.close(room, leaver=self._seat)

    def _find_room(self, code: str) -> Room:
        room = self._registry.find(code)
        features.require(room.match.setup, self._features)
        return room

    def _current_room(self) -> Room:
        if not self._room:
            raise Refusal(Reason.NOT_SEATED)
        return self._room

    def _can_read(self, room: Room) -> bool:
        return features.needed_for(room.match.setup) <= self._features

    def _take_to(self, visitor: Visitor, room: Room) -> None:
        """The server has seated the visitor. The last state of the room before goes out first."""

        def go() -> None:
            if self._ended or room.closed or not self._can_read(room):
                return
            if self._knows_club:
                self._send_message(wire.Seated(room.code))
            self._sit(visitor, room)

        if self._room:
            self._room.when_stored(partial(self.after_answers, go))
        else:
            self.after_answers(go)

    def _sit(self, visitor: Visitor, room: Room) -> None:
        self._enter(room, room.record.visitors.index(visitor.id))

    def _enter(self, room: Room, seat: int) -> None:
        self._unsubscribe()
        self._room = room
        self._seat = seat
        follows_clock = features.Feature.CLOCK_SYNC in self._features
        room.add_client(self._send, seat, follows_clock=follows_clock)

    def _unsubscribe(self) -> None:
        """A client follows either the lobby or one room."""
        self._club.lobby.unsubscribe(self._send)
        self._club.news.unsubscribe(self._send)
        if self._room:
            self._room.remove_client(self._send)
        self._room = None
