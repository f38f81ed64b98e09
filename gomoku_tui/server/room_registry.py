"""All of a server's tables."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Computer
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.engine import seat_names
from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.play.lobby import CODE_LENGTH, normalize_code
from gomoku_tui.play.room_state import Presence
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import Timer, TimeSource
from gomoku_tui.protocol import codec, wire
from gomoku_tui.server import identity
from gomoku_tui.server.admission import Admission
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.room import Room, Send
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.server_store import ServerStore, TableRecord

_HEARTBEAT_MS: Final = 15_000
_SWEEP_MS: Final = 10_000
_LOBBY_DELAY_MS: Final = 500  # Changes are gathered for this long, so a busy list stays cheap.
_MOST_LISTED: Final = 100
_log = logging.getLogger("gomoku")


class RoomRegistry:
    def __init__(
        self, store: ServerStore, pool: EnginePool, time_source: TimeSource, limits: Limits
    ) -> None:
        self.time_source = time_source
        self.limits = limits
        self.rooms: dict[str, Room] = {}
        self.browsers: set[Send] = set()
        self._store = store
        self._pool = pool
        self._seated: dict[str, Room] = {}
        self.admission = Admission(store, self._seated, self._announce_soon)
        self._announcing: Timer | None = None
        self._sweeping = time_source.call_later(_SWEEP_MS, self._sweep)

    def restore(self) -> None:
        """A timed round stays paused until both players are back. Raises `StorageError`."""
        self._store.delete_visitors_without_matches(identity.GUEST)
        for match_id, record in self._store.table_records().items():
            with _logging_trouble():
                match, journal = self._store.take_over(match_id, record)
                self._open(record, replace(match, paused=match.clock_running), journal)

    def stop(self) -> None:
        for timer in filter(None, (self._sweeping, self._announcing)):
            timer.cancel()
        for room in self.rooms.values():
            room.stop()

    def room_of(self, visitor: Visitor) -> Room | None:
        return self._seated.get(visitor.id)

    def match_of(self, visitor: Visitor) -> Match | None:
        """The unfinished one that they are playing against a person."""
        if not (room := self.room_of(visitor)) or room.waiting:
            return None
        match = room.table.latest.match
        return match if match.setup.policy.needs_consent and not match.outcome else None

    def find(self, code: str) -> Room:
        if not (room := self.rooms.get(normalize_code(code))):
            raise Refusal(Reason.NO_SUCH_TABLE)
        return room

    def create(self, visitor: Visitor, terms: wire.Terms, *, listed: bool) -> Room:
        """Raises `Refusal`, or `SetupError` for impossible terms."""
        computer = seat_names((None, Computer(terms.computer)))[1] if terms.computer else None
        match = Match.new(codec.read_setup(terms, (visitor.name, computer)))
        self._free_seat_of(visitor)
        if len(self.rooms) >= self.limits.max_tables:
            raise Refusal(Reason.TOO_MANY_TABLES)
        while (code := identity.new_code(CODE_LENGTH)) in self.rooms:
            pass
        record = TableRecord(code, listed, (visitor.id, ""))
        (room := self._open(record, match, self._store.journal(record))).table.save()
        return room

    def seat(self, visitor: Visitor, room: Room) -> int:
        """The visitor's seat there, taking the free one if need be."""
        if visitor.id in room.record.visitors:
            return room.record.visitors.index(visitor.id)
        if not room.waiting:
            raise Refusal(Reason.TABLE_FULL)
        setup = room.table.latest.match.setup
        match = Match.new(replace(setup, names=(setup.names[0], visitor.name)))
        self._free_seat_of(visitor)
        record = replace(room.record, visitors=(room.record.visitors[0], visitor.id))
        room.use(record, self._table(match, self._store.journal(record)))
        room.table.save()
        self._seated[visitor.id] = room
        _log.info(f"{record.code}: {setup.names[0]} against {visitor.name}")
        return 1

    def close(self, room: Room, *leavers: int) -> None:
        room.close(*leavers)
        del self.rooms[room.record.code]
        for visitor_id in filter(None, room.record.visitors):
            del self._seated[visitor_id]
        played = any(round.steps or round.outcome for round in room.table.latest.match.rounds)
        with _logging_trouble():
            self._store.clear(room.record.code, keep_match=played)
        self._announce_soon()

    def _free_seat_of(self, visitor: Visitor) -> None:
        """Everyone has one seat. One at which nothing is at stake is given up unasked."""
        if room := self.room_of(visitor):
            if not room.waiting and not room.table.latest.match.outcome:
                raise Refusal(Reason.ALREADY_SEATED)
            self.close(room, room.record.visitors.index(visitor.id))

    def _open(self, record: TableRecord, match: Match, journal: Journal) -> Room:
        room = Room(record, self._table(match, journal), self.time_source, self._announce_soon)
        room.seat_computer(self._pool)
        self.rooms[record.code] = room
        self._seated |= dict.fromkeys(filter(None, record.visitors), room)
        return room

    def _table(self, match: Match, journal: Journal) -> Table:
        return Table(match, journal, self.time_source, _HEARTBEAT_MS)

    def _sweep(self) -> None:
        self._sweeping = self.time_source.call_later(_SWEEP_MS, self._sweep)
        now = self.time_source.now()
        for room in [room for room in self.rooms.values() if room.empty_since is not None]:
            over = bool(room.table.latest.match.outcome)
            patience = _SWEEP_MS if over else self.limits.abandon_seconds * 1000
            if now - (room.empty_since or 0) >= patience:
                self.close(room, 0, 1)

    # The list of tables

    def lobby_line(self) -> bytes:
        shown = [
            room
            for room in self.rooms.values()
            if room.record.listed and Presence.HERE in (room.presence(0), room.presence(1))
        ]
        listings = []
        for room in sorted(shown, key=lambda room: not room.waiting)[:_MOST_LISTED]:
            match = room.table.latest.match
            terms, names = codec.terms_of(match.setup), match.setup.names
            listings.append(wire.Listing(room.record.code, terms, names, match.scores))
        return codec.line_of(wire.Lobby(listings, len(self.admission.present)))

    def _announce_soon(self) -> None:
        if self.browsers and not self._announcing:
            self._announcing = self.time_source.call_later(_LOBBY_DELAY_MS, self._announce)

    def _announce(self) -> None:
        self._announcing, line = None, self.lobby_line()
        for send in list(self.browsers):
            send(line)


@contextmanager
def _logging_trouble() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        _log.error(storage_problem_text(error.problem))
