"""A seat at a server's table, as the client keeps it."""

from collections.abc import AsyncIterator
from dataclasses import replace
from pathlib import Path
from typing import Final, Protocol

from gomoku_tui.core.actions import WATCHER, Action
from gomoku_tui.core.match import Match
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH, ChatLine, Presence, RoomState
from gomoku_tui.play.seat import Mailbox, Update
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, wire
from gomoku_tui.storage.problems import ProblemKind, StorageProblem

_MAX_CHAT_LINES: Final = 50
_NOT_SAVED: Final = StorageProblem(ProblemKind.SERVER_FAILED, Path())


class ServerRequests(Protocol):
    """What a seat needs of `RemoteLobby`."""

    async def request(self, request: wire.Request) -> object: ...

    def leave_table(self) -> None: ...


class RemoteSeat:
    def __init__(
        self, server: ServerRequests, time_source: TimeSource, message: wire.Table
    ) -> None:
        """Raises `WireError`."""
        self.number = WATCHER if message.seat is None else message.seat
        presence = codec.presence_from_wire(message.presence)
        self.room = RoomState(codec.table_code_from_wire(message.code), presence)
        self.match_id: int | None = None
        self._server = server
        self._time_source = time_source
        self._mailbox = Mailbox[Update]()
        self.latest = self._read_table(message, previous=None)

    # For the player

    def now(self) -> int:
        return self._time_source.now()

    async def submit(self, action: Action) -> Update:
        await self._server.request(codec.action_to_wire(action))
        return self.latest

    def updates(self) -> AsyncIterator[Update]:
        return self._mailbox.stream()

    async def say(self, text: str) -> None:
        await self._server.request(wire.Say(text[:MAX_CHAT_LENGTH]))

    def leave(self) -> None:
        self._server.leave_table()

    # For `RemoteLobby`

    def on_table(self, message: wire.Table) -> None:
        """Raises `WireError`."""
        previous = self.latest.match
        self.latest = self._read_table(message, previous)
        if self.latest.match.number != previous.number:  # A rematch.
            self.match_id = None
        self._mailbox.put(self.latest)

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
        self._mailbox.close(error)

    def _set_room(self, room: RoomState) -> None:
        self.room = room
        self.latest = replace(self.latest, event=None, room=room)
        self._mailbox.put(self.latest)

    def _read_table(self, message: wire.Table, previous: Match | None) -> Update:
        match = codec.match_from_wire(message.match, previous)
        presence = codec.presence_from_wire(message.presence)
        self.room = replace(self.room, presence=presence, watchers=message.watchers, connected=True)
        return Update(
            match=replace(match, time=self.now()),
            event=codec.event_from_wire(message.event),
            unsaved=None if message.saved else _NOT_SAVED,
            room=self.room,
        )
