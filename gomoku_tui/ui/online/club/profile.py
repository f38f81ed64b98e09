"""A person's ratings, results and games, and what can be done about them."""

from functools import partial

from textual.content import Content

from gomoku_tui.core.setup import MAX_NAME_LENGTH
from gomoku_tui.i18n.club import rating_text, result_line, tally_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol.club_answers import Profile, Rating
from gomoku_tui.protocol.past_games import entry_from_wire
from gomoku_tui.storage.history import Entry
from gomoku_tui.ui.online.club.challenge_form import ChallengeForm
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.club.page import ClubPage, Contents, Row, column, section
from gomoku_tui.ui.routes import MatchReview


class ProfilePage(ClubPage):
    def __init__(self, session: LobbySession, name: str) -> None:
        super().__init__(session)
        self._person = name

    def followed(self) -> object:
        return self.session.blocked

    async def load(self) -> Contents:
        profile = await self.club.ask(requests.Profile(self._person), Profile)
        is_own = profile.name == self.session.you.name
        entries = filter(None, map(entry_from_wire, profile.games))
        rows = [] if is_own else self._actions(profile)
        rows += section(_("Ratings"), list(map(_rating_row, profile.ratings)))
        games_heading = _("Latest games") if is_own else _("Latest rated games")
        rows += section(games_heading, list(map(self._game_row, entries)))
        return Contents(profile.name, _heading(profile), rows)

    def _actions(self, profile: Profile) -> list[Row]:
        name = profile.name
        rows = [Row(_("Challenge"), self.opens(ChallengeForm, name))]
        if name in self.session.blocked:
            rows = [Row(_("Unblock"), self.sends(requests.Unblock(name)), "block")]
        elif not self.session.you.guest:
            rows.append(Row(_("Block"), self.sends(requests.Block(name)), "block"))
        if self.session.you.admin:
            rows += section(_("Admin"), self._admin_actions(profile))
        return rows

    def _admin_actions(self, profile: Profile) -> list[Row]:
        name = profile.name
        question = _("Ban {name}?").format(name=name)
        detail = _("Every key of the account is shut out at once, and its live game is lost.")
        if profile.guest:
            detail = _("A guest is sent away and loses their game, but can come back.")
        asks_to_ban = self.asks_to_choose(question, detail, [(_("Ban"), requests.Ban(name))])
        ban = Row(_("Ban"), asks_to_ban, "ban")
        if profile.guest:
            return [ban]
        if profile.banned:
            ban = Row(_("Unban"), self.sends(requests.Unban(name)), "ban")
        mute = Row(_("Mute in every chat"), self.sends(requests.Mute(name)), "mute")
        if profile.muted:
            mute = Row(_("Unmute"), self.sends(requests.Unmute(name)), "mute")
        renaming = partial(requests.Rename, name)
        rename = self.asks_for_text(_("The new name"), MAX_NAME_LENGTH, renaming, name)
        return [mute, Row(_("Rename"), rename), ban]

    def _game_row(self, entry: Entry) -> Row:
        score = result_line(entry.names, entry)
        text = f"{entry.date:%Y-%m-%d}  {score}  {rule_name(entry.rule)}"
        return Row(text, self.runs(partial(self._review, entry)), entry.id)

    async def _review(self, entry: Entry) -> None:
        history = self.session.lobby.history
        if history:
            match = await history.load(entry.id, self._person)
            self.after_click(self.open, MatchReview(match, None))


def _heading(profile: Profile) -> str:
    marks = {
        _("Here now") if profile.here else _("Not here"): True,
        _("Guest"): profile.guest,
        _("Banned"): profile.banned,
        _("Muted"): profile.muted,
        tally_text(profile.wins, profile.losses, profile.draws): True,
    }
    return " · ".join(mark for mark, applies in marks.items() if applies)


def _rating_row(rating: Rating) -> Row:
    value = column(rating_text(rating), 7).stylize("bold $foreground")
    tally = tally_text(rating.wins, rating.losses, rating.draws)
    return Row(Content.assemble(column(rule_name(rating.rule), 11), value, tally))
