"""A server's table with the people at it: who may act, who is away, and what they are told."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Final

import msgspec

from gomoku_tui.core.actions import WATCHER, Action, Change, Command, Event
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.engine import engine_failure_text
from gomoku_tui.i18n.game import full_names, round_reason, round_result
from gomoku_tui.i18n.terms import score_line
from gomoku_tui.play.computer import ComputerPlayer
from gomoku_tui.play.room_state import CLAIM_SECONDS, MAX_CHAT_LENGTH, Presence
from gomoku_tui.play.seat import Update
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import Timer, TimeSource
from gomoku_tui.protocol import codec, wire
from gomoku_tui.storage.server_store import TableRecord

Send = Callable[[bytes], None]

_CHAT_LINES: Final = 20
_log = logging.getLogger("gomoku")


class Room:
    def __init__(
        self,
        record: TableRecord,
        table: Table,
        time_source: TimeSource,
        changed: Callable[[], None],
    ) -> None:
        self.empty_since: int | None = time_source.now()  # Since when no player has been here.
        self._time_source = time_source
        self._changed = changed
        self._seats: dict[Send, int] = {}
        self._chat: deque[wire.Chat] = deque(maxlen=_CHAT_LINES)
        self._absence: Timer | None = None
        self._overdue = False
        self._interrupted = table.latest.match.paused  # By a restart of the server.
        self._left: set[int] = set()
        self._computer: asyncio.Task[None] | None = None
        self.use(record, table)

    def use(self, record: TableRecord, table: Table) -> None:
        """The table is replaced once, when the second player comes."""
        self.record, self.table = record, table
        table.listeners.append(self._hear)

    def seat_computer(self, pool: EnginePool) -> None:
        setup, table = self.table.latest.match.setup, self.table
        if setup.computers[1]:
            player = ComputerPlayer(table, 1, pool, self._time_source)
            playing = player.play(lambda failure: _log.error(engine_failure_text(failure, setup)))
            self._computer = asyncio.create_task(playing)

    @property
    def waiting(self) -> bool:
        return self.table.latest.match.setup.has_free_seat

    @property
    def closed(self) -> bool:
        return bool(self._left)

    def presence(self, seat: int) -> Presence:
        if seat in self._left:
            return Presence.LEFT
        if not self.record.visitors[seat]:
            return Presence.VACANT if self.waiting else Presence.HERE
        if seat in self._seats.values():
            return Presence.HERE
        return Presence.OVERDUE if self._overdue else Presence.AWAY

    def enter(self, send: Send, seat: int) -> None:
        self._seats[send] = seat
        self._count_heads()
        for remark in self._chat:
            send(codec.line_of(remark))

    def step_out(self, send: Send) -> None:
        del self._seats[send]
        if not self.closed:
            self._count_heads()

    def close(self, *leavers: int) -> None:
        """A player who leaves a person in mid-round resigns it."""
        match = self.table.latest.match
        self._left.update(leavers)
        if len(leavers) == 1 and match.round.steps and match.setup.policy.needs_consent:
            with suppress(Refusal):
                self.table.act(leavers[0], Command.RESIGN)
        self._tell_all(None)
        self.stop()

    def stop(self) -> None:
        self.table.close()
        if self._absence:
            self._absence.cancel()

    def act(self, seat: int, action: Action) -> None:
        match = self.table.latest.match
        self._check_player(seat)
        if self.waiting:
            raise Refusal(Reason.NOT_STARTED)
        if action is Command.CLAIM and self.presence(1 - seat) is not Presence.OVERDUE:
            raise Refusal(Reason.NOT_AWAY)
        if action is Command.RESUME and not match.setup.policy.pause:
            raise Refusal(Reason.NOT_AGAINST_A_PERSON)
        self.table.act(seat, action)

    def say(self, seat: int, text: str) -> None:
        self._check_player(seat)
        if text := clean_text(text)[:MAX_CHAT_LENGTH]:
            number = self._chat[-1].number + 1 if self._chat else 1
            self._chat.append(remark := wire.Chat(number, seat, text))
            for send in list(self._seats):
                send(codec.line_of(remark))

    def _check_player(self, seat: int) -> None:
        if self.closed:
            raise Refusal(Reason.NO_SUCH_TABLE)
        if seat == WATCHER:
            raise Refusal(Reason.WATCHING)

    def _count_heads(self) -> None:
        """An absence is timed only while the other player is there to wait."""
        here = set(self._seats.values()) - {WATCHER}
        missing = sum(map(bool, self.record.visitors)) - len(here)
        if here or self.empty_since is None:
            self.empty_since = None if here else self._time_source.now()
        if not (here and missing):
            if self._absence:
                self._absence.cancel()
            self._absence, self._overdue = None, False
        elif not self._absence:
            self._absence = self._time_source.call_later(CLAIM_SECONDS * 1000, self._become_overdue)
        match = self.table.latest.match
        if match.paused and self._interrupted and not missing:
            self._interrupted = False
            self.table.act(0, Command.RESUME)
        else:
            self._tell_all(None)
        self._changed()

    def _become_overdue(self) -> None:
        self._overdue = True
        self._tell_all(None)

    def _hear(self, update: Update | None) -> None:
        if not update:
            return
        self._tell_all(update.event)
        match, round = update.match, update.match.round
        if round.outcome and match.turn == match.version:
            score = score_line(full_names(match.setup), match.scores)
            _log.info(f"{self.record.code}: {round_result(round)} ({round_reason(round)}), {score}")
            self._changed()
        elif update.event and update.event.change is Change.MATCH_STARTED:
            self._changed()

    def _tell_all(self, event: Event | None) -> None:
        latest = self.table.latest
        message = wire.Table(
            code=self.record.code,
            seat=None,
            presence=(self.presence(0), self.presence(1)),
            watchers=list(self._seats.values()).count(WATCHER),
            saved=not latest.unsaved,
            event=wire.Event(event.change.name.lower(), event.seat) if event else None,
            match=msgspec.Raw(
                msgspec.json.encode(codec.match_record(latest.match.at(self.table.now())))
            ),
        )
        for send, seat in list(self._seats.items()):
            message.seat = None if seat == WATCHER else seat
            send(codec.line_of(message))
