import pytest

from gomoku_tui.ui.routes import ServerLobby
from tests.ui.player import DOWN, LEFT, RIGHT, UP

TO_PACE = DOWN * 4


@pytest.fixture
async def lobby(start, local_server):
    return start(ServerLobby(await local_server.lobby("ann")))


async def test_only_an_arena_has_a_length_and_no_row_above_it_moves(lobby):
    async with lobby as player:
        for label in ("Tournaments", "New tournament"):
            await player.shown(label)
            await player.click(label)
        assert "Arena's length" not in player.text
        await player.send(DOWN * 3)
        assert "From the end of a round" in player.text
        top = player.lines[:4]
        await player.send(UP * 2 + LEFT + DOWN * 2)
        assert "Arena's length" in player.text
        assert "After it no game is paired." in player.text
        assert player.lines[:4] == top


async def test_a_slow_rated_game_hides_and_ignores_what_it_has_no_use_for(lobby):
    async with lobby as player:
        await player.send("n", f"{DOWN * 9}soon{UP * 5}{RIGHT}{DOWN}{RIGHT}")
        for label in ("Wins needed", "Clock", "Seconds per move", "Undo and hints"):
            assert label not in player.text
        await player.send("\r")
        await player.shown("Copy the ssh line")
        setup = player.game.match.setup
        assert (setup.time.days, setup.rated, setup.single_game) == (1, True, True)


async def test_the_computer_hides_and_ignores_pace_and_rating(lobby):
    async with lobby as player:
        await player.send("n", f"{TO_PACE}{RIGHT}{DOWN}{RIGHT}{UP * 5}{RIGHT * 2}")
        assert ("Pace" in player.text, "Rated" in player.text) == (False, False)
        assert "Clock" in player.text
        await player.send("\r")
        await player.shown("to move")
        setup = player.game.match.setup
        assert (setup.is_slow, setup.rated, any(setup.computers)) == (False, False, True)
