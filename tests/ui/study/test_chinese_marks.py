import pytest
from rich.cells import cell_len
from textual.color import Color
from textual.geometry import Size

from gomoku_tui.ui.board.picture.layers import Layer
from gomoku_tui.ui.board.picture.sprites import sprite_of
from gomoku_tui.ui.routes import Menu
from tests.helpers import until
from tests.ui.player import typed


@pytest.mark.parametrize("ascii_only", [False, True])
async def test_a_proven_win_is_marked_in_chinese_and_moves_nothing(start, ascii_only):
    async with start(Menu.EMPTY_BOARD, language="zh", ascii_only=ascii_only) as player:
        board = player.app.screen.board
        await player.send(typed("h8 a1 i8 a3 j8 a5 k8 a7") + "!")
        await until(lambda: any(spot.text == "胜" for spot in board.scene.spots.values()))
        for window in [(80, 24), (120, 40), (200, 60)]:
            await player.resize(*window)
            rows = [board.render_line(y).text for y in range(board.size.height)]
            assert any("胜" in row for row in rows)
            assert {cell_len(row) for row in rows} == {board.size.width}


def test_a_picture_tells_a_win_from_a_loss():
    """A font without them draws the same box for both."""
    win = sprite_of(Layer("badge", Color(0, 0, 0), "胜"), Size(30, 30))
    loss = sprite_of(Layer("badge", Color(0, 0, 0), "负"), Size(30, 30))
    assert win.tobytes() != loss.tobytes()
