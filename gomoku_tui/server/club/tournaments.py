"""All of a server's tournaments, and the requests about them."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from gomoku_tui.club.standings import cross_table_csv
from gomoku_tui.club.tournament import System
from gomoku_tui.core.clock import DAY_MS
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.play.lobby import normalize_code
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol import codec, wire
from gomoku_tui.server import identity
from gomoku_tui.server.club.accounts import Accounts
from gomoku_tui.server.club.hosted_tournament import HostedTournament, TournamentServices
from gomoku_tui.server.club.swiss_process import PairSwiss
from gomoku_tui.server.club.tournament_runner import TournamentRunner
from gomoku_tui.server.club.tournament_views import details_of, standings_of, summary_of
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.log import log
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.server.room import Room
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.storage.club_records import ClubRecords
from gomoku_tui.storage.server_store import ServerStore

MAX_PER_ORGANISER: Final = 10  # Unfinished ones.
_MAX_UNFINISHED: Final = 100
_FINISHED_LISTED: Final = 30
_EARLIEST_START_MS: Final = -60_000  # From now. A client's clock may be behind.
_LATEST_START_MS: Final = 366 * DAY_MS


class Tournaments:
    def __init__(
        self,
        store: ServerStore,
        accounts: Accounts,
        online: OnlineVisitors,
        registry: RoomRegistry,
        pair_swiss: PairSwiss,
        on_change: Callable[[], None],
    ) -> None:
        self._records = ClubRecords(store.history.database, "tournament", HostedTournament)
        self._services = TournamentServices(
            accounts, online, registry, pair_swiss, store.unix_ms, self._save
        )
        self._accounts = accounts
        self._on_change = on_change
        self._runners: dict[str, TournamentRunner] = {}  # By code, oldest first.
        self._tasks: set[asyncio.Task[None]] = set()
        registry.on_close = self._on_table_closed

    def restore(self) -> None:
        """After the registry's. Raises `StorageError`."""
        for tournament in self._records.load():
            self._add(tournament)
        for room in list(self._services.registry.rooms.values()):
            if room.record.tournament in self._runners:
                self._runners[room.record.tournament].tables.restore(room)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    @property
    def unfinished(self) -> list[TournamentRunner]:
        return [runner for runner in self._runners.values() if not runner.tournament.ending]

    def entered_by(self, account: str) -> list[TournamentRunner]:
        return [runner for runner in self.unfinished if runner.has_entrant(account)]

    def on_rename(self, account: str) -> None:
        """A new version makes the clients fetch the standings again."""
        for runner in self.unfinished:
            if runner.tournament.player_of(account) is not None:
                self._save(runner.tournament)

    def summaries(self) -> list[answers.TournamentSummary]:
        """The unfinished ones, and then the latest of the others."""
        finished = [each for each in reversed(self._runners.values()) if each.tournament.ending]
        listed = self.unfinished + finished[:_FINISHED_LISTED]
        return [summary_of(each, self._accounts) for each in listed]

    def find(self, code: str) -> TournamentRunner:
        """Raises `Refusal`."""
        runner = self._runners.get(normalize_code(code))
        if not runner:
            raise Refusal(Reason.NO_SUCH_TOURNAMENT)
        return runner

    async def answer(self, visitor: Visitor, request: requests.TournamentRequest) -> object:
        """Raises `Refusal` or `WireError`."""
        match request:
            case requests.TournamentList():
                return self.summaries()
            case requests.TournamentNew():
                return summary_of(self._create(visitor, request), self._accounts)
        runner = self.find(request.code)
        match request:
            case requests.TournamentShow():
                return details_of(runner, self._accounts)
            case requests.TournamentStandings():
                return standings_of(runner, self._accounts)
            case requests.TournamentCsv():
                return cross_table_csv(standings_of(runner, self._accounts))
            case requests.TournamentJoin():
                runner.join(self._accounts.of(visitor).id)
            case requests.TournamentLeave():
                runner.leave(visitor.id)
            case _:
                await self._organise(visitor, runner, request)
        return summary_of(runner, self._accounts)

    async def _organise(
        self,
        visitor: Visitor,
        runner: TournamentRunner,
        request: requests.TournamentStart | requests.TournamentEnd | requests.TournamentResult,
    ) -> None:
        if visitor.id != runner.tournament.organiser and not visitor.is_admin:
            raise Refusal(Reason.NOT_THE_ORGANISER)
        match request:
            case requests.TournamentStart():
                await runner.start()
            case requests.TournamentEnd():
                runner.stop_early()
            case requests.TournamentResult():
                runner.set_result(request.round, self._accounts.id_of(request.name), request.result)
        log.info(f"Organiser {visitor.name}: {requests.describe(request)}")

    def _create(self, visitor: Visitor, request: requests.TournamentNew) -> TournamentRunner:
        visitor.require_account()
        organisers = [runner.tournament.organiser for runner in self.unfinished]
        is_full = len(organisers) >= _MAX_UNFINISHED
        has_too_many = organisers.count(visitor.id) >= MAX_PER_ORGANISER
        if (is_full or has_too_many) and not visitor.is_admin:
            raise Refusal(Reason.LIMIT_REACHED)
        wait_ms = 0 if request.starts is None else request.starts - self._services.unix_ms()
        if not _EARLIEST_START_MS <= wait_ms <= _LATEST_START_MS:
            raise Refusal(Reason.BAD_START)
        is_swiss = request.system is System.SWISS
        usual_rounds = requests.DEFAULT_SWISS_ROUNDS if is_swiss else requests.MAX_ROUNDS
        code = identity.unused_code(self._runners)
        tournament = HostedTournament(
            code=code,
            name=clean_text(request.name) or code,
            organiser=visitor.id,
            system=request.system,
            rounds=request.rounds or usual_rounds,
            terms=_checked_terms(request.terms),
            break_seconds=request.break_seconds,
            minutes=request.minutes,
            starts=request.starts,
        )
        self._save(tournament)
        log.info(f"Tournament {code} is open for entries, by {visitor.name}")
        return self._add(tournament)

    def _add(self, tournament: HostedTournament) -> TournamentRunner:
        runner = TournamentRunner(tournament, self._services)
        self._runners[tournament.code] = runner
        if not tournament.ending:
            task = asyncio.create_task(runner.run())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return runner

    def _save(self, tournament: HostedTournament) -> None:
        tournament.version += 1
        self._records.save(tournament.code, tournament)
        self._on_change()

    def _on_table_closed(self, room: Room) -> None:
        if room.record.tournament in self._runners:
            self._runners[room.record.tournament].tables.on_close(room)


def _checked_terms(terms: wire.Terms) -> wire.Terms:
    setup = codec.setup_of(terms)
    if not setup.time or setup.is_slow or any(setup.computers):
        raise Refusal(Reason.BAD_TOURNAMENT_TERMS)
    return codec.terms_to_wire(replace(setup, first=0, single_game=setup.wins == 1))
