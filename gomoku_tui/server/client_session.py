"""Reads one client's lines within the limits, and answers them in order.

An app in a visitor's terminal is such a client too.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.play.lobby import NetworkError, NetworkErrorKind
from gomoku_tui.protocol import codec, features, wire
from gomoku_tui.protocol.club_requests import ClubRequest
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.server.admission import Admit
from gomoku_tui.server.attendance import Send
from gomoku_tui.server.awaited_answers import AwaitedRequest, answer_to
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.limits import RateLimiter
from gomoku_tui.server.log import log
from gomoku_tui.server.online import Connection
from gomoku_tui.server.room import Room
from gomoku_tui.server.table_requests import TableRequests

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
        self._admit = admit
        self._send = send
        self._hang_up = hang_up
        self._rate_limiter = RateLimiter(club.limits.max_message_rate, club.time_source)
        self._partial_line = b""
        self._steps: deque[Callable[[], None]] = deque()  # What is still to do for the client.
        self._is_running_steps = False
        self._awaits_storage = False
        self._answer_task: asyncio.Task[None] | None = None  # Later requests wait for it.
        self._tables: TableRequests | None = None  # From `hello` on.
        self._connection: Connection | None = None
        self._ended = False

    @property
    def room(self) -> Room | None:
        """The one that the client follows."""
        return self._tables.room if self._tables else None

    def receive(self, data: bytes) -> None:
        lines = (self._partial_line + data).split(b"\n")
        self._partial_line = lines.pop()
        self._steps += [partial(self._answer, line) for line in lines]
        if len(self._partial_line) > self._club.limits.max_message_bytes:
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
        if self._tables and self._connection and not self._ended:
            self._tables.unsubscribe()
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
            if self.room:
                self._awaits_storage = True
                self.room.when_stored(self._on_stored)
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

    def _answer(self, line: bytes) -> None:
        """Raises `NetworkError` to end the visit."""
        if len(line) > self._club.limits.max_message_bytes:
            raise NetworkError(NetworkErrorKind.MESSAGE_TOO_LONG)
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
            self._handle(codec.decode_client_message(line))
        except Refusal as refusal:
            knows_club = self._tables is not None and self._tables.knows_club
            self._send_message(codec.refusal_to_wire(request_id, refusal, knows_club=knows_club))
        except WireError as error:
            self._send_message(codec.bad_request(request_id, str(error)))
        except NetworkError:
            raise
        except Exception:
            self._report_bug(request_id)

    def _handle(self, request: wire.ClientMessage | AwaitedRequest) -> None:
        extra_cost = _MESSAGE_COSTS.get(type(request), 1) - 1
        self._rate_limiter.spend(extra_cost)
        if not self._tables or isinstance(request, wire.Hello):
            self._hello(request)
        elif isinstance(request, wire.HistoryRequest | ClubRequest):
            self._answer_task = asyncio.create_task(self._answer_later(self._tables, request))
            return
        else:
            self._tables.handle(request)
        self._steps.appendleft(partial(self._finish, request))

    def _finish(self, request: wire.Request) -> None:
        if self._tables and isinstance(request, wire.Leave):
            self._tables.unsubscribe()  # Only now, so that the leaver gets the last state.
        if request.id is not None:
            self._send_message(wire.Ok(request.id))

    def _report_bug(self, request_id: int | None) -> None:
        log.exception("A request failed.")
        self._send_message(codec.refusal_to_wire(request_id, Refusal(Reason.SERVER_ERROR)))
        if not self._tables:  # The client would wait forever for its `welcome`.
            self.end()
            self._hang_up()

    def _hello(self, request: wire.Request) -> None:
        if self._tables or not isinstance(request, wire.Hello):
            raise WireError("hello comes first, and once")
        if request.version != wire.VERSION:
            raise NetworkError(NetworkErrorKind.VERSION)
        visitor = self._admit(request.rejoin)
        client_features = features.known_among(request.features)
        self._tables = TableRequests(self._club, visitor, client_features, self._send)
        self._connection = Connection(visitor, self.dismiss, partial(self._take_to, self._tables))
        self._club.online.add(self._connection)
        self._send_message(self._tables.welcome())

    async def _answer_later(self, tables: TableRequests, request: AwaitedRequest) -> None:
        messages = []
        if not self._ended:
            messages = await answer_to(self._club, tables.visitor, request, tables.features)
        for message in messages:
            if not self._ended:
                self._send_message(message)
        self._answer_task = None
        self._run_steps()

    def _take_to(self, tables: TableRequests, room: Room) -> None:
        """The last state of the room before goes out first."""

        def move() -> None:
            if not self._ended:
                tables.move_to(room)

        if tables.room:
            tables.room.when_stored(partial(self.after_answers, move))
        else:
            self.after_answers(move)
