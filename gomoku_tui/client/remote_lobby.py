"""A server's lobby as a client keeps it: the tables, and its own seat, also across a drop."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Final, get_args

from gomoku_tui.client.pending_requests import PendingRequests
from gomoku_tui.client.reconnecting_link import Connect, ReconnectingLink
from gomoku_tui.client.remote_club import RemoteClub
from gomoku_tui.client.remote_history import RemoteHistory
from gomoku_tui.client.remote_seat import RemoteSeat
from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import MAX_NAME_LENGTH, Setup
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import (
    CODE_LENGTH,
    NetworkError,
    NetworkErrorKind,
    TableList,
    normalize_code,
)
from gomoku_tui.play.seat import Mailbox
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, features, wire
from gomoku_tui.protocol.codec import WireError
from gomoku_tui.storage.history import OnStored

# These name the turn or the offer, so sending one twice does no harm.
_REPEATABLE_REQUESTS: Final = (*get_args(wire.StepRequest), wire.Answer)
_SEAT_REQUESTS: Final = (wire.Create, wire.Seek, wire.Join, wire.Watch)
_RETURN_TO_SEAT_ID: Final = 0  # The id of the request that follows a reconnection.
_MAX_TYPED_CODE_LENGTH: Final = 2 * CODE_LENGTH  # So a code that is too long stays a wrong one.

_log = logging.getLogger("gomoku")


class RemoteLobby:
    def __init__(
        self,
        connect: Connect,
        time_source: TimeSource,
        invitation: Callable[[str], list[str]],
        keep: Callable[[Match, str, OnStored], None] = lambda match, label, on_stored: None,
    ) -> None:
        """`keep` is given a player's match after each round, with a label unique to that match.

        It calls back with the match's id in the player's history.
        """
        self.name = ""
        self.rejoin_code = ""
        self.own_table = ""
        self.ended_by: NetworkError | None = None
        self.invitation = invitation
        self._time_source = time_source
        self._keep = keep
        self._club = RemoteClub(self.request)
        self._link = ReconnectingLink(connect, time_source, self)
        self._server_features = features.NONE
        self._pending = PendingRequests()
        self._seat: RemoteSeat | None = None
        self._table_left_offline = ""
        self._table_list = TableList()
        self._mailbox = Mailbox[TableList]()
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Raises `NetworkError`."""
        await self._link.open()
        self._task = asyncio.create_task(self._run())

    def close(self, error: Exception | None = None) -> None:
        """With an error, the streams of table lists and updates raise it."""
        if self._task:
            self._task.cancel()
        self._link.close()
        for request in self._pending.requests:
            self._pending.answer(request.id, Refusal(Reason.OFFLINE))
        self._mailbox.close(error)
        if self._seat:
            self._seat.close(error)

    @property
    def history(self) -> RemoteHistory | None:
        is_offered = features.Feature.HISTORY in self._server_features
        return RemoteHistory(self.request) if is_offered else None

    @property
    def club(self) -> RemoteClub | None:
        return self._club if features.Feature.CLUB in self._server_features else None

    def table_lists(self) -> AsyncIterator[TableList]:
        return self._mailbox.stream()

    # Requests

    async def create(self, setup: Setup, *, listed: bool) -> RemoteSeat:
        features.require(setup, self._server_features)  # An older server ignores unknown terms.
        return await self._request_seat(wire.Create(codec.terms_to_wire(setup), listed))

    async def seek(self, setup: Setup) -> RemoteSeat:
        return await self._request_seat(wire.Seek(codec.terms_to_wire(setup)))

    async def join(self, code: str) -> RemoteSeat:
        return await self._request_seat(wire.Join(normalize_code(code)[:_MAX_TYPED_CODE_LENGTH]))

    async def watch(self, code: str) -> RemoteSeat:
        return await self._request_seat(wire.Watch(normalize_code(code)[:_MAX_TYPED_CODE_LENGTH]))

    async def request(self, request: wire.Request) -> wire.Message | None:
        """Wait for the server's answer, and return it if it is more than `ok`. Raises `Refusal`."""
        can_send = self._link.is_up or isinstance(request, _REPEATABLE_REQUESTS)
        if self.ended_by or not can_send:
            raise Refusal(Reason.OFFLINE)
        answer = self._pending.add(request)
        self._link.send(request)
        return await answer

    def leave_table(self, *, keep_seat: bool) -> None:
        """`leave` is sent only for a seat to give up, since the server may have given a new one."""
        seat = self._seat
        if not seat:
            return
        self._seat = None
        if seat.room.code == self.own_table:
            self.own_table = ""
        if seat.number != WATCHER and not seat.room.closed and not keep_seat:
            self._link.send(wire.Leave())
            self._table_left_offline = "" if self._link.is_up else seat.room.code
        self._link.send(wire.Browse())
        seat.close()

    def report_shown(self) -> None:
        if features.Feature.CLOCK_SYNC in self._server_features:
            self._link.send(wire.Shown())

    async def _request_seat(self, request: wire.Request) -> RemoteSeat:
        await self.request(request)
        if not self._seat:
            raise Refusal(Reason.NO_SUCH_TABLE)
        return self._seat

    async def _run(self) -> None:
        try:
            await self._link.run()
        except NetworkError as error:
            self.ended_by = error
            self.close()
        except Exception as error:
            _log.exception("The client failed.")
            self.ended_by = NetworkError(NetworkErrorKind.UNREACHABLE, repr(error))
            self.close(error)

    # For the link

    def on_welcome(self, welcome: wire.Welcome) -> None:
        self.name = clean_text(welcome.name)[:MAX_NAME_LENGTH]
        self.rejoin_code = normalize_code(welcome.rejoin)
        self.own_table = normalize_code(welcome.table)
        self._server_features = features.known_among(welcome.features)
        if self.own_table and self.own_table == self._table_left_offline:
            self._link.send(wire.Join(self.own_table), wire.Leave())
            self.own_table = ""
        self._table_left_offline = ""
        if self.own_table and not (self._seat and self._seat.room.code == self.own_table):
            self._club.on_seated(self.own_table)  # A round has begun while the link was down.
        if not self._seat:
            self._link.send(wire.Browse())
            return
        request_type = wire.Watch if self._seat.number == WATCHER else wire.Join
        self._link.send(request_type(self._seat.room.code, id=_RETURN_TO_SEAT_ID))
        for request in self._pending.requests:
            self._link.send(request)

    def on_disconnected(self) -> None:
        for request in self._pending.requests:
            if not isinstance(request, _REPEATABLE_REQUESTS):
                self._pending.answer(request.id, Refusal(Reason.OFFLINE))
        self._mailbox.put(replace(self._table_list, connected=False))
        if self._seat:
            self._seat.on_disconnected()

    def on_message(self, message: wire.ServerMessage) -> None:
        match message:
            case wire.Ok():
                self._pending.answer(message.id, None)
            case wire.Refused() if message.id == _RETURN_TO_SEAT_ID and self._seat:
                self._seat.on_table_gone()
            case wire.Refused():
                self._pending.answer(message.id, codec.refusal_from_wire(message))
            case wire.Past() | wire.Recalled() | wire.Result():
                self._pending.answer(message.id, message)
            case wire.News():
                self._club.on_news(message)
            case wire.Seated():
                self.own_table = codec.table_code_from_wire(message.code)
                self._club.on_seated(self.own_table)
            case wire.Lobby():
                self._on_lobby(message)
            case wire.Table() if self._seat and message.code == self._seat.room.code:
                self._seat.on_table(message)
                self._keep_result(self._seat)
            case wire.Table():
                self._on_other_table(message)
            case wire.Clock() if self._seat:
                self._seat.on_clock(message)
            case wire.Chat() if self._seat:
                self._seat.on_chat(message)

    def _on_lobby(self, message: wire.Lobby) -> None:
        listings = []
        for encoded in message.tables:
            with suppress(WireError):  # A table with terms that this release does not know.
                listings.append(codec.listing_from_wire(encoded))
        self._table_list = TableList(tuple(listings), message.visitors)
        self._mailbox.put(self._table_list)

    def _on_other_table(self, message: wire.Table) -> None:
        """A table that was asked for, or the last state of one that was just left."""
        requests = [each for each in self._pending.requests if isinstance(each, _SEAT_REQUESTS)]
        try:
            seat = RemoteSeat(self, self._time_source, message)
        except WireError:  # Its terms are unknown to this release, so stay in the lobby.
            for request in requests:
                self._pending.answer(request.id, Refusal(Reason.MISSING_FEATURE))
                self._link.send(wire.Browse())
            return
        was_asked_for = bool(requests) and not seat.room.closed
        if was_asked_for and self._seat:
            self._seat.close()
        if was_asked_for:
            self._seat = seat
        if was_asked_for and seat.number != WATCHER and not seat.latest.match.setup.is_slow:
            self.own_table = seat.room.code
        elif seat.room.closed and seat.room.code == self.own_table:
            self.own_table = ""
        self._keep_result(seat)

    def _keep_result(self, seat: RemoteSeat) -> None:
        match = seat.latest.match
        was_begun = len(match.rounds) > 1 or match.round.steps
        has_result = match.round.outcome or (match.outcome and was_begun)
        if seat.number == WATCHER or not has_result:
            return

        def on_stored(match_id: int) -> None:
            if seat.latest.match.number == match.number:  # No rematch has begun.
                seat.match_id = match_id

        self._keep(match, f"{seat.room.code} {match.number}", on_stored)
