"""The ways in which a visitor asks for a seat. Each may raise `Refusal`."""

import secrets
from dataclasses import replace
from math import ceil
from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Computer, Setup
from gomoku_tui.i18n.engine import seat_names
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol import codec, wire
from gomoku_tui.server.club.accounts import Accounts
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.room import Room
from gomoku_tui.server.room_registry import RoomRegistry

_HOUR_MS: Final = 3_600_000


def setup_for(visitor: Visitor, terms: wire.Terms) -> Setup:
    """The visitor has seat 0. Raises `WireError`."""
    opponent = None
    if terms.computer:
        _player, opponent = seat_names((None, Computer(terms.computer)))
    return codec.setup_from_wire(terms, (visitor.name, opponent))


class Seating:
    def __init__(self, accounts: Accounts, registry: RoomRegistry) -> None:
        self._accounts = accounts
        self._registry = registry

    def create(self, visitor: Visitor, setup: Setup, *, listed: bool) -> Room:
        return self._registry.create((visitor.id, ""), setup, listed=listed)

    def join(self, visitor: Visitor, room: Room) -> None:
        if room.waiting and self._accounts.are_blocked(visitor.id, room.record.visitors[0]):
            raise Refusal(Reason.BLOCKED)
        self._registry.seat(visitor, room)

    def seek(self, visitor: Visitor, setup: Setup) -> Room:
        """The oldest listed table that waits with these terms, or else a new one."""
        for room in self._registry.rooms.values():
            if room.waiting and room.record.listed and self._suits(room, visitor, setup):
                self._registry.seat(visitor, room)
                return room
        return self.create(visitor, replace(setup, first=secrets.randbelow(2)), listed=True)

    def _suits(self, room: Room, visitor: Visitor, setup: Setup) -> bool:
        creator = room.record.visitors[0]
        if creator == visitor.id or self._accounts.are_blocked(visitor.id, creator):
            return False
        offered = replace(room.match.setup, names=setup.names, first=setup.first)
        return offered == setup and (room.has_player_here or setup.is_slow)

    def slow_games_of(self, visitor: Visitor) -> list[answers.SlowGame]:
        """The most urgent first."""
        rooms = self._registry.seats.slow_rooms(visitor.id)
        games = [_slow_game(room, visitor) for room in rooms if not room.match.outcome]
        return sorted(games, key=lambda game: (not game.your_turn, game.hours_left))


def _slow_game(room: Room, visitor: Visitor) -> answers.SlowGame:
    match = room.match
    seat = room.seat_of(visitor.id)
    return answers.SlowGame(
        code=room.code,
        opponent=room.setup.names[1 - seat],
        your_turn=match.is_waiting_for(seat),
        hours_left=ceil((match.time_left or match.setup.time.per_move) / _HOUR_MS),
        terms=codec.terms_to_wire(match.setup),
    )
