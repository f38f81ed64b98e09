"""A server's table with the clients at it: who is away, the chat, and what each is sent."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from gomoku_tui.core.actions import WATCHER, Action, Change, Command, Event
from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.engine import engine_failure_text
from gomoku_tui.i18n.game import full_names, round_reason, round_result
from gomoku_tui.i18n.terms import score_line
from gomoku_tui.play.computer import ComputerPlayer, EngineFailure
from gomoku_tui.play.room_state import CLAIM_SECONDS, MAX_CHAT_LENGTH, Presence
from gomoku_tui.play.seat import Update
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import Timer, TimeSource
from gomoku_tui.protocol import codec, wire
from gomoku_tui.server.log import log
from gomoku_tui.storage.server_store import TableRecord

Send = Callable[[bytes], None]  # Sends a line to one client, and stands for that client.

_MAX_CHAT_LINES: Final = 20
_PLAYER_SEATS: Final = (0, 1)
_COMPUTER_SEAT: Final = 1


class Room:
    def __init__(
        self,
        record: TableRecord,
        table: Table,
        time_source: TimeSource,
        on_listing_change: Callable[[], None],
    ) -> None:
        self.empty_since: int | None = time_source.now()  # None while a player is connected.
        self._time_source = time_source
        self._on_listing_change = on_listing_change
        self._clients: dict[Send, int] = {}  # Each one's seat.
        self._chat: deque[wire.Chat] = deque(maxlen=_MAX_CHAT_LINES)
        self._absence_timer: Timer | None = None
        self._absence_is_overdue = False
        self._paused_by_restart = table.latest.match.paused
        self._seats_left: tuple[int, ...] = ()
        self._computer_task: asyncio.Task[None] | None = None
        self.set_table(record, table)

    def set_table(self, record: TableRecord, table: Table) -> None:
        """The table is replaced once, when the second player comes."""
        self.record = record
        self._table = table
        table.listeners.append(self._on_update)
        table.on_unsaved_change = self._send_state

    def close_table(self) -> None:
        """Before the next one is made, so that the two are stored in order."""
        self._table.close()

    def when_stored(self, callback: Callable[[], None]) -> None:
        """Call back once the clients have been sent all that has happened so far."""
        self._table.when_stored(callback)

    @property
    def code(self) -> str:
        return self.record.code

    @property
    def match(self) -> Match:
        return self._table.latest.match

    @property
    def waiting(self) -> bool:
        return self.match.setup.has_free_seat

    @property
    def closed(self) -> bool:
        return bool(self._seats_left)

    # The computer

    def start_computer(self, pool: EnginePool) -> None:
        player = ComputerPlayer(self._table, _COMPUTER_SEAT, pool, self._time_source)
        self._computer_task = asyncio.create_task(self._run_computer(player))

    async def _run_computer(self, player: ComputerPlayer) -> None:
        try:
            await player.play(self._log_engine_failure)
        except Exception:
            log.exception("%s: the computer player failed.", self.code)

    def _log_engine_failure(self, failure: EngineFailure) -> None:
        log.error(engine_failure_text(failure, self.match.setup))

    # What clients do

    def add_client(self, send: Send, seat: int) -> None:
        self._clients[send] = seat
        self._on_clients_changed()
        self.when_stored(partial(self._repeat_chat, send))

    def _repeat_chat(self, send: Send) -> None:
        for message in self._chat:
            send(codec.encode(message))

    def remove_client(self, send: Send) -> None:
        del self._clients[send]
        if not self.closed:
            self._on_clients_changed()

    def act(self, seat: int, action: Action) -> None:
        """Raises `Refusal`. The referee makes every check that does not depend on the server."""
        self._check_open()
        is_playing = seat != WATCHER and not self.waiting
        if is_playing and action is Command.CLAIM and not self._is_overdue(1 - seat):
            raise Refusal(Reason.NOT_AWAY)
        # Between people, only the server resumes a match, after its own restart.
        if is_playing and action is Command.RESUME and not self.match.setup.policy.pause:
            raise Refusal(Reason.NOT_AGAINST_A_PERSON)
        self._table.act(seat, action)

    def say(self, seat: int, text: str) -> None:
        """Raises `Refusal`."""
        self._check_open()
        if seat == WATCHER:
            raise Refusal(Reason.WATCHING)
        text = clean_text(text)[:MAX_CHAT_LENGTH]
        if not text:
            return
        number = self._chat[-1].number + 1 if self._chat else 1
        message = wire.Chat(number, seat, text)
        self._chat.append(message)
        for send in list(self._clients):
            send(codec.encode(message))

    def _check_open(self) -> None:
        if self.closed:
            raise Refusal(Reason.NO_SUCH_TABLE)

    # Closing

    def close(self, leaver: int | None) -> None:
        """Close the table permanently. Without a leaver, both players count as having left."""
        self._seats_left = _PLAYER_SEATS if leaver is None else (leaver,)
        is_against_a_person = self.match.setup.policy.needs_consent
        if leaver is not None and is_against_a_person and self.match.round.steps:
            with suppress(Refusal):  # The round is over already.
                self._table.act(leaver, Command.RESIGN)
        with suppress(Refusal):  # The table has closed itself, since its match was deleted.
            # A clock that has just run out ends the round instead, so it may take two attempts.
            while not self.match.outcome:
                self._table.act(self._seats_left[0], Command.ABANDON)
        self._send_state()
        self.stop()

    def stop(self) -> None:
        """The stored match stays as it is, so a restarted server goes on with it."""
        self._table.close()
        self._cancel_absence_timer()

    # Presence

    @property
    def has_player_here(self) -> bool:
        """The computer counts as one."""
        return any(self._presence(seat) is Presence.HERE for seat in _PLAYER_SEATS)

    def _presence(self, seat: int) -> Presence:
        if seat in self._seats_left:
            return Presence.LEFT
        if not self.record.visitors[seat]:  # A free seat, or the computer's.
            return Presence.VACANT if self.waiting else Presence.HERE
        if seat in self._clients.values():
            return Presence.HERE
        return Presence.OVERDUE if self._absence_is_overdue else Presence.AWAY

    def _is_overdue(self, seat: int) -> bool:
        return self._presence(seat) is Presence.OVERDUE

    def _on_clients_changed(self) -> None:
        connected = set(self._clients.values()) - {WATCHER}
        taken = {seat for seat in _PLAYER_SEATS if self.record.visitors[seat]}
        absent = taken - connected

        if connected:
            self.empty_since = None
        elif self.empty_since is None:
            self.empty_since = self._time_source.now()

        if connected and absent:  # An absence is timed only while the other player waits.
            self._start_absence_timer()
        else:
            self._cancel_absence_timer()

        if self._paused_by_restart and self.match.paused and not absent:
            self._paused_by_restart = False
            self._table.act(0, Command.RESUME)
        else:
            self._send_state()
        self._on_listing_change()

    def _start_absence_timer(self) -> None:
        if not self._absence_timer:
            delay = CLAIM_SECONDS * 1000
            self._absence_timer = self._time_source.call_later(delay, self._on_absence_overdue)

    def _cancel_absence_timer(self) -> None:
        if self._absence_timer:
            self._absence_timer.cancel()
        self._absence_timer = None
        self._absence_is_overdue = False

    def _on_absence_overdue(self) -> None:
        self._absence_is_overdue = True
        self._send_state()

    # What clients are sent

    def _on_update(self, update: Update) -> None:
        change = update.event.change if update.event else None
        if change is Change.ABANDONED:  # 1.0 has no such event. `close` sends the state.
            return
        self._send_state(update.event)
        match = update.match
        board_just_changed = match.turn == match.version
        if match.round.outcome and board_just_changed:
            self._log_round_result(match)
            self._on_listing_change()
        elif change is Change.MATCH_STARTED:
            self._on_listing_change()

    def _log_round_result(self, match: Match) -> None:
        result = round_result(match.round)
        reason = round_reason(match.round)
        score = score_line(full_names(match.setup), match.scores)
        log.info(f"{self.code}: {result} ({reason}), {score}")

    def _send_state(self, event: Event | None = None) -> None:
        message = wire.Table(
            code=self.code,
            seat=None,
            presence=(self._presence(0), self._presence(1)),
            watchers=list(self._clients.values()).count(WATCHER),
            saved=not self._table.latest.unsaved,
            event=codec.event_to_wire(event),
            match=codec.match_to_wire(self.match.at(self._table.now())),
        )
        self.when_stored(partial(self._send_to_all, message))

    def _send_to_all(self, message: wire.Table) -> None:
        message.saved = not self._table.latest.unsaved
        for send, seat in list(self._clients.items()):
            message.seat = None if seat == WATCHER else seat
            send(codec.encode(message))
