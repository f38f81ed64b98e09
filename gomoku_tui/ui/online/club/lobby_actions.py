"""What the lobby does for the club: opens its screens, answers challenges, and tells its news."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n.club import new_rating_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol.club_answers import Challenge, Profile
from gomoku_tui.ui.online.club.account import AccountPage
from gomoku_tui.ui.online.club.admin import AdminPage
from gomoku_tui.ui.online.club.challenge_dialog import Reply, challenge_dialog
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.club.page import ClubPage
from gomoku_tui.ui.online.club.people import PeoplePage, RatingsPage
from gomoku_tui.ui.online.club.quick_game import QuickGamePage
from gomoku_tui.ui.online.club.tournament import TournamentPage
from gomoku_tui.ui.online.club.tournament_list import TournamentListPage
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.page import Page

_RATING_SECONDS: Final = 5  # It should be gone when a tournament's next round starts.
_PAGES: Final[dict[str, Callable[[LobbySession], ClubPage]]] = {
    "quick game": QuickGamePage,
    "tournaments": TournamentListPage,
    "people": PeoplePage,
    "ratings": RatingsPage,
    "account": AccountPage,
    "admin": AdminPage,
}


class LobbyActions:
    def __init__(self, page: Page[None], session: LobbySession) -> None:
        self.session = session
        self._page = page
        self._challenges: dict[str, Challenge] = {}  # By code, as last seen.

    async def open_page(self, name: str) -> None:
        await self._page.app.push_screen(_PAGES[name](self.session))

    async def open_tournament(self, code: str) -> None:
        await self._page.app.push_screen(TournamentPage(self.session, code))

    def question_before_leaving(self) -> ConfirmDialog[bool] | None:
        """Outside the lobby, a player is not taken to their next game."""
        tournaments = self.session.club.state.own_tournaments
        if not any(each.state == "running" for each in tournaments):
            return None
        detail = _("Your tournament is under way. You lose a game that starts while you are out.")
        return ConfirmDialog(_("Leave the lobby?"), detail, {True: _("Leave")})

    async def open_challenge(self, code: str) -> None:
        def on_reply(reply: Reply | None) -> None:
            if reply:
                self._send(reply(code))

        if code in self._challenges:
            dialog = challenge_dialog(self._challenges[code], self.session.you.name)
            await self._page.app.push_screen(dialog, on_reply)

    async def say(self, text: str) -> None:
        if text:
            self._send(requests.LobbySay(text))

    def follow_challenges(self) -> None:
        """Tells of a new one, even on another screen."""
        agenda = self.session.club.state.agenda
        challenges = {each.code: each for each in agenda.challenges} if agenda else {}
        for code, challenge in challenges.items():
            if code not in self._challenges and challenge.opponent == self.session.you.name:
                self._tell_challenge(challenge)
        self._challenges = challenges

    def _tell_challenge(self, challenge: Challenge) -> None:
        text = _("{name} challenges you. Answer in the lobby.")
        if self._page.is_active:
            text = _("{name} challenges you")
        self._page.app.notify(text.format(name=challenge.challenger), severity="information")

    def tell_rating(self, rule: Rule) -> None:
        self._page.start_job("rating", self._tell_rating, rule)

    async def _tell_rating(self, rule: Rule) -> None:
        with suppress(Refusal):  # The profile has it later.
            profile = await self.session.club.ask(requests.Profile(), Profile)
            for rating in profile.ratings:
                if rating.rule is rule:
                    text = new_rating_text(rating)
                    self._page.app.notify(text, severity="information", timeout=_RATING_SECONDS)

    def _send(self, request: requests.ClubRequest) -> None:
        self._page.start_job(f"request {id(request)}", self._ask, request)

    async def _ask(self, request: requests.ClubRequest) -> None:
        try:
            await self.session.club.ask(request, object)
        except Refusal as refusal:
            self._page.app.notify(refusal_text(refusal))
