"""Sends the clients at a table its state, its chat, and when its clocks stop and go on."""

from collections import deque
from functools import partial
from typing import Final

from gomoku_tui.core.actions import WATCHER, Event
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH, Presence
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import codec, match_codec, wire
from gomoku_tui.server.attendance import Attendance, Send
from gomoku_tui.server.delayed_call import DelayedCall
from gomoku_tui.storage.server_store import TableRecord

_MAX_CHAT_LINES: Final = 20


class Audience:
    def __init__(self, attendance: Attendance, time_source: TimeSource) -> None:
        self._attendance = attendance
        self._chat: deque[wire.Chat] = deque(maxlen=_MAX_CHAT_LINES)
        self._sent_at = 0  # The match time of the latest state.
        self._sent_as_held = False
        self._clock_report = DelayedCall(time_source, 0, self._send_clock_in_turn)

    def follow(self, table: Table) -> None:
        self._table = table
        table.on_clock_change = self._send_clock_soon

    def send_table(
        self,
        record: TableRecord,
        names: tuple[str, str | None],
        presence: tuple[Presence, Presence],
        event: Event | None,
    ) -> None:
        latest = self._table.latest
        self._sent_at = self._table.now()
        self._sent_as_held = self._table.clock_is_held
        message = wire.Table(
            code=record.code,
            seat=None,
            presence=presence,
            watchers=self._attendance.watchers,
            saved=not latest.unsaved,
            event=codec.event_to_wire(event),
            match=match_codec.match_to_wire(latest.match.at(self._sent_at), names),
            clock_held=self._sent_as_held,
            tournament=record.tournament,
        )
        self._table.when_stored(partial(self._send_to_all, message))

    def _send_to_all(self, message: wire.Table) -> None:
        message.saved = not self._table.latest.unsaved
        for send, client in list(self._attendance.clients.items()):
            message.seat = None if client.seat == WATCHER else client.seat
            send(codec.encode(message))

    def send_chat(self, seat: int, text: str) -> None:
        text = clean_text(text)[:MAX_CHAT_LENGTH]
        if not text:
            return
        number = self._chat[-1].number + 1 if self._chat else 1
        message = wire.Chat(number, seat, text)
        self._chat.append(message)
        for send in list(self._attendance.clients):
            send(codec.encode(message))

    def repeat_chat(self, send: Send) -> None:
        self._table.when_stored(partial(self._send_chat_so_far, send))

    def _send_chat_so_far(self, send: Send) -> None:
        for message in self._chat:
            send(codec.encode(message))

    def _send_clock_soon(self) -> None:
        """Not at once, because most holds end before anything else runs."""
        if self._table.latest.match.setup.time:
            self._clock_report.schedule()

    def _send_clock_in_turn(self) -> None:
        self._table.when_stored(self._send_clock)

    def _send_clock(self) -> None:
        if self._table.clock_is_held == self._sent_as_held:
            return
        self._sent_as_held = self._table.clock_is_held
        line = codec.encode(wire.Clock(self._sent_as_held, self._table.now() - self._sent_at))
        for send, client in list(self._attendance.clients.items()):
            if client.follows_clock:
                send(line)
