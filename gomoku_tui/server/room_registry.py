"""All of a server's rooms: opens, finds, restores and closes them, and seats the visitors."""

from dataclasses import replace
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Setup
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.play.lobby import CODE_LENGTH, normalize_code
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server import identity
from gomoku_tui.server.admission import Admission
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.lobby_publisher import LobbyPublisher
from gomoku_tui.server.log import log, storage_errors_logged
from gomoku_tui.server.room import Room
from gomoku_tui.server.running_time import RunningTime
from gomoku_tui.storage.server_store import ServerStore, TableRecord

_HEARTBEAT_MS: Final = 15_000
_CLEANUP_INTERVAL_MS: Final = 10_000
_KEEP_FINISHED_MS: Final = 10_000  # For an empty room whose match is over.


class RoomRegistry:
    def __init__(
        self, store: ServerStore, pool: EnginePool, time_source: TimeSource, limits: Limits
    ) -> None:
        self.time_source = time_source
        self.limits = limits
        self.rooms: dict[str, Room] = {}  # By code.
        self._rooms_by_visitor: dict[str, Room] = {}
        self._store = store
        self._pool = pool
        self._table_time = RunningTime(time_source)
        self.lobby = LobbyPublisher(self.rooms.values(), self._count_visitors, time_source)
        self.admission = Admission(store, self._rooms_by_visitor, self.lobby.publish_soon)
        self._schedule_cleanup()

    def restore(self) -> None:
        """A timed round stays paused until both players are back. Raises `StorageError`."""
        self.admission.restore()
        for match_id, record in self._store.table_records().items():
            with storage_errors_logged():
                match, journal = self._store.take_over(match_id, record)
                table = Table(match.with_new_countdown(), journal, self._table_time, _HEARTBEAT_MS)
                self._open_room(record, table).await_return()

    def hold_clocks(self, visitor: Visitor, since: int, *, pause: bool = True) -> None:
        """Until the visitor's app, silent `since` then by `time_source`, shows the board again.

        With `pause`, their table takes no move meanwhile, as after a restart.
        """
        room = self.room_of(visitor)
        if room:
            seat = room.record.visitors.index(visitor.id)
            lost_ms = max(0, self.time_source.now() - since)
            room.await_return(seat, lost_ms, pause)

    def refund(self, visitor: Visitor, milliseconds: int) -> None:
        """The server has kept the visitor's app waiting for so long."""
        room = self.room_of(visitor)
        if room:
            room.refund(room.record.visitors.index(visitor.id), milliseconds)

    def stop(self) -> None:
        self._cleanup_timer.cancel()
        self.lobby.stop()
        for room in self.rooms.values():
            room.stop()
        self._table_time.stop()

    def room_of(self, visitor: Visitor) -> Room | None:
        """The room in which the visitor has a seat."""
        return self._rooms_by_visitor.get(visitor.id)

    def match_of(self, visitor: Visitor) -> Match | None:
        """The unfinished match that the visitor is playing against a person."""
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

    def create(self, visitor: Visitor, setup: Setup, *, listed: bool) -> Room:
        """The visitor gets seat 0. Raises `Refusal`."""
        self._give_up_seat(visitor)
        if len(self.rooms) >= self.limits.max_tables:
            raise Refusal(Reason.TOO_MANY_TABLES)
        record = TableRecord(self._unused_code(), listed, (visitor.id, ""))
        return self._open_room(record, self._new_table(record, setup))

    def seat(self, visitor: Visitor, room: Room) -> int:
        """The visitor's seat there, taking the free one if need be. Raises `Refusal`."""
        if visitor.id in room.record.visitors:
            return room.record.visitors.index(visitor.id)
        if not room.waiting:
            raise Refusal(Reason.TABLE_FULL)
        creator_name = room.match.setup.names[0]
        creator_id = room.record.visitors[0]
        setup = replace(room.match.setup, names=(creator_name, visitor.name))
        record = replace(room.record, visitors=(creator_id, visitor.id))
        self._give_up_seat(visitor)
        room.close_table()
        room.set_table(record, self._new_table(record, setup))
        if room.attendance.awaits_return:  # The creator is not back, so the new table waits too.
            room.await_return()
        self._rooms_by_visitor[visitor.id] = room
        log.info(f"{room.code}: {creator_name} against {visitor.name}")
        return 1

    def close(self, room: Room, leaver: int | None = None) -> None:
        room.close(leaver)
        del self.rooms[room.code]
        for visitor_id in _visitor_ids(room):
            del self._rooms_by_visitor[visitor_id]
        was_played = room.match.has_begun or room.match.winner is not None
        self._store.clear(room.code, keep_match=was_played)
        self.lobby.publish_soon()

    def _close_forfeited(self, room: Room) -> None:
        winner = room.match.winner
        self.close(room, leaver=None if winner is None else 1 - winner)

    def _count_visitors(self) -> int:
        return self.admission.visitor_count

    def _give_up_seat(self, visitor: Visitor) -> None:
        """A visitor has one seat at a time. One in an unfinished match must be left explicitly."""
        room = self.room_of(visitor)
        if not room:
            return
        if not room.waiting and not room.match.outcome:
            raise Refusal(Reason.ALREADY_SEATED)
        self.close(room, leaver=room.record.visitors.index(visitor.id))

    def _unused_code(self) -> str:
        code = identity.new_code(CODE_LENGTH)
        while code in self.rooms:
            code = identity.new_code(CODE_LENGTH)
        return code

    def _new_table(self, record: TableRecord, setup: Setup) -> Table:
        journal = self._store.journal(record)
        table = Table(Match.new(setup), journal, self._table_time, _HEARTBEAT_MS)
        table.save()
        return table

    def _open_room(self, record: TableRecord, table: Table) -> Room:
        room = Room(record, table, self._table_time, self.lobby.publish_soon, self._close_forfeited)
        if any(room.match.setup.computers):
            room.start_computer(self._pool)
        self.rooms[room.code] = room
        for visitor_id in _visitor_ids(room):
            self._rooms_by_visitor[visitor_id] = room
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
        time_on_paused_clock = replace(match, paused=False).time_left or 0
        return empty_ms >= max(self.limits.abandon_seconds * 1000, time_on_paused_clock)


def _visitor_ids(room: Room) -> list[str]:
    return [visitor_id for visitor_id in room.record.visitors if visitor_id]
