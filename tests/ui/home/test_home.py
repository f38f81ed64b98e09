import pytest

from gomoku_tui.ui.widgets.fields import Field
from tests.helpers import BLACK_WINS
from tests.ui.player import DOWN, ESCAPE, typed


@pytest.mark.parametrize(
    ("name", "warning"), [("settings.toml", "cannot be read"), ("games.db", "were damaged")]
)
async def test_a_broken_file_gets_a_warning(start, home, name, warning):
    (home / name).write_text("[b]roken " * 50)
    async with start(None) as player:
        assert warning in " ".join(player.text.replace("│", "").split())


async def test_home_continues_a_match_that_was_stopped_between_rounds(start):
    async with start({}) as player:
        await player.send(typed(BLACK_WINS))
        await player.click("Stop")
        assert "Continue (Ann [10:0] Bob)" in player.text
        await player.send("\r\r")
        assert "Round 2" in player.text


async def test_a_click_that_keys_overtake_does_not_act_on_the_next_screen(start):
    async with start(None) as player:
        x = player.lines[-1].index("Next") + 1
        await player.send(f"\x1b[<0;{x};24M\x1b[<0;{x};24m\r")
        assert player.app.screen.focused is player.app.screen.query(Field).first().editor


async def test_the_hint_for_quitting_can_be_clicked(start):
    async with start(None) as player:
        await player.click("q Quit")
        assert player.app.return_code == 0


async def test_home_keeps_its_place(start):
    async with start(None) as player:
        await player.send(f"{DOWN}\r", ESCAPE, "\r")
        assert "Opponent" in player.text
