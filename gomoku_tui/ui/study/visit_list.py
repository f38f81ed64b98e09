"""The games that reached a position."""

from typing import Final

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.explorer import game_count
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.explorer import Visit
from gomoku_tui.storage.explorer_index import Result
from gomoku_tui.storage.history import History
from gomoku_tui.ui.routes import MatchReview, ReviewStart
from gomoku_tui.ui.widgets.list_page import ListPage
from gomoku_tui.ui.widgets.page import showing_storage_errors

_SCORES: Final = {Result.BLACK: "1-0", Result.WHITE: "0-1", Result.DRAW: "1/2", Result.UNKNOWN: ""}


class VisitList(ListPage):
    def __init__(self, history: History, visits: list[Visit], total: int) -> None:
        super().__init__()
        self._history = history
        self._visits = visits
        self._total = total

    def compose(self) -> ComposeResult:
        heading = game_count(self._total)
        if len(self._visits) < self._total:
            heading += " · " + _("the latest {count}").format(count=len(self._visits))
        return self.compose_list(_("Games with this position"), Static(heading))

    def on_mount(self) -> None:
        self.rows.add_options(map(_row, self._visits))
        self.rows.highlighted = 0

    async def action_open(self) -> None:
        visit = self._visits[self.rows.highlighted or 0]
        game = visit.game
        with showing_storage_errors(self.app):
            match = await self._history.thread.run(self._history.load, game.match)
            start = ReviewStart(game.round, visit.move_number, visit.symmetry)
            await self.open(MatchReview(match, game.match, start=start))


def _row(visit: Visit) -> Content:
    game = visit.game
    names = f"{game.black or _('Black')} – {game.white or _('White')}"
    move = visit.next_move
    played = f"{visit.move_number + 1}. {move_name(move)}" if move else ""
    details = " · ".join(filter(None, [played, game.date, game.event]))
    score = _SCORES[Result(game.result)]
    return Content.assemble(" ", (clean_text(names), "bold"), "  ", score, "\n ", details)
