"""The widgets of the game screen, from top to bottom."""

from textual.app import ComposeResult
from textual.reactive import Reactive

from gomoku_tui.core.match import Match
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.game.connection import Connection
from gomoku_tui.ui.game.panel import MatchSummary, Panel
from gomoku_tui.ui.game.title_bar import TitleBar
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.status_line import StatusLine


def compose_game(
    page: BoardPage, connection: Connection, match: Match, shown_match: Reactive[Match]
) -> ComposeResult:
    """The widgets start with `match`, and then follow the page's `shown_match`."""
    summary = MatchSummary(match, connection.seat, page).data_bind(shown_match)
    status_line = StatusLine(match, connection.session.holds)
    yield TitleBar(match).data_bind(shown_match)
    yield Stage(page.board, Panel(summary, *connection.panel_widgets()))
    yield status_line.data_bind(shown_match, BoardPage.notice)
    yield page.prompt
    yield KeyHints()
