"""The side panel of the game screen."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.match import Match
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.game import move_count, round_name
from gomoku_tui.i18n.language import _
from gomoku_tui.play.seat import Seat
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.game.player_card import PlayerCard
from gomoku_tui.ui.game.turn_prompt import TurnPrompt
from gomoku_tui.ui.widgets.listings import move_list, round_lines
from gomoku_tui.ui.widgets.match_view import MatchView


class MoveCount(MatchView):
    def render(self) -> Content:
        return Content(move_count(len(self.match.round.position.moves)))


class CursorPoint(Widget):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self._board = board

    def on_mount(self) -> None:
        self.watch(self._board, "cursor", self._repaint)

    def _repaint(self) -> None:
        self.refresh()

    def render(self) -> Content:
        return Content(str(self._board.cursor or "").ljust(self.size.width))


class LatestMoves(MatchView):
    def render(self) -> Content:
        moves = self.match.round.position.moves
        if self.match.position_hidden:
            return Content()
        return move_list(moves, len(moves), self.size)


class EarlierRounds(MatchView):
    def on_mount(self) -> None:
        self.watch_match()

    def watch_match(self) -> None:
        self.display = len(self.match.rounds) > 1
        self.refresh(layout=True)

    def get_content_height(self, *_room: object) -> int:
        return len(self.match.rounds) - 1

    def render(self) -> Content:
        lines = round_lines(self.match, self.size.width)[:-1]
        return Content("\n").join(lines[-max(1, self.size.height) :])


class Panel(MatchView):
    def __init__(
        self,
        match: Match,
        seat: Seat,
        board: Board,
        pool: EnginePool,
        *footer: Widget,
    ) -> None:
        super().__init__(match, classes="panel")
        self._footer = footer
        self._seat = seat
        self._pool = pool
        self._board = board

    def compose(self) -> ComposeResult:
        for number in (0, 1):
            yield PlayerCard(self.match, number, self._seat).data_bind(Panel.match)
        yield TurnPrompt(self.match, self._pool).data_bind(Panel.match)
        with Horizontal(id="tally"):
            yield MoveCount(self.match).data_bind(Panel.match)
            yield Static(_("Cursor"))
            yield CursorPoint(self._board)
        yield LatestMoves(self.match).data_bind(Panel.match)
        yield EarlierRounds(self.match).data_bind(Panel.match)
        yield from self._footer

    def on_mount(self) -> None:
        self.watch_match()

    def watch_match(self) -> None:
        self.border_title = round_name(len(self.match.rounds))
