from gomoku_tui.play.seat_requests import joining
from gomoku_tui.ui.routes import ServerLobby
from gomoku_tui.ui.study.screen import ReviewScreen
from tests.helpers import until
from tests.ui.player import ESCAPE


async def test_the_review_stays_open_when_the_opponent_leaves(start, local_server):
    bob = local_server.bot("bob")
    bob.ask("create", terms={"first": 1, "wins": 1})
    async with start(
        ServerLobby(await local_server.lobby("ann"), joining(bob.table["code"]))
    ) as player:
        await player.shown("ann (Black) to move")
        await player.send("\r")
        await player.shown("bob (White) to move")
        bob.do("resign")
        await player.shown("Rematch")
        await player.send("r")
        game = player.game
        bob.ask("leave")
        await until(lambda: game._update.room.closed)
        await player.settle()
        assert isinstance(player.app.screen, ReviewScreen)
        await player.send(ESCAPE)
        assert ("ann wins" in player.text, "Rematch" in player.text) == (True, False)
