from gomoku_tui.core.setup import Computer
from tests.helpers import fake_engine, until
from tests.ui.player import DOWN, LEFT, RIGHT, typed


async def test_from_home_to_a_reply_and_back_by_undo(start):
    async with start(None) as player:
        await player.click("Play the computer")
        await player.send(f"{LEFT}\r\r")
        await player.shown("2 moves")
        assert player.game.match.setup.names == ("Player", "Computer L2.5")
        await player.send("u")
        assert player.moves == ""


async def test_a_hint_moves_the_cursor_to_the_winning_point(start):
    async with start({}) as player:
        await player.send(typed("a1 h9 a2 i9 a3 j9 a4 k9") + "!")
        assert "Look for a five." in player.text
        await player.send("!!")
        assert "Hint: a5" in player.text
        await player.send("\r")
        assert "Ann wins" in player.text


async def test_a_watcher_can_pause_but_not_play(start):
    async with start(None) as player:
        await player.click("Play the computer")
        await player.send(f"{DOWN}{RIGHT}\r", "H8\r")
        assert "You are only watching." in player.text
        assert "Resign" not in player.text
        await player.send("p")
        assert "Paused" in player.text


async def test_a_failing_engine_gets_a_message_and_the_game_goes_on(start):
    async with start({"computers": (None, Computer(2, command=fake_engine("dies")))}) as player:
        await player.send("\r")
        await player.shown("Bob stopped running (out of memory). Our own engine plays for it.")
        await until(lambda: len(player.moves.split()) == 2)
