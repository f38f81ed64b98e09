"""The client's side of the conversation. After a drop it connects again, and sits down again."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Final

import msgspec

from gomoku_tui.client.remote_seat import RemoteSeat
from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import MAX_NAME_LENGTH, Setup
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import (
    CODE_LENGTH,
    Listing,
    NetworkError,
    NetworkErrorKind,
    TableList,
    normalize_code,
)
from gomoku_tui.play.seat import Mailbox
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, wire
from gomoku_tui.protocol.link import Link

_DECODER: Final = msgspec.json.Decoder(wire.AnyNews)
_KINDS: Final = {kind.__name__.lower() for kind in wire.AnyNews.__args__}
_RETRY_MS: Final = (200, 500, 1000, 2000)
_PASSING: Final = (
    NetworkErrorKind.UNREACHABLE,
    NetworkErrorKind.TURNED_AWAY,
    NetworkErrorKind.STOPPING,
)
# These name the turn or the offer, so sending one twice does no harm.
_REPEATABLE: Final = (wire.Place, wire.Choose, wire.Answer)
_REJOIN_ID: Final = 0


class _Envelope(msgspec.Struct):
    type: str


class RemoteLobby:
    def __init__(
        self,
        connect: Callable[[], Awaitable[Link]],
        time_source: TimeSource,
        invitation: Callable[[str], list[str]],
        keep: Callable[[Match, str], None] = lambda match, name: None,
    ) -> None:
        """`keep` gets the match whenever one of its rounds is over, with a name that stays."""
        self.name = self.rejoin_code = self.own_table = ""
        self.ended_by: NetworkError | None = None
        self.invitation = invitation
        self._connect = connect
        self._time_source = time_source
        self._keep = keep
        self._link: Link | None = None
        self._ids = count(_REJOIN_ID + 1)
        self._pending: dict[int | None, tuple[wire.Request, asyncio.Future[None]]] = {}
        self._seat: RemoteSeat | None = None
        self._left = ""  # A table that was left while the link was down.
        self._table_list = TableList()
        self._mailbox = Mailbox[TableList]()
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Raises `NetworkError`."""
        await self._greet()
        self._task = asyncio.create_task(self._listen())

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._drop()
        self._fail_pending(lambda _request: True)
        self._mailbox.put(None)
        if self._seat:
            self._seat.end()

    def table_lists(self) -> AsyncIterator[TableList]:
        return self._mailbox.stream()

    async def create(self, setup: Setup, *, listed: bool) -> RemoteSeat:
        return await self._sit(wire.Create(codec.terms_of(setup), listed))

    async def join(self, code: str) -> RemoteSeat:
        return await self._sit(wire.Join(normalize_code(code)[: 2 * CODE_LENGTH]))

    async def watch(self, code: str) -> RemoteSeat:
        return await self._sit(wire.Watch(normalize_code(code)[: 2 * CODE_LENGTH]))

    async def ask(self, request: wire.Request) -> None:
        if self.ended_by or not (self._link or isinstance(request, _REPEATABLE)):
            raise Refusal(Reason.OFFLINE)
        request.id, answered = next(self._ids), asyncio.get_running_loop().create_future()
        self._pending[request.id] = request, answered
        self._send(request)
        await answered

    def stand_up(self) -> None:
        if seat := self._seat:
            self._seat, self.own_table = None, self.own_table if seat.number == WATCHER else ""
            self._send(wire.Leave(), wire.Browse())
            self._left = "" if self._link else seat.room.code
            seat.end()

    async def _sit(self, request: wire.Request) -> RemoteSeat:
        await self.ask(request)
        if not self._seat:
            raise Refusal(Reason.NO_SUCH_TABLE)
        return self._seat

    def _send(self, *requests: wire.Request) -> None:
        if self._link:
            self._link.send(b"".join(map(codec.line_of, requests)))

    # Staying connected

    async def _greet(self) -> None:
        self._link = link = await self._connect()
        try:
            self._send(wire.Hello(wire.VERSION, self.rejoin_code))
            while not isinstance(welcome := await self._receive(link), wire.Welcome):
                pass
        except BaseException:
            self._drop()
            raise
        self.name = clean_text(welcome.name)[:MAX_NAME_LENGTH]
        self.rejoin_code, self.own_table = (
            normalize_code(welcome.rejoin),
            normalize_code(welcome.table),
        )
        if self._left and self._left == self.own_table:
            self._send(wire.Join(self.own_table), wire.Leave())
            self.own_table = ""
        self._left = ""
        if seat := self._seat:
            kind = wire.Watch if seat.number == WATCHER else wire.Join
            self._send(kind(seat.room.code, id=_REJOIN_ID))
            self._send(*(request for request, _answered in self._pending.values()))
        else:
            self._send(wire.Browse())

    async def _listen(self) -> None:
        failures = 0
        while True:
            try:
                if not self._link:
                    await self._greet()
                while self._link:
                    self._hear(await self._receive(self._link))
                    failures = 0
            except (ValueError, msgspec.MsgspecError):
                self.ended_by = NetworkError(NetworkErrorKind.NONSENSE)
            except NetworkError as error:
                self.ended_by = None if error.kind in _PASSING else error
            if self.ended_by:
                self.close()
                return
            self._drop()
            self._fail_pending(lambda request: not isinstance(request, _REPEATABLE))
            self._mailbox.put(replace(self._table_list, connected=False))
            if self._seat:
                self._seat.hear_drop()
            await self._time_source.sleep(_RETRY_MS[min(failures, len(_RETRY_MS) - 1)])
            failures += 1

    def _drop(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

    def _fail_pending(self, chosen: Callable[[wire.Request], bool]) -> None:
        for request, _answered in list(self._pending.values()):
            if chosen(request):
                self._settle(request.id, Refusal(Reason.OFFLINE))

    def _settle(self, request_id: int | None, refusal: Refusal | None) -> None:
        if request_id in self._pending:
            _request, answered = self._pending.pop(request_id)
            with suppress(asyncio.InvalidStateError):  # Whoever asked has given up.
                if refusal:
                    answered.set_exception(refusal)
                else:
                    answered.set_result(None)

    # Hearing

    async def _receive(self, link: Link) -> wire.AnyNews:
        """Skips the kinds of message that a later version has added."""
        try:
            while line := await link.receive():
                if msgspec.json.decode(line, type=_Envelope).type in _KINDS:
                    message: wire.AnyNews = _DECODER.decode(line)
                    if not isinstance(message, wire.Bye):
                        return message
                    reason = message.reason.upper()
                    raise NetworkError(
                        NetworkErrorKind.__members__.get(reason, NetworkErrorKind.NONSENSE)
                    )
        except (ValueError, msgspec.MsgspecError, RecursionError):
            raise NetworkError(NetworkErrorKind.NONSENSE) from None
        raise NetworkError(NetworkErrorKind.UNREACHABLE)

    def _hear(self, message: wire.AnyNews) -> None:
        match message:
            case wire.Ok():
                self._settle(message.id, None)
            case wire.Refused() if message.id == _REJOIN_ID and self._seat:
                self._seat.hear_table_is_gone()
            case wire.Refused():
                self._settle(message.id, codec.read_refusal(message))
            case wire.Lobby():
                self._table_list = TableList(tuple(map(_listing, message.tables)), message.visitors)
                self._mailbox.put(self._table_list)
            case wire.Table():
                self._hear_table(message)
            case wire.Chat() if self._seat:
                self._seat.hear_chat(message)

    def _hear_table(self, message: wire.Table) -> None:
        seat = self._seat
        if seat and seat.room.code == message.code:
            seat.hear_table(message)
        else:
            seat = RemoteSeat(self, self._time_source, message)
            asked = (type(request) for request, _answered in self._pending.values())
            if not seat.room.closed and {wire.Create, wire.Join, wire.Watch} & set(asked):
                self._seat = seat  # Otherwise it is the last word from a table just left.
        if seat.number != WATCHER:
            self.own_table = seat.room.code if seat is self._seat else ""
            if (match := seat.latest.match).round.outcome:
                self._keep(match, f"{seat.room.code} {match.number}")


def _listing(record: wire.Listing) -> Listing:
    code = normalize_code(record.code)[:CODE_LENGTH]
    return Listing(code, codec.read_setup(record.terms, record.names), record.scores)
