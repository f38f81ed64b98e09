"""Who is here, and the list of ratings."""

from functools import partial

from textual.content import Content

from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import MAX_NAME_LENGTH
from gomoku_tui.i18n.club import rating_text, tally_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol.club_answers import Person, Rating
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.club.page import ClubPage, Contents, Row, column, section
from gomoku_tui.ui.online.club.profile import ProfilePage
from gomoku_tui.ui.widgets.text_dialog import TextDialog


class PeoplePage(ClubPage):
    def followed(self) -> object:
        return self.club.state.people

    async def load(self) -> Contents:
        rows = [Row(_("Find by name"), self._ask_name)]
        rows += section(_("Here now"), list(map(self._row, self.club.state.people)))
        return Contents(_("People"), _("Open a person's profile to challenge or block them."), rows)

    def _row(self, person: Person) -> Row:
        activity = _("Playing") if person.playing else ""
        text = Content.assemble(column(person.name, MAX_NAME_LENGTH + 2), activity)
        return Row(text, self.opens(ProfilePage, person.name), person.name)

    async def _ask_name(self) -> None:
        await self.app.push_screen(TextDialog(_("Name"), "", MAX_NAME_LENGTH), self._open_profile)

    async def _open_profile(self, name: str | None) -> None:
        if name:
            await self.runs(partial(self._open_if_known, name))()

    async def _open_if_known(self, name: str) -> None:
        await self.club.ask(requests.Profile(name), object)
        self.after_click(self.opens(ProfilePage, name))


class RatingsPage(ClubPage):
    def __init__(self, session: LobbySession) -> None:
        super().__init__(session)
        self._rule: Rule | None = None
        self._offset = 0

    async def load(self) -> Contents:
        ratings = await self.club.ask(requests.Ratings(self._rule, self._offset), list[Rating])
        label = _("Rule: all")
        if self._rule:
            label = _("Rule: {rule}").format(rule=rule_name(self._rule))
        rows = [Row(label, self._next_rule, "rule")]
        if self._offset:
            rows.append(Row(_("Previous page"), partial(self._turn_page, -1)))
        if len(ratings) == requests.RATINGS_PER_PAGE:
            rows.append(Row(_("Next page"), partial(self._turn_page, 1)))
        lines = [self._row(rank, rating) for rank, rating in enumerate(ratings, self._offset + 1)]
        rows += [Row(""), *(lines or [Row(_("Nobody has played a rated game yet."))])]
        heading = _("Everyone starts at 1500. A ? marks a provisional rating.")
        return Contents(_("Ratings"), heading, rows)

    def _row(self, rank: int, rating: Rating) -> Row:
        text = Content.assemble(
            f"{rank:>4}  ",
            column(rating.name, 15 if self.compact else MAX_NAME_LENGTH + 2),
            column(rating_text(rating), 7).stylize("bold"),
            column(rule_name(rating.rule), 11),
            "" if self.compact else tally_text(rating.wins, rating.losses, rating.draws),
        )
        return Row(text, self.opens(ProfilePage, rating.name))

    async def _next_rule(self) -> None:
        rules = [None, *Rule]
        self._rule = rules[(rules.index(self._rule) + 1) % len(rules)]
        self._offset = 0
        self.reload()

    async def _turn_page(self, pages: int) -> None:
        self._offset = max(0, self._offset + pages * requests.RATINGS_PER_PAGE)
        self.reload()
