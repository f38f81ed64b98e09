"""All that a server knows, in one object. It answers the club's requests, however they came."""

from typing import Final

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.protocol import club_answers as answers
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.server import identity
from gomoku_tui.server.admission import Admission
from gomoku_tui.server.club.accounts import Account, Accounts
from gomoku_tui.server.club.admin import Admin
from gomoku_tui.server.club.challenges import Challenges
from gomoku_tui.server.club.keys import Keys
from gomoku_tui.server.club.news_publisher import NewsPublisher
from gomoku_tui.server.club.people import People
from gomoku_tui.server.club.results import Results
from gomoku_tui.server.club.seating import Seating
from gomoku_tui.server.club.swiss_process import PairSwiss, pair_in_subprocess
from gomoku_tui.server.club.tournaments import Tournaments
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.limits import Limits, RateLimiter
from gomoku_tui.server.lobby_publisher import LobbyPublisher
from gomoku_tui.server.log import errors_as_refusals
from gomoku_tui.server.names import Names
from gomoku_tui.server.online import OnlineVisitors
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.storage.server_store import ServerStore

_TIDY_INTERVAL_MS: Final = 60_000


class Club:
    def __init__(
        self,
        store: ServerStore,
        pool: EnginePool,
        time_source: TimeSource,
        limits: Limits,
        pair_swiss: PairSwiss = pair_in_subprocess,
    ) -> None:
        self.store = store
        self.time_source = time_source
        self.limits = limits
        on_change = self._publish_soon
        self.online = online = OnlineVisitors(on_change)
        self.registry = registry = RoomRegistry(store, pool, time_source, limits, on_change)
        names = Names(store, self._is_connected_or_seated)
        self.accounts = accounts = Accounts(store, names, online)
        accounts.on_rename = self._on_rename
        self.admission = Admission(store, names, accounts)
        self.people = People(accounts, online, registry.seats)
        self.seating = Seating(accounts, registry)
        self.tournaments = Tournaments(store, accounts, online, registry, pair_swiss, on_change)
        self.lobby = LobbyPublisher(registry.rooms.values(), lambda: online.count, time_source)
        self.news = NewsPublisher(self._shared_topics, self._agenda_of, time_source)
        self._admin = Admin(store, accounts, online, registry, self.tournaments)
        self._challenges = Challenges(store, accounts, online, registry)
        self._keys = Keys(store, accounts, online, time_source, self._is_in_play)
        self._results = Results(store, accounts, online)
        # By visitor, so that more connections give nobody more requests.
        self._rate_limiters: dict[str, RateLimiter] = {}
        self._tidy_timer = time_source.call_later(_TIDY_INTERVAL_MS, self._tidy)

    def restore(self) -> None:
        """Raises `StorageError`."""
        self.admission.restore()
        self.accounts.restore()
        self.registry.restore()
        for account in self.accounts.by_id.values():
            self.registry.rename(account.id, account.name)
        self.tournaments.restore()
        self._challenges.restore()
        self._admin.restore()

    def stop(self) -> None:
        self._tidy_timer.cancel()
        self.tournaments.stop()
        self.registry.stop()
        self.lobby.stop()
        self.news.stop()

    def wait_before(self, visitor: Visitor, cost: int = 0) -> int:
        """The milliseconds until the visitor is within the limit on requests, after this cost."""
        if visitor.id not in self._rate_limiters:
            limiter = RateLimiter(self.limits.max_message_rate, self.time_source)
            self._rate_limiters[visitor.id] = limiter
        return self._rate_limiters[visitor.id].spend(cost)

    async def answer(self, visitor: Visitor, request: requests.AnyClubRequest) -> object:
        """A value of `club_answers`, or None. Raises `Refusal` or `WireError`, and nothing else."""
        if self.wait_before(visitor):
            raise Refusal(Reason.TOO_FAST)
        self.wait_before(visitor, request.cost)
        with errors_as_refusals():
            answer = await self._route(visitor, request)
        if isinstance(request, requests.Change | requests.LobbySay):
            self._publish_soon()
        if isinstance(request, requests.Change) and not await self.store.is_all_stored():
            raise Refusal(Reason.NOT_SAVED)
        return answer

    async def _route(self, visitor: Visitor, request: requests.AnyClubRequest) -> object:
        if isinstance(request, requests.AdminRequest):
            return self._admin.answer(visitor, request)
        if isinstance(request, requests.TournamentRequest):
            return await self.tournaments.answer(visitor, request)
        if isinstance(request, requests.ResultsRequest):
            return await self._answer_about_results(visitor, request)
        return self._answer_about_people(visitor, request)

    async def _answer_about_results(
        self, visitor: Visitor, request: requests.ResultsRequest
    ) -> object:
        match request:
            case requests.Profile():
                return await self._results.profile(visitor, request.name)
            case requests.Ratings():
                return await self._results.ratings(request.rule, request.offset)
            case requests.Games() if request.tournament:
                tournament = self.tournaments.find(request.tournament).tournament
                return await self._results.games_of_tournament(tournament, request.after)
            case requests.Games():
                return await self._results.games_of_visitor(visitor, request.after)

    def _answer_about_people(self, visitor: Visitor, request: requests.PeopleRequest) -> object:
        match request:
            case requests.Whoami():
                return _identity_of(visitor)
            case requests.Who():
                return self.people.here()
            case requests.Agenda():
                return self._agenda_of(visitor)
            case requests.Keys():
                return self._keys.of(visitor)
            case requests.Link() if request.code:
                return self._keys.link(visitor, request.code)
            case requests.Link():
                return self._keys.new_code(visitor)
            case requests.Challenge():
                return self._challenges.make(visitor, request.name, request.terms)
            case requests.Accept():
                return self._challenges.accept(visitor, request.code)
            case requests.Decline():
                self._challenges.decline(visitor, request.code)
            case requests.Unlink():
                self._keys.unlink(visitor, request.fingerprint)
            case requests.SetName():
                self.people.set_name(visitor, request.name)
            case requests.LobbySay():
                self.people.say(visitor, request.text)
            case requests.Block() | requests.Unblock():
                blocked = isinstance(request, requests.Block)
                self.people.set_blocked(visitor, request.name, blocked=blocked)
        return None

    def _shared_topics(self) -> dict[str, object]:
        return {
            "people": self.people.here(),
            "chat": self.people.chat(),
            "motd": self._admin.motd,
            "tournaments": self.tournaments.summaries(),
        }

    def _agenda_of(self, visitor: Visitor) -> answers.Agenda:
        entered = self.tournaments.entered_by(visitor.id)
        return answers.Agenda(
            you=_identity_of(visitor),
            challenges=self._challenges.of(visitor),
            slow_games=self.seating.slow_games_of(visitor),
            blocked=self.people.blocked_by(visitor),
            tournaments=[runner.tournament.code for runner in entered],
        )

    def _on_rename(self, account: Account) -> None:
        self.registry.rename(account.id, account.name)
        self.tournaments.on_rename(account.id)

    def _is_connected_or_seated(self, visitor_id: str) -> bool:
        return visitor_id in self.online or visitor_id in self.registry.seats

    def _is_in_play(self, account: str) -> bool:
        return account in self.registry.seats or bool(self.tournaments.entered_by(account))

    def _publish_soon(self) -> None:
        self.lobby.publish_soon()
        self.news.publish_soon()

    def _tidy(self) -> None:
        self._tidy_timer = self.time_source.call_later(_TIDY_INTERVAL_MS, self._tidy)
        self._rate_limiters = {
            visitor_id: limiter
            for visitor_id, limiter in self._rate_limiters.items()
            if limiter.spend(0)
        }
        self._challenges.remove_lapsed()
        self.news.publish_soon()  # The hours of slow games go down.


def _identity_of(visitor: Visitor) -> answers.Identity:
    return answers.Identity(visitor.name, visitor.is_admin, identity.is_guest(visitor.id))
