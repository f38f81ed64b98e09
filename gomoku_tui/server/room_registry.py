"""All of a server's rooms: opens, finds, restores and closes them, and seats the visitors."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Setup
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.play.lobby import normalize_code
from gomoku_tui.play.room_state import RETURN_SECONDS
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server import identity
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.log import log, storage_errors_logged
from gomoku_tui.server.room import Room
from gomoku_tui.server.running_time import RunningTime
from gomoku_tui.server.seat_index import SeatIndex
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.server_store import ServerStore, TableRecord

MAX_SLOW_GAMES: Final = 50  # For one account.
_HEARTBEAT_MS: Final = 15_000
_SLOW_HEARTBEAT_MS: Final = 60_000
_CLEANUP_INTERVAL_MS: Final = 10_000
_KEEP_FINISHED_MS: Final = 10_000  # For an empty room whose match is over.


class RoomRegistry:
    def __init__(
        self,
        store: ServerStore,
        pool: EnginePool,
        time_source: TimeSource,
        limits: Limits,
        on_change: Callable[[], None],
    ) -> None:
        self.time_source = time_source
        self.limits = limits
        self.rooms: dict[str, Room] = {}  # By code.
        self.seats = SeatIndex()
        # What this stores is committed no later than the removal of the table.
        self.on_close: Callable[[Room], None] = lambda room: None
        self._store = store
        self._pool = pool
        self._on_change = on_change
        self._table_time = RunningTime(time_source)
        self._schedule_cleanup()

    def restore(self) -> None:
        """A timed round stays paused until both players are back. Raises `StorageError`."""
        for match_id, record in self._store.table_records().items():
            with storage_errors_logged():
                match, journal = self._store.take_over(match_id, record)
                table = self._table(match.with_new_countdown(), journal)
                self._open_room(record, table).await_return()
                if match.setup.is_slow:  # Its clock runs at once.
                    table.save()

    def hold_clocks(self, visitor: Visitor, since: int, *, pause: bool = True) -> None:
        """Until the visitor's app, silent `since` then by `time_source`, shows the board again.

        With `pause`, their table takes no move meanwhile, as after a restart.
        """
        room = self.room_of(visitor)
        if room:
            lost_ms = max(0, self.time_source.now() - since)
            room.await_return(room.seat_of(visitor.id), lost_ms, pause)

    def refund(self, visitor: Visitor, milliseconds: int) -> None:
        """The server has kept the visitor's app waiting for so long."""
        room = self.room_of(visitor)
        if room:
            room.refund(room.seat_of(visitor.id), milliseconds)

    def rename(self, visitor_id: str, name: str) -> None:
        for room in self.seats.rooms_of(visitor_id):
            room.rename(visitor_id, name)

    def stop(self) -> None:
        self._cleanup_timer.cancel()
        for room in list(self.rooms.values()):
            room.stop()
        self._table_time.stop()

    def room_of(self, visitor: Visitor) -> Room | None:
        """The live room in which the visitor has a seat."""
        return self.seats.live_room(visitor.id)

    def match_of(self, visitor: Visitor) -> Match | None:
        """The unfinished live match that the visitor is playing against a person."""
        room = self.room_of(visitor)
        if not room or room.waiting or room.match.outcome:
            return None
        is_against_a_person = room.match.setup.policy.needs_consent
        return room.match if is_against_a_person else None

    def find(self, code: str) -> Room:
        """Raises `Refusal`."""
        room = self.rooms.get(normalize_code(code))
        if not room:
            raise Refusal(Reason.NO_SUCH_TABLE)
        return room

    def check_may_sit(self, visitor_id: str, setup: Setup) -> None:
        """Raises `Refusal`. A seat in an unfinished live match must be left explicitly."""
        if (setup.rated or setup.is_slow) and identity.is_guest(visitor_id):
            raise Refusal(Reason.NEEDS_ACCOUNT)
        if setup.is_slow and len(self.seats.slow_rooms(visitor_id)) >= MAX_SLOW_GAMES:
            raise Refusal(Reason.LIMIT_REACHED)
        if not setup.is_slow and self.seats.is_busy(visitor_id):
            raise Refusal(Reason.ALREADY_SEATED)

    def create(
        self,
        visitors: tuple[str, str],
        setup: Setup,
        *,
        listed: bool,
        tournament: str = "",
        round: int = 0,
    ) -> Room:
        """The second visitor is empty for a free seat, or the computer's. Raises `Refusal`."""
        people = list(filter(None, visitors))
        for visitor_id in people:
            self.check_may_sit(visitor_id, setup)
        for visitor_id in people:
            self._give_up_live_seat(visitor_id, setup)
        if not tournament and self._is_full_of(setup):
            raise Refusal(Reason.TOO_MANY_TABLES)
        record = TableRecord(identity.unused_code(self.rooms), listed, visitors, tournament, round)
        return self._open_room(record, self._new_table(record, setup))

    def seat(self, visitor: Visitor, room: Room) -> None:
        """In the free seat, unless the visitor has one there. Raises `Refusal`."""
        if visitor.id in room.record.visitors:
            return
        if not room.waiting:
            raise Refusal(Reason.TABLE_FULL)
        self.check_may_sit(visitor.id, room.match.setup)
        creator_name = room.setup.names[0]
        creator_id = room.record.visitors[0]
        setup = replace(room.match.setup, names=(creator_name, visitor.name))
        record = replace(room.record, visitors=(creator_id, visitor.id))
        self._give_up_live_seat(visitor.id, setup)
        room.close_table()
        room.set_table(record, self._new_table(record, setup))
        if room.attendance.awaits_return:  # The creator is not back, so the new table waits too.
            room.await_return()
        self.seats.add(room)
        log.info(f"{room.code}: {creator_name} against {visitor.name}")

    def close(self, room: Room, leaver: int | None = None) -> None:
        room.close(leaver)
        del self.rooms[room.code]
        self.seats.remove(room)
        self.on_close(room)
        was_played = room.match.has_begun or room.match.winner is not None
        self._store.clear(room.code, keep_match=was_played)
        self._on_change()

    def _close_finished(self, room: Room) -> None:
        outcome = room.match.early_outcome
        winner = outcome.winner if outcome else None
        self.close(room, leaver=None if winner is None else 1 - winner)

    def _give_up_live_seat(self, visitor_id: str, next_setup: Setup) -> None:
        room = self.seats.live_room(visitor_id)
        if room and not next_setup.is_slow:
            self.close(room, leaver=room.seat_of(visitor_id))

    def _is_full_of(self, setup: Setup) -> bool:
        """Slow games are counted apart, so that they never keep anyone from a live one."""
        if len(self.rooms) < self.limits.max_tables:
            return False
        alike = sum(room.match.setup.is_slow == setup.is_slow for room in self.rooms.values())
        return alike >= self.limits.max_tables

    def _table(self, match: Match, journal: Journal) -> Table:
        heartbeat_ms = _SLOW_HEARTBEAT_MS if match.setup.is_slow else _HEARTBEAT_MS
        return Table(match, journal, self._table_time, heartbeat_ms)

    def _new_table(self, record: TableRecord, setup: Setup) -> Table:
        table = self._table(Match.new(setup), self._store.journal(record))
        table.save()
        return table

    def _open_room(self, record: TableRecord, table: Table) -> Room:
        room = Room(record, table, self._table_time, self._on_change, self._close_finished)
        if any(room.match.setup.computers):
            room.start_computer(self._pool)
        self.rooms[room.code] = room
        self.seats.add(room)
        self._on_change()
        return room

    def _schedule_cleanup(self) -> None:
        self._cleanup_timer = self.time_source.call_later(_CLEANUP_INTERVAL_MS, self._clean_up)

    def _clean_up(self) -> None:
        self._schedule_cleanup()
        for room in list(self.rooms.values()):
            if self._has_expired(room):
                self.close(room)

    def _has_expired(self, room: Room) -> bool:
        empty_since = room.attendance.empty_since
        match = room.match
        if empty_since is None or room.deadline_is_running:
            return False
        empty_ms = self._table_time.now() - empty_since
        if match.outcome:
            return empty_ms >= _KEEP_FINISHED_MS
        if room.record.tournament:  # The other players are waiting for it.
            return empty_ms >= RETURN_SECONDS * 1000
        if match.setup.is_slow:  # Only while its second seat is free.
            return empty_ms >= match.setup.time.per_move
        time_on_paused_clock = replace(match, paused=False).time_left or 0
        return empty_ms >= max(self.limits.abandon_seconds * 1000, time_on_paused_clock)
