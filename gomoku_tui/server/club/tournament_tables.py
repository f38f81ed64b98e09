"""A tournament's tables: opens one for each pairing, and takes the result as it closes.

Writes are committed in order. A pairing is stored before its table, and its result before the
table's removal, so after a kill `restore` always finds one of the two.
"""

import asyncio
from collections.abc import Iterable
from itertools import compress
from typing import Final

from gomoku_tui.club.tournament import Pairing, Result, result_of
from gomoku_tui.core.match import Match, MatchEnd
from gomoku_tui.protocol import codec
from gomoku_tui.server import forfeits
from gomoku_tui.server.club.hosted_tournament import HostedTournament, TournamentServices
from gomoku_tui.server.room import Room

_WAIT_FOR_BUSY_PLAYER_MS: Final = 120_000
_MIN_BREAK_MS: Final = 1000  # So that a `leave` meant for the last table never meets the next.
_WINNING_SEATS: Final = {Result.FIRST_WINS: 0, Result.SECOND_WINS: 1, Result.DRAW: None}


class TournamentTables:
    def __init__(self, tournament: HostedTournament, services: TournamentServices) -> None:
        self._tournament = tournament
        self._services = services
        self._registry = services.registry
        self._rooms: dict[tuple[int, int], Room] = {}  # By round and first player.
        self._waiting_since: dict[tuple[int, int], int] = {}

    def room_of(self, pairing: Pairing) -> Room | None:
        return self._rooms.get(_key(pairing))

    def restore(self, room: Room) -> None:
        """Take on a table that the registry has restored."""
        pairing = self._pairing_at(room)
        if not pairing:
            room.abandon()
            return
        self._rooms[_key(pairing)] = room
        if room.match.outcome and not pairing.result:  # Nobody has had the time to come back yet.
            self._record(pairing, _result_of_match(room.match, no_shows=[]))
        if pairing.result:
            self._close_with(pairing.result, room)

    async def open_missing(self) -> None:
        for pairing in self._tournament.open_pairings:
            if not pairing.result and not self.room_of(pairing) and not self._tournament.ending:
                self._open_or_forfeit(pairing)
                await asyncio.sleep(0)  # Other games go on between two tables.

    def set_result(self, pairing: Pairing, result: Result) -> None:
        """The organiser's. It also ends a game that is under way."""
        self._record(pairing, result)
        room = self.room_of(pairing)
        if room:
            self._close_with(result, room)

    def forfeit_unless_begun(self, player: int) -> None:
        for pairing in self._tournament.open_pairings:
            room = self.room_of(pairing)
            if room and player in pairing.players and not room.match.has_begun:
                self._registry.close(room, leaver=pairing.players.index(player))

    def abandon_all(self) -> None:
        for pairing in self._tournament.open_pairings:
            self.set_result(pairing, Result.BOTH_LOSE)

    def on_close(self, room: Room) -> None:
        pairing = self._pairing_at(room)
        if not pairing:
            return
        self._rooms.pop(_key(pairing), None)
        if not pairing.result:
            absent = forfeits.no_shows(room.match, room.attendance)
            self._withdraw(pairing.players[seat] for seat in absent)
            self._record(pairing, _result_of_match(room.match, absent))

    def _open_or_forfeit(self, pairing: Pairing) -> None:
        first, second = (self._tournament.entrants[player] for player in pairing.players)
        is_busy = [self._registry.seats.is_busy(each.account) for each in (first, second)]
        now = self._services.unix_ms()
        waited = now - self._waiting_since.setdefault(_key(pairing), now)
        if first.withdrawn or second.withdrawn:
            self._record(pairing, _result_of_forfeit(first.withdrawn, second.withdrawn))
        elif not any(is_busy):
            self._open(pairing, (first.account, second.account))
        elif waited >= _WAIT_FOR_BUSY_PLAYER_MS:
            self._withdraw(compress(pairing.players, is_busy))
            self._record(pairing, _result_of_forfeit(*is_busy))

    def _open(self, pairing: Pairing, visitors: tuple[str, str]) -> None:
        first, second = map(self._services.accounts.name_of, visitors)
        setup = codec.setup_from_wire(self._tournament.terms, (first, second))
        code = self._tournament.code
        room = self._registry.create(
            visitors, setup, listed=True, tournament=code, round=pairing.round
        )
        self._rooms[_key(pairing)] = room
        self._tournament.version += 1
        self._services.online.take_players_to(room)

    def _close_with(self, result: Result, room: Room) -> None:
        if result in _WINNING_SEATS and not room.match.outcome:
            room.adjudicate(_WINNING_SEATS[result])
        else:
            room.abandon()

    def _withdraw(self, players: Iterable[int]) -> None:
        """Or they would keep an opponent waiting in each round. They may join again."""
        for player in players:
            self._tournament.entrants[player].withdrawn = True

    def _record(self, pairing: Pairing, result: Result) -> None:
        if not pairing.result:
            break_ms = max(_MIN_BREAK_MS, self._tournament.break_seconds * 1000)
            break_end = self._services.unix_ms() + break_ms
            self._tournament.break_ends |= dict.fromkeys(pairing.players, break_end)
        pairing.result = result
        self._services.save(self._tournament)

    def _pairing_at(self, room: Room) -> Pairing | None:
        """None only if a damaged database has lost it."""
        key = (room.record.round, self._tournament.player_of(room.record.visitors[0]))
        for pairing in reversed(self._tournament.pairings):
            if _key(pairing) == key:
                return pairing
        return None


def _key(pairing: Pairing) -> tuple[int, int]:
    return pairing.round, pairing.first


def _result_of_match(match: Match, no_shows: list[int]) -> Result:
    is_abandoned = not match.outcome or match.outcome.reason is MatchEnd.ABANDONED
    if is_abandoned or match.winner in no_shows:
        return Result.BOTH_LOSE
    return result_of(match.winner)


def _result_of_forfeit(first_forfeits: bool, second_forfeits: bool) -> Result:
    if first_forfeits and second_forfeits:
        return Result.BOTH_LOSE
    return Result.SECOND_WINS if first_forfeits else Result.FIRST_WINS
