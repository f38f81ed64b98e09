"""Takes one tournament from its entries to its end."""

import asyncio
from typing import Final

from gomoku_tui.club.arena import pair_arena, players_with_games_left
from gomoku_tui.club.round_robin import pair_round_robin, round_count
from gomoku_tui.club.tournament import Ending, Entrant, Pair, Result, System
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.server.club.hosted_tournament import HostedTournament, TournamentServices
from gomoku_tui.server.club.tournament_tables import TournamentTables
from gomoku_tui.server.log import log

MAX_PLAYERS: Final = {System.SWISS: 512, System.ROUND_ROBIN: 64, System.ARENA: 256}
_TICK_MS: Final = 250
_RETRY_MS: Final = 10_000


class TournamentRunner:
    """What a person asks for may raise `Refusal`."""

    def __init__(self, tournament: HostedTournament, services: TournamentServices) -> None:
        self.tournament = tournament
        self.tables = TournamentTables(tournament, services)
        self._services = services
        self._advancing = asyncio.Lock()

    @property
    def next_round(self) -> int | None:
        """When the break between two rounds ends, in Unix milliseconds."""
        tournament = self.tournament
        if tournament.ending or tournament.system is System.ARENA or tournament.open_pairings:
            return None
        return max(self.tournament.break_ends.values(), default=None)

    def has_entrant(self, account: str) -> bool:
        player = self.tournament.player_of(account)
        return player is not None and not self.tournament.entrants[player].withdrawn

    # What people ask for

    def join(self, account: str) -> None:
        self._check_not_over()
        tournament = self.tournament
        player = tournament.player_of(account)
        if player is not None:
            tournament.entrants[player].withdrawn = False
        elif tournament.has_begun and tournament.system is System.ROUND_ROBIN:
            raise Refusal(Reason.TOURNAMENT_BEGUN)
        elif len(tournament.entrants) >= MAX_PLAYERS[tournament.system]:
            raise Refusal(Reason.LIMIT_REACHED)
        else:
            tournament.entrants.append(Entrant(account))
        self._services.save(tournament)

    def leave(self, account: str) -> None:
        """A game that has begun is played to its end."""
        self._check_not_over()
        tournament = self.tournament
        player = tournament.player_of(account)
        if player is None:
            raise Refusal(Reason.NOT_ENTERED)
        if tournament.has_begun:
            tournament.entrants[player].withdrawn = True
            self.tables.forfeit_unless_begun(player)
        else:
            del tournament.entrants[player]
        self._services.save(tournament)

    async def start(self) -> None:
        """It returns once the first tables are open."""
        self._check_not_over()
        if self.tournament.has_begun:
            raise Refusal(Reason.TOURNAMENT_BEGUN)
        if len(self.tournament.entrants) < 2:
            raise Refusal(Reason.TOO_FEW_PLAYERS)
        self._begin()
        await self._advance()

    def stop_early(self) -> None:
        self._check_not_over()
        self._end(Ending.BY_ORGANISER)

    def set_result(self, round: int, account: str, result: Result) -> None:
        player = self.tournament.player_of(account)
        for pairing in self.tournament.pairings:
            if pairing.round == round and player in pairing.players and pairing.second is not None:
                self.tables.set_result(pairing, result)
                return
        raise Refusal(Reason.NO_SUCH_PAIRING)

    def _check_not_over(self) -> None:
        if self.tournament.ending:
            raise Refusal(Reason.TOURNAMENT_OVER)

    # What happens by itself

    async def run(self) -> None:
        time_source = self._services.registry.time_source
        while not self.tournament.ending:
            try:
                await self._advance()
            except Exception:
                log.exception(f"Tournament {self.tournament.code}: pairing failed.")
                await time_source.sleep(_RETRY_MS)
            await time_source.sleep(_TICK_MS)

    async def _advance(self) -> None:
        tournament = self.tournament
        async with self._advancing:
            if tournament.ending:
                return
            if not tournament.has_begun and self._is_past(tournament.starts):
                self._begin()
            if tournament.has_begun and tournament.system is System.ARENA:
                self._pair_free_players()
            elif tournament.has_begun and not tournament.open_pairings:
                await self._pair_next_round()
            await self.tables.open_missing()

    def _begin(self) -> None:
        tournament = self.tournament
        tournament.has_begun = True
        tournament.starts = self._services.unix_ms()
        if tournament.system is System.ROUND_ROBIN:
            player_count = max(2, len(tournament.entrants))
            tournament.rounds = min(tournament.rounds, round_count(player_count))
        self._services.save(tournament)

    async def _pair_next_round(self) -> None:
        tournament = self.tournament
        if tournament.round >= tournament.rounds:
            self._end(Ending.COMPLETE)
        elif self.next_round and not self._is_past(self.next_round):
            return
        elif len(tournament.active_players) < 2:
            self._end(Ending.TOO_FEW_PLAYERS)
        elif tournament.system is System.ROUND_ROBIN:
            self._add_round(pair_round_robin(len(tournament.entrants), tournament.round + 1))
        else:
            await self._pair_swiss_round()

    async def _pair_swiss_round(self) -> None:
        pairs = await self._services.pair_swiss(self.tournament)
        if self.tournament.ending:  # The organiser has ended it meanwhile.
            return
        if pairs:
            self._add_round(pairs)
        else:
            self._end(Ending.NO_PAIRING)

    def _pair_free_players(self) -> None:
        tournament = self.tournament
        is_time_up = self._is_past(tournament.ends)
        if not is_time_up and len(players_with_games_left(tournament)) >= 2:
            unavailable = set(filter(self._is_unavailable, tournament.active_players))
            self._add_round(pair_arena(tournament, unavailable))
        elif tournament.open_pairings:
            return
        elif len(tournament.active_players) < 2:
            self._end(Ending.TOO_FEW_PLAYERS)
        else:
            self._end(Ending.TIME_UP if is_time_up else Ending.COMPLETE)

    def _is_unavailable(self, player: int) -> bool:
        is_resting = not self._is_past(self.tournament.break_ends.get(player, 0))
        account = self.tournament.entrants[player].account
        return is_resting or self._services.registry.seats.is_busy(account)

    def _add_round(self, pairs: list[Pair]) -> None:
        if pairs:
            self.tournament.add_round(pairs)
            self._services.save(self.tournament)
            log.info(f"Tournament {self.tournament.code}: round {self.tournament.round} is paired")

    def _end(self, ending: Ending) -> None:
        self.tables.abandon_all()
        self.tournament.ending = ending
        self._services.save(self.tournament)
        log.info(f"Tournament {self.tournament.code} has ended: {ending}")

    def _is_past(self, unix_ms: int | None) -> bool:
        return unix_ms is not None and self._services.unix_ms() >= unix_ms
