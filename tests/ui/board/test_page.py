"""A new page with a board needs only its keys, its widgets and `pick`."""

from textual.binding import Binding
from textual.widgets import Static

from gomoku_tui import Point
from gomoku_tui.ui.board.keys import PLACE_KEY
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.widgets.status_line import NoticeLine
from tests.ui.player import ESCAPE


class SmallestPage(BoardPage):
    BINDINGS = [PLACE_KEY, Binding("escape", "escape")]
    picked = None

    def compose(self):
        yield Stage(self.board, Static(classes="panel"))
        yield NoticeLine().data_bind(BoardPage.notice)
        yield self.prompt

    async def pick(self, point):
        self.picked = point


async def test_typing_undo_and_escape_work_without_more_code(start):
    async with start(None) as player:
        page = SmallestPage(player.app.services, Board(Scene(15)))
        await player.app.push_screen(page)
        await player.send("h8\r", "-1,-1\r")
        assert page.picked == Point.parse("h8")
        assert page.notice.bad
        await player.send("i", ESCAPE)
        assert page.is_open
        assert not page.prompt.is_open
        await player.send(ESCAPE)
        assert not page.is_open
