"""The server's status, for an admin. A person is dealt with on their profile."""

from rich.cells import cell_len
from textual.content import Content

from gomoku_tui.i18n.club import terms_text
from gomoku_tui.i18n.language import _
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol.club_answers import OpenTable, Status
from gomoku_tui.ui.online.club.page import ClubPage, Contents, Row, column, section
from gomoku_tui.ui.online.club.people import PeoplePage
from gomoku_tui.ui.online.club.profile import ProfilePage


class AdminPage(ClubPage):
    def followed(self) -> object:
        return self.club.state.motd, self.club.state.people  # People change as games start and end.

    async def load(self) -> Contents:
        status = await self.club.ask(requests.Status(), Status)
        label = _("Message of the day")
        ask_motd = self.asks_for_text(label, MAX_CHAT_LENGTH, requests.Motd, self.club.state.motd)
        width = max((cell_len(_players(table)) for table in status.tables), default=0)
        rows = [
            Row(label, ask_motd),
            Row(_("Mute, rename or ban a person"), self.opens(PeoplePage)),
            *section(_("Tables"), [self._table_row(table, width) for table in status.tables]),
        ]
        for heading, names in ((_("Banned"), status.banned), (_("Muted"), status.muted)):
            rows += section(heading, [Row(name, self.opens(ProfilePage, name)) for name in names])
        return Contents(_("Admin"), _heading(status), rows)

    def _table_row(self, table: OpenTable, players_width: int) -> Row:
        names = list(filter(None, table.names))
        options: list[tuple[str, requests.ClubRequest]] = [
            (_("Close the table"), requests.Close(table.code))
        ]
        if len(names) == 2:
            options += [
                (_("{name} wins").format(name=name), requests.Adjudicate(table.code, name))
                for name in names
            ]
            options.append((_("Draw"), requests.Adjudicate(table.code)))
        players = _players(table)
        detail = _("Closing gives no result. A result counts for ratings.")
        action = self.asks_to_choose(players, detail, options)
        who = players if self.compact else column(players, players_width)
        return Row(Content.assemble(table.code, "  ", who, "  ", terms_text(table.terms)), action)


def _players(table: OpenTable) -> str:
    return " – ".join(filter(None, table.names))


def _heading(status: Status) -> str:
    text = _(
        "Online: {visitors} · Accounts: {accounts} · Tables: {tables} · "
        "Tournaments: {tournaments} · Up for {minutes} min"
    )
    heading = text.format(
        visitors=status.visitors,
        accounts=status.accounts,
        tables=status.table_count,
        tournaments=status.tournaments,
        minutes=status.minutes_up,
    )
    return heading if status.saving else f"{heading} · {_('Not saved')}"
