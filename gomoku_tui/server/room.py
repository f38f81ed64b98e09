"""A server's table with the clients at it: what they may do, and how the table closes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from gomoku_tui.core.actions import WATCHER, Action, Change, Command, Event
from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.play.room_state import Presence
from gomoku_tui.play.seat import Update
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server.attendance import PLAYER_SEATS, Attendance, Client, Send
from gomoku_tui.server.audience import Audience
from gomoku_tui.server.computer_opponent import ComputerOpponent
from gomoku_tui.server.forfeits import ending_of, has_acted
from gomoku_tui.server.interruption import Interruption
from gomoku_tui.server.log import log_early_result, log_round_result
from gomoku_tui.storage.server_store import TableRecord


class Room:
    def __init__(
        self,
        record: TableRecord,
        table: Table,
        time_source: TimeSource,
        on_listing_change: Callable[[], None],
        on_finished: Callable[["Room"], None],
    ) -> None:
        """`on_finished` is to close the room, whose match has ended early or was a tournament's."""
        self.attendance = Attendance(time_source, self._on_overdue)
        self._audience = Audience(self.attendance, time_source)
        self._time_source = time_source
        self._on_listing_change = on_listing_change
        self._on_finished = on_finished
        self._seats_left: tuple[int, ...] = ()
        self._computer_task: asyncio.Task[None] | None = None
        self.set_table(record, table)

    def set_table(self, record: TableRecord, table: Table) -> None:
        """The table is replaced once, when the second player comes."""
        self.record = record
        # It follows a player's change of name. The stored match keeps the names that it began with.
        self.setup = table.latest.match.setup
        self._table = table
        table.listeners.append(self._on_update)
        table.on_unsaved_change = self._send_state
        self._audience.follow(table)
        self._interruption = Interruption(table)

    def close_table(self) -> None:
        """Before the next one is made, so that the two are stored in order."""
        self._table.close()
        self._interruption.end()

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
    def deadline_is_running(self) -> bool:
        return self.match.until_deadline is not None and not self._table.clock_is_held

    @property
    def waiting(self) -> bool:
        return self.match.setup.has_free_seat

    @property
    def closed(self) -> bool:
        return bool(self._seats_left)

    def seat_of(self, visitor_id: str) -> int:
        return self.record.visitors.index(visitor_id)

    def rename(self, visitor_id: str, name: str) -> None:
        if name in self.setup.names:  # It is unchanged, or the computer's.
            return
        first, second = self.setup.names
        names = (first, name) if self.seat_of(visitor_id) else (name, second)
        self.setup = replace(self.setup, names=names)
        self._send_state()

    def start_computer(self, pool: EnginePool) -> None:
        opponent = ComputerOpponent(self.code, self._table, pool, self._time_source)
        self._computer_task = asyncio.create_task(opponent.play())

    # What clients do

    def add_client(self, send: Send, seat: int, *, follows_clock: bool) -> None:
        """A client that cannot say when it shows the board has it as soon as it is sent."""
        self.attendance.clients[send] = Client(seat, follows_clock, has_board=not follows_clock)
        self._on_clients_changed()
        self._audience.repeat_chat(send)

    def remove_client(self, send: Send) -> None:
        del self.attendance.clients[send]
        if not self.closed:
            self._on_clients_changed()

    def on_shown(self, send: Send) -> None:
        """The client has drawn the board."""
        client = self.attendance.clients[send]
        had_board = client.has_board
        client.has_board = True
        if not had_board and self.attendance.awaits_return and not self.closed:
            self._on_clients_changed()

    def act(self, seat: int, action: Action) -> None:
        """Raises `Refusal`. The referee makes every check that does not depend on the server."""
        self._check_open()
        is_playing = seat != WATCHER and not self.waiting
        if is_playing and action is Command.CLAIM:
            self._claim(seat)
            return
        # Between people, only the server resumes a match, after its own failure.
        if is_playing and action is Command.RESUME and not self.match.setup.policy.pause:
            raise Refusal(Reason.NOT_AGAINST_A_PERSON)
        self._table.act(seat, action)

    def say(self, seat: int, text: str) -> None:
        """Raises `Refusal`."""
        self._check_open()
        if seat == WATCHER:
            raise Refusal(Reason.WATCHING)
        self._audience.send_chat(seat, text)

    def _claim(self, seat: int) -> None:
        if self.match.paused:
            raise Refusal(Reason.PAUSED)
        if self._presence(1 - seat) is not Presence.OVERDUE:
            raise Refusal(Reason.NOT_AWAY)
        if self.match.outcome:
            raise Refusal(Reason.MATCH_OVER)
        if not self.match.round.outcome:
            self._table.act(seat, Command.CLAIM)
        if not self.match.outcome:
            self._table.act(1 - seat, Command.LOSE_BY_ABSENCE)

    def _check_open(self) -> None:
        if self.closed:
            raise Refusal(Reason.NO_SUCH_TABLE)

    # Failures of the server

    def await_return(self, seat: int | None = None, lost_ms: int = 0, pause: bool = True) -> None:
        """No time passes until both players have the board. `seat` lost it `lost_ms` ago."""
        if self.match.outcome or self.match.setup.is_slow:
            return
        self.attendance.await_return(seat)
        self._interruption.begin(seat, lost_ms)
        if pause:
            self._interruption.pause()
        self._on_clients_changed()

    def refund(self, seat: int, milliseconds: int) -> None:
        """Only if the seat's time is running. The clients see it with the next state."""
        if self.deadline_is_running and self.match.is_waiting_for(seat):
            self._table.refund(milliseconds)

    # Closing

    def adjudicate(self, winner: int | None) -> None:
        """It closes the table. Without a winner's seat, the match is drawn. Raises `Refusal`."""
        if winner is None:
            self._table.act(0, Command.DRAW_BY_ADJUDICATION)
        else:
            self._table.act(winner, Command.WIN_BY_ADJUDICATION)

    def abandon(self) -> None:
        """Close the table. An unfinished match gets no winner, whoever is away."""
        if self.match.outcome:
            self._on_finished(self)
        else:
            self._table.act(0, Command.ABANDON)

    def close(self, leaver: int | None) -> None:
        """Close the table permanently. Without a leaver, both players count as having left."""
        self._seats_left = PLAYER_SEATS if leaver is None else (leaver,)
        in_tournament = bool(self.record.tournament)
        seat, ending = ending_of(self.match, self.attendance, leaver, in_tournament=in_tournament)
        is_against_a_person = self.match.setup.policy.needs_consent
        if ending is Command.LOSE_BY_LEAVING and is_against_a_person and self.match.round.steps:
            with suppress(Refusal):  # The round is over already.
                self._table.act(seat, Command.RESIGN)
        with suppress(Refusal):  # The table has closed itself, since its match was deleted.
            # A clock that has just run out ends the round instead, so it may take two attempts.
            while not self.match.outcome:
                self._table.act(seat, ending)
        self._send_state()
        self.stop()

    def stop(self) -> None:
        """The stored match stays as it is, so a restarted server goes on with it."""
        self._table.close()
        self.attendance.stop()

    # Presence

    @property
    def has_player_here(self) -> bool:
        """The computer counts as one."""
        return any(self._presence(seat) is Presence.HERE for seat in PLAYER_SEATS)

    def _presence(self, seat: int) -> Presence:
        if seat in self._seats_left:
            return Presence.LEFT
        if not self.record.visitors[seat]:  # A free seat, or the computer's.
            return Presence.VACANT if self.waiting else Presence.HERE
        if self.attendance.overdue == seat:
            return Presence.OVERDUE
        return Presence.HERE if self.attendance.is_connected(seat) else Presence.AWAY

    def _on_clients_changed(self) -> None:
        people = {seat for seat in PLAYER_SEATS if self.record.visitors[seat]}
        self.attendance.update(set() if self.match.setup.is_slow else people)
        if not self.attendance.awaits_return:
            self._interruption.end()
        if self._interruption.can_resume:
            self._table.act(0, Command.RESUME)
        else:
            self._send_state()
        self._on_listing_change()

    def _on_overdue(self, seat: int) -> None:
        self._interruption.end()
        never_came_to_pairing = self.record.tournament and not has_acted(self.match, seat)
        # In the server's own pause, the other could neither claim nor play on.
        if self._interruption.can_resume or never_came_to_pairing:
            with suppress(Refusal):  # The table has closed itself, since its match was deleted.
                self._table.act(seat, Command.LOSE_BY_ABSENCE)
        else:
            self._on_clients_changed()  # Now a player counts as back even without the board.

    # Following the table

    def _on_update(self, update: Update) -> None:
        match = update.match
        change = update.event.change if update.event else None
        if change is Change.ENDED_EARLY:  # 1.0 has no such event. `close` sends the state.
            log_early_result(self.code, match)
            if not self.closed:
                self._on_finished(self)
            return
        self._send_state(update.event)
        board_just_changed = match.turn == match.version
        if match.round.outcome and board_just_changed:
            log_round_result(self.code, match)
            self._on_listing_change()
        elif change is Change.MATCH_STARTED or match.setup.is_slow:
            self._on_listing_change()
        if match.outcome and self.record.tournament and not self.closed:
            self._on_finished(self)

    def _send_state(self, event: Event | None = None) -> None:
        presence = (self._presence(0), self._presence(1))
        self._audience.send_table(self.record, self.setup.names, presence, event)
