import pytest

from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.history.miniature import Miniature
from gomoku_tui.ui.routes import Menu
from tests.helpers import new_match, play


def visible_rows(screen):
    """How many rows of the board the preview shows in full."""
    miniature = screen.query_one(Miniature)
    if not miniature.display:
        geometry = screen.query_one(Board).geometry
        return min(geometry.rows, geometry.columns)
    lines = miniature.render().plain.splitlines()
    assert screen.region.contains_region(miniature.region)
    assert len(lines) <= miniature.size.height
    return min(2 * len(lines), lines[0].count("▄"))


@pytest.mark.parametrize("board_size", [15, 20, 26])
@pytest.mark.sample(board_size=[26])
async def test_the_preview_shows_the_whole_board(start, history, board_size):
    history.new_journal().save(play(new_match(size=board_size), "a1 b2"))
    async with start(Menu.HISTORY) as player:
        for window in [(80, 24), (64, 20), (45, 30), (50, 40), (120, 40), (200, 60), (80, 24)]:
            await player.resize(*window)
            assert visible_rows(player.app.screen) == board_size, window


async def test_without_blocks_the_preview_is_whole_or_says_why_not(start, history):
    history.new_journal().save(play(new_match(size=26), "a1 z26"))
    async with start(Menu.HISTORY, (80, 30), ascii_only=True) as player:
        assert "." * 25 + "O" in player.text
        assert "X" + "." * 25 in player.text
        await player.resize(80, 24)
        assert "too small" in player.text
