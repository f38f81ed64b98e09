"""A server's tournaments."""

from textual.content import Content

from gomoku_tui.i18n.club import player_count, stage_text, system_name
from gomoku_tui.i18n.language import _
from gomoku_tui.protocol.club_answers import TournamentSummary
from gomoku_tui.ui.online.club.page import ClubPage, Contents, Row, column, section
from gomoku_tui.ui.online.club.tournament import TournamentPage
from gomoku_tui.ui.online.club.tournament_form import TournamentForm


class TournamentListPage(ClubPage):
    def followed(self) -> object:
        return self.club.state.tournaments

    async def load(self) -> Contents:
        tournaments = self.club.state.tournaments
        current = [self._row(each) for each in tournaments if not each.ending]
        finished = [self._row(each) for each in tournaments if each.ending]
        rows = section(_("Open and running"), current) + section(_("Finished"), finished)
        if self.session.you.guest:
            heading = _("Anyone can follow one. To play, you need an account.")
        else:
            heading = _("Open one to join it, or to follow its games.")
            rows.insert(0, Row(_("New tournament"), self.opens(TournamentForm)))
        return Contents(_("Tournaments"), heading, rows)

    def _row(self, summary: TournamentSummary) -> Row:
        about = [system_name(summary.system), player_count(summary.players)]
        if not summary.ending:
            about.insert(0, stage_text(summary))
        name = column(summary.name, 16 if self.compact else 26)
        text = Content.assemble(name, "  ", " · ".join(about))
        return Row(text, self.opens(TournamentPage, summary.code), summary.code)
