"""A seat at a server's table, as the client keeps it."""

from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import Final, Protocol

from gomoku_tui.core.actions import WATCHER, Action
from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH, ChatLine, Presence, RoomState
from gomoku_tui.play.seat import Mailbox, Update
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, match_codec, wire
from gomoku_tui.storage.problems import ProblemKind, StorageProblem

_MAX_CHAT_LINES: Final = 50
_NOT_SAVED: Final = StorageProblem(ProblemKind.SERVER_FAILED, Path())


class ServerRequests(Protocol):
    """What a seat needs of `RemoteLobby`."""

    async def request(self, request: wire.Request) -> object: ...

    def leave_table(self, *, keep_seat: bool) -> None: ...

    def report_shown(self) -> None: ...


class RemoteSeat:
    def __init__(
        self, server: ServerRequests, time_source: TimeSource, message: wire.Table
    ) -> None:
        """Raises `WireError`."""
        self.number = WATCHER if message.seat is None else message.seat
        presence = codec.presence_from_wire(message.presence)
        code = codec.table_code_from_wire(message.code)
        self.room = RoomState(code, presence, in_tournament=bool(message.tournament))
        self.match_id: int | None = None
        self._is_closed = False
        self._server = server
        self._time_source = time_source
        self._mailbox = Mailbox[Update]()
        self._set_time(time_source.now(), held=False)
        self.latest = self._read_table(message, previous=None)

    # For the player

    def now(self) -> int:
        if self._clock_is_held:
            return self._match_time
        return self._match_time + self._time_source.now() - self._match_time_set_at

    async def submit(self, action: Action) -> Update:
        if self._is_closed:  # The client may be at another table by now.
            raise Refusal(Reason.OFFLINE)
        await self._server.request(codec.action_to_wire(action))
        return self.latest

    def updates(self) -> AsyncIterator[Update]:
        return self._mailbox.stream()

    async def say(self, text: str) -> None:
        await self._server.request(wire.Say(text[:MAX_CHAT_LENGTH]))

    def leave(self, *, keep_seat: bool = False) -> None:
        if not self._is_closed:
            self._server.leave_table(keep_seat=keep_seat)

    def report_shown(self, update: Update) -> None:
        is_latest = update.match is self.latest.match
        if is_latest and self._clock_is_held and self.number != WATCHER:
            self._server.report_shown()

    # For `RemoteLobby`

    def on_table(self, message: wire.Table) -> None:
        """Raises `WireError`."""
        previous = self.latest.match
        self.latest = self._read_table(message, previous)
        if self.latest.match.number != previous.number:  # A rematch.
            self.match_id = None
        self._mailbox.put(self.latest)

    def on_clock(self, message: wire.Clock) -> None:
        self._set_time(self.latest.match.time + message.elapsed_ms, held=message.held)

    def on_chat(self, message: wire.Chat) -> None:
        text = clean_text(message.text)[:MAX_CHAT_LENGTH]
        line = ChatLine(message.number, message.seat, text)
        if line in self.room.chat:  # The server repeats the latest lines after a reconnection.
            return
        chat = (*self.room.chat, line)
        self._set_room(replace(self.room, chat=chat[-_MAX_CHAT_LINES:]))

    def on_disconnected(self) -> None:
        self._set_room(replace(self.room, connected=False))

    def on_table_gone(self) -> None:
        self._set_room(replace(self.room, presence=(Presence.LEFT, Presence.LEFT), connected=True))

    def close(self, error: Exception | None = None) -> None:
        self._is_closed = True
        self._mailbox.close(error)

    def _set_time(self, match_time: int, *, held: bool) -> None:
        self._match_time = match_time
        self._match_time_set_at = self._time_source.now()
        self._clock_is_held = held

    def _set_room(self, room: RoomState) -> None:
        self.room = room
        self.latest = replace(self.latest, event=None, room=room)
        self._mailbox.put(self.latest)

    def _read_table(self, message: wire.Table, previous: Match | None) -> Update:
        match = match_codec.match_from_wire(message.match, previous)
        presence = codec.presence_from_wire(message.presence)
        self.room = replace(self.room, presence=presence, watchers=message.watchers, connected=True)
        self._set_time(self.now(), held=message.clock_held)
        return Update(
            match=replace(match, time=self._match_time),
            event=codec.event_from_wire(message.event),
            unsaved=None if message.saved else _NOT_SAVED,
            room=self.room,
        )
