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
        rows = (
            [] if self.visit.you.guest else [Row(_("New tournament"), self.opens(TournamentForm))]
        )
        rows += section(
            _("Open and running"), [self._row(each) for each in tournaments if not each.ending]
        )
        rows += section(_("Finished"), [self._row(each) for each in tournaments if each.ending])
        return Contents(
            _("Tournaments"), _("Anyone can follow one. To play, you need an account."), rows
        )

    def _row(self, summary: TournamentSummary) -> Row:
        about = [system_name(summary.system), player_count(summary.players)]
        if not summary.ending:
            about.insert(0, stage_text(summary))
        text = Content.assemble(
            column(summary.name, 16 if self.compact else 26), "  ", " · ".join(about)
        )
        return Row(text, self.opens(TournamentPage, summary.code), summary.code)
