"""One tournament, live: its boards, its standings, and what its players and organiser can do."""

from functools import partial
from itertools import chain
from typing import Final

from textual.content import Content

from gomoku_tui.club.standings import Standing
from gomoku_tui.club.tournament import Result, System
from gomoku_tui.i18n.club import player_count, state_text, system_name, terms_text
from gomoku_tui.i18n.language import _
from gomoku_tui.play.seat_requests import joining
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol.club_answers import Board, Games, TournamentDetails, TournamentSummary
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.club.page import ClubPage, Contents, Row, column, section
from gomoku_tui.ui.online.club.profile import ProfilePage
from gomoku_tui.ui.widgets.status_line import Notice

_NAME_WIDTH: Final = 20
_COMPACT_NAME_WIDTH: Final = 14
_PAGE_PAUSE_MS: Final = 200  # To stay within the server's limit on requests.


class _TournamentPart(ClubPage):
    def __init__(self, session: LobbySession, code: str) -> None:
        super().__init__(session)
        self._code = code

    def followed(self) -> object:
        return [each.version for each in self.club.state.tournaments if each.code == self._code]

    async def details(self) -> TournamentDetails:
        return await self.club.ask(requests.TournamentShow(self._code), TournamentDetails)

    @property
    def name_width(self) -> int:
        return _COMPACT_NAME_WIDTH if self.compact else _NAME_WIDTH

    def is_organiser(self, summary: TournamentSummary) -> bool:
        return self.session.you.admin or self.session.you.name == summary.organiser

    def board_text(self, board: Board) -> Content:
        result = _("bye") if board.second is None else board.result or "···"
        text = Content.assemble(
            column(board.first, self.name_width), f" {result:^5} ", board.second or ""
        )
        is_own = self.session.you.name in (board.first, board.second)
        return text.stylize("bold") if is_own else text


class TournamentPage(_TournamentPart):
    async def load(self) -> Contents:
        details = await self.details()
        summary = details.summary
        rows = self._entry_rows(details) + self._organiser_rows(summary)
        if details.boards:
            rows.append(Row(_("Every result, and exports"), self.opens(ResultsPage, self._code)))
        live = [board for board in details.boards if board.table]
        if live:
            rows += section(_("Games in progress"), list(map(self._board_row, live)))
        standings = list(map(self._standing_row, details.standings))
        rows += section(self._standings_heading() if details.boards else _("Players"), standings)
        about = [
            system_name(summary.system),
            player_count(summary.players),
            terms_text(summary.terms),
        ]
        heading = "\n".join([" · ".join(about), state_text(summary)])
        return Contents(_title(summary), heading, rows)

    def _entry_rows(self, details: TournamentDetails) -> list[Row]:
        summary = details.summary
        own = [row for row in details.standings if row.name == self.session.you.name]
        is_closed = summary.system == System.ROUND_ROBIN and summary.state != "open" and not own
        if summary.ending or is_closed:
            return []
        if not own or own[0].withdrawn:
            return [Row(_("Join"), self.sends(requests.TournamentJoin(self._code)), "entry")]
        detail = _("You keep your points, and can join again.")
        leaving = [(_("Withdraw"), requests.TournamentLeave(self._code))]
        action = self.asks_to_choose(_("Withdraw from the tournament?"), detail, leaving)
        return [
            Row(_("Withdraw"), action, "entry"),
            Row(_("You will be taken to each of your games.")),
        ]

    def _organiser_rows(self, summary: TournamentSummary) -> list[Row]:
        if summary.ending or not self.is_organiser(summary):
            return []
        ending = [(_("End it"), requests.TournamentEnd(self._code))]
        detail = _("Games under way count as 0-0, unless you then set their results.")
        rows = [Row(_("End it"), self.asks_to_choose(_("End the tournament?"), detail, ending))]
        if summary.state == "open":
            rows.insert(0, Row(_("Start it"), self.sends(requests.TournamentStart(self._code))))
        return rows

    def _board_row(self, board: Board) -> Row:
        return Row(self.board_text(board), self.seats(joining(board.table or "")), board.table)

    def _standings_heading(self) -> str:
        cells = [column(_("Standings"), self.name_width + 6), column(_("Pts"), 5)]
        if not self.compact:
            cells += [column(_("Buch."), 7), column(_("S-B"), 7)]
        return Content().join(cells).plain + _("Games")

    def _standing_row(self, row: Standing) -> Row:
        name = column(row.name, self.name_width).stylize("strike" if row.withdrawn else "")
        text = Content.assemble(f"{row.rank:>3}  ", name, " ")
        if row.games:
            tie_breaks = "" if self.compact else f"{row.buchholz:<7g}{row.sonneborn_berger:<7g}"
            games = "".join(f"{cell:<4} " for cell in row.games)
            text = Content.assemble(text, (f"{row.points:<5g}", "bold"), tie_breaks, games)
        if row.name == self.session.you.name:
            text = text.stylize("bold")
        return Row(text, self.opens(ProfilePage, row.name), ("player", row.name))


class ResultsPage(_TournamentPart):
    async def load(self) -> Contents:
        details = await self.details()
        summary = details.summary
        may_correct = self.is_organiser(summary)
        rows = [
            Row(_("Copy the cross table, as CSV"), self.runs(self._copy_cross_table)),
            Row(_("Copy the games, as SGF"), self.runs(self._copy_games)),
        ]
        by_round: dict[int, list[Row]] = {}
        for board in details.boards:
            by_round.setdefault(board.round, []).append(self._row(board, may_correct))
        if summary.system == System.ARENA:  # Its rounds only count its pairings.
            rows += section(_("Games"), list(chain(*reversed(by_round.values()))))
        else:
            for round, boards in reversed(by_round.items()):
                title = _("Round {number} of {count}").format(number=round, count=summary.rounds)
                rows += section(title, boards)
        heading = _("Open a game to set its result.") if may_correct else state_text(summary)
        return Contents(_title(summary), heading, rows)

    def _row(self, board: Board, may_correct: bool) -> Row:
        action = self.opens(ProfilePage, board.first)
        if may_correct and board.second:
            request = partial(requests.TournamentResult, self._code, board.round, board.first)
            options = [(result.value, request(result)) for result in Result]
            detail = _("A game under way ends with it. A finished game's ratings stay as they are.")
            action = self.asks_to_choose(f"{board.first} – {board.second}", detail, options)
        return Row(self.board_text(board), action, (board.round, board.first))

    async def _copy_cross_table(self) -> None:
        self._copy(await self.club.ask(requests.TournamentCsv(self._code), list[str]), "csv")

    async def _copy_games(self) -> None:
        games = Games([], 0)
        lines = []
        while games.next is not None:
            games = await self.club.ask(requests.Games(self._code, games.next), Games)
            lines += games.sgf
            if games.next:
                await self.session.services.local_games.time_source.sleep(_PAGE_PAUSE_MS)
        self._copy(lines, "games")

    def _copy(self, lines: list[str], command: str) -> None:
        self.app.copy_to_clipboard("".join(f"{line}\n" for line in lines))
        text = _("Copied, if your terminal allows it. Or run: ssh ... tournament {command} {code}")
        self.show_notice(Notice(text.format(command=command, code=self._code)))


def _title(summary: TournamentSummary) -> str:
    return summary.name if summary.name == summary.code else f"{summary.name} · {summary.code}"
