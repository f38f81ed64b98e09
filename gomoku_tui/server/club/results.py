"""Profiles, ratings and games as SGF. They are read on the storage thread."""

from datetime import datetime
from typing import Final

from gomoku_tui.core.rules import Rule
from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.details import Details, set_details
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol.club_requests import RATINGS_PER_PAGE
from gomoku_tui.protocol.past_games import entry_to_wire
from gomoku_tui.server import identity
from gomoku_tui.server.club.accounts import Accounts
from gomoku_tui.server.club.hosted_tournament import HostedTournament
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.storage.player_ratings import PlayerRating
from gomoku_tui.storage.server_store import ServerStore
from gomoku_tui.study.records import game_of_round

_GAMES_IN_A_PROFILE: Final = 20
_MATCHES_PER_PAGE: Final = 10  # Moves wait to be stored while a page is read.


class Results:
    """Each method may raise `Refusal` or `StorageError`."""

    def __init__(self, store: ServerStore, accounts: Accounts, online: OnlineVisitors) -> None:
        self._store = store
        self._thread = store.history.thread
        self._accounts = accounts
        self._online = online

    async def ratings(self, rule: Rule | None, offset: int) -> list[answers.Rating]:
        ratings = await self._thread.run(self._store.ratings.best, rule, offset, RATINGS_PER_PAGE)
        return list(map(self._describe, ratings))

    async def profile(self, visitor: Visitor, name: str) -> answers.Profile:
        """Of another person's games, only the rated ones are shown."""
        person = self._accounts.record_of(self._accounts.id_of(name) if name else visitor.id)
        own_history = self._store.history_of(person.id)
        history = self._store.history_seen_by(visitor.id, person.id)
        ratings = await self._thread.run(self._store.ratings.of, person.id)
        names = {person.name, *person.former_names}
        tallies = [await self._thread.run(own_history.tally, name) for name in names]
        entries = await self._thread.run(history.entries, _GAMES_IN_A_PROFILE)
        return answers.Profile(
            name=person.name or visitor.name,
            guest=identity.is_guest(person.id),
            here=person.id in self._online,
            banned=person.banned,
            muted=person.muted,
            ratings=list(map(self._describe, ratings)),
            wins=sum(tally.wins for tally in tallies),
            losses=sum(tally.losses for tally in tallies),
            draws=sum(tally.draws for tally in tallies),
            games=list(map(entry_to_wire, entries)),
        )

    async def games_of_visitor(self, visitor: Visitor, after: int) -> answers.Games:
        read = self._store.matches_of_visitor
        match_ids = await self._thread.run(read, visitor.id, after, _MATCHES_PER_PAGE)
        return await self._thread.run(self._page, dict.fromkeys(match_ids, Details()))

    async def games_of_tournament(self, tournament: HostedTournament, after: int) -> answers.Games:
        read = self._store.matches_of_tournament
        rounds = await self._thread.run(read, tournament.code, after, _MATCHES_PER_PAGE)
        details = {
            match_id: Details(tournament.name, str(round)) for match_id, round in rounds.items()
        }
        return await self._thread.run(self._page, details)

    def _page(self, details_by_match: dict[int, Details]) -> answers.Games:
        texts = []
        for match_id, details in details_by_match.items():
            match = self._store.history.load(match_id)
            played = datetime.fromtimestamp(self._store.time_of(match_id) // 1000)
            for round in match.rounds:
                if round.steps or round.outcome:
                    game = game_of_round(round)
                    set_details(game, details._replace(date=f"{played:%Y-%m-%d}"))
                    texts.append(sgf_writer.write(game).strip())
        is_last = len(details_by_match) < _MATCHES_PER_PAGE
        return answers.Games(texts, None if is_last else max(details_by_match))

    def _describe(self, row: PlayerRating) -> answers.Rating:
        return answers.Rating(
            name=self._accounts.name_of(row.account),
            rule=row.rule,
            rating=round(row.rating.value),
            provisional=row.rating.is_provisional,
            change=round(row.change),
            wins=row.tally.wins,
            losses=row.tally.losses,
            draws=row.tally.draws,
        )
