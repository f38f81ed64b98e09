"""Challenges, from the moment that one is made until it is answered or lapses."""

from collections import defaultdict
from dataclasses import replace
from typing import Final

from msgspec import Struct

from gomoku_tui.core.clock import DAY_MS
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Setup
from gomoku_tui.play.lobby import normalize_code
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol import codec, wire
from gomoku_tui.server import identity
from gomoku_tui.server.club.accounts import Accounts
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.log import log
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.storage.club_records import ClubRecords
from gomoku_tui.storage.server_store import ServerStore

MAX_CHALLENGES: Final = 10  # Open at once, by one person.
_LIVE_LAPSE_MS: Final = 10 * 60_000
_SLOW_LAPSE_MS: Final = 14 * DAY_MS


class _Challenge(Struct):
    code: str
    visitors: tuple[str, str]  # The challenger first.
    terms: wire.Terms
    lapses: int  # Unix milliseconds.


class Challenges:
    """A method that changes something may raise `Refusal`."""

    def __init__(
        self, store: ServerStore, accounts: Accounts, online: OnlineVisitors, registry: RoomRegistry
    ) -> None:
        self._records = ClubRecords(store.history.database, "challenge", _Challenge)
        self._store = store
        self._accounts = accounts
        self._online = online
        self._registry = registry
        self._by_code: dict[str, _Challenge] = {}
        self._by_visitor: defaultdict[str, list[_Challenge]] = defaultdict(list)

    def restore(self) -> None:
        for challenge in self._records.load():
            self._add(challenge)

    def of(self, visitor: Visitor) -> list[answers.Challenge]:
        return list(map(self._describe, self._open_with(visitor.id)))

    def remove_lapsed(self) -> None:
        for challenge in list(self._by_code.values()):
            if not self._is_open(challenge):
                self._remove(challenge)

    def make(self, visitor: Visitor, name: str, terms: wire.Terms) -> answers.Challenge:
        """It takes the place of an earlier one to the same person."""
        if visitor.id not in self._online:  # A guest who only runs a command cannot come back.
            visitor.require_account()
        visitors = (visitor.id, self._accounts.id_of(name))
        if visitors[1] == visitor.id:
            raise Refusal(Reason.YOURSELF)
        if self._accounts.are_blocked(*visitors):
            raise Refusal(Reason.BLOCKED)
        setup = self._checked_setup(visitor, visitors, terms)
        made = [each for each in self._open_with(visitor.id) if each.visitors[0] == visitor.id]
        earlier = [each for each in made if each.visitors == visitors]
        if len(made) - len(earlier) >= MAX_CHALLENGES:
            raise Refusal(Reason.LIMIT_REACHED)
        for each in earlier:
            self._remove(each)
        lapses = self._store.unix_ms() + (_SLOW_LAPSE_MS if setup.is_slow else _LIVE_LAPSE_MS)
        code = identity.unused_code(self._by_code)
        challenge = _Challenge(code, visitors, codec.terms_to_wire(setup), lapses)
        self._add(challenge)
        self._records.save(code, challenge)
        return self._describe(challenge)

    def accept(self, visitor: Visitor, code: str) -> answers.OpenTable:
        challenge = self._find(visitor, code)
        if challenge.visitors[0] == visitor.id:
            raise Refusal(Reason.YOURSELF)
        setup = self._checked_setup(visitor, challenge.visitors, challenge.terms)
        room = self._registry.create(challenge.visitors, setup, listed=True)
        self._remove(challenge)
        log.info(f"{room.code}: {setup.names[0]} against {setup.names[1]}")
        if not setup.is_slow:
            self._online.take_players_to(room)
        return answers.OpenTable(room.code, setup.names, challenge.terms)

    def decline(self, visitor: Visitor, code: str) -> None:
        self._remove(self._find(visitor, code))

    def _checked_setup(
        self, visitor: Visitor, visitors: tuple[str, str], terms: wire.Terms
    ) -> Setup:
        setup = codec.setup_from_wire(terms, self._names(visitors))
        setup = replace(setup, computers=(None, None), single_game=setup.wins == 1)
        other = visitors[1 - visitors.index(visitor.id)]
        if not setup.is_slow and other not in self._online:
            raise Refusal(Reason.NOT_HERE)
        if not setup.is_slow and self._registry.seats.is_busy(other):
            raise Refusal(Reason.BUSY)
        for visitor_id in visitors:
            self._registry.check_may_sit(visitor_id, setup)
        return setup

    def _find(self, visitor: Visitor, code: str) -> _Challenge:
        for challenge in self._open_with(visitor.id):
            if challenge.code == normalize_code(code):
                return challenge
        raise Refusal(Reason.NO_SUCH_CHALLENGE)

    def _open_with(self, visitor_id: str) -> list[_Challenge]:
        return list(filter(self._is_open, self._by_visitor.get(visitor_id, [])))

    def _is_open(self, challenge: _Challenge) -> bool:
        people = map(self._accounts.record_of, challenge.visitors)
        if any(person.banned or not person.name for person in people):
            return False
        is_blocked = self._accounts.are_blocked(*challenge.visitors)
        return not is_blocked and self._store.unix_ms() < challenge.lapses

    def _names(self, visitors: tuple[str, str]) -> tuple[str, str]:
        return self._accounts.name_of(visitors[0]), self._accounts.name_of(visitors[1])

    def _describe(self, challenge: _Challenge) -> answers.Challenge:
        return answers.Challenge(challenge.code, *self._names(challenge.visitors), challenge.terms)

    def _add(self, challenge: _Challenge) -> None:
        self._by_code[challenge.code] = challenge
        for visitor_id in challenge.visitors:
            self._by_visitor[visitor_id].append(challenge)

    def _remove(self, challenge: _Challenge) -> None:
        del self._by_code[challenge.code]
        for visitor_id in challenge.visitors:
            self._by_visitor[visitor_id].remove(challenge)
        self._records.delete(challenge.code)
