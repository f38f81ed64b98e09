"""A seat at a server's table, as the client keeps it."""

from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from pathlib import Path
from typing import Final, Protocol

import msgspec

from gomoku_tui.core.actions import WATCHER, Action
from gomoku_tui.core.match import Match
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import CODE_LENGTH, normalize_code
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH, ChatLine, Presence, RoomState
from gomoku_tui.play.seat import Mailbox, Update
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, wire
from gomoku_tui.storage.problems import ProblemKind, StorageProblem

_CHAT_LINES: Final = 50


class Line(Protocol):
    async def ask(self, request: wire.Request) -> None: ...
    def stand_up(self) -> None: ...


class RemoteSeat:
    def __init__(self, line: Line, time_source: TimeSource, message: wire.Table) -> None:
        self.number = WATCHER if message.seat is None else message.seat
        self.room = RoomState(normalize_code(message.code)[:CODE_LENGTH], message.presence)
        self._line = line
        self._time_source = time_source
        self._mailbox = Mailbox[Update]()
        self.latest = self._read(message, None)

    def now(self) -> int:
        return self._time_source.now()

    async def submit(self, action: Action) -> Update:
        await self._line.ask(codec.request_for(action))
        return self.latest

    def updates(self) -> AsyncIterator[Update]:
        return self._mailbox.stream()

    async def say(self, text: str) -> None:
        await self._line.ask(wire.Say(text[:MAX_CHAT_LENGTH]))

    def leave(self) -> None:
        self._line.stand_up()

    def hear_table(self, message: wire.Table) -> None:
        self.latest = self._read(message, self.latest.match)
        self._mailbox.put(self.latest)

    def hear_chat(self, message: wire.Chat) -> None:
        remark = ChatLine(message.number, message.seat, clean_text(message.text)[:MAX_CHAT_LENGTH])
        if remark not in self.room.chat:  # The latest lines come again after a drop.
            self._change(lambda old: replace(old, chat=(*old.chat, remark)[-_CHAT_LINES:]))

    def hear_drop(self) -> None:
        self._change(lambda old: replace(old, connected=False))

    def hear_table_is_gone(self) -> None:
        self._change(lambda old: replace(old, presence=(Presence.LEFT,) * 2, connected=True))

    def end(self) -> None:
        self._mailbox.put(None)

    def _change(self, change: Callable[[RoomState], RoomState]) -> None:
        self.room = change(self.room)
        self.latest = replace(self.latest, event=None, room=self.room)
        self._mailbox.put(self.latest)

    def _read(self, message: wire.Table, known: Match | None) -> Update:
        match = codec.read_match(msgspec.json.decode(message.match, type=wire.Match), known)
        self.room = replace(
            self.room, presence=message.presence, watchers=message.watchers, connected=True
        )
        unsaved = None if message.saved else StorageProblem(ProblemKind.SERVER_FAILED, Path())
        event = codec.read_event(message.event)
        return Update(replace(match, time=self.now()), event, unsaved, self.room)
