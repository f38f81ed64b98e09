import pytest

from gomoku_tui.ui.routes import Menu
from tests.storage.test_explorer import GAMES, add
from tests.ui.player import DOWN, ESCAPE, UP, typed

CTRL_G, CTRL_L = "\x07", "\x0c"


async def test_from_the_moves_to_a_filtered_game_at_that_position(start, history):
    add(history, GAMES)
    async with start(Menu.EXPLORER) as player:
        await player.shown("3 games")
        assert "Our engine's book, not games" in player.text
        await player.click("h8         3")
        await player.send(typed("h7"))
        await player.shown("2 games")
        await player.send(CTRL_L, "leeds", UP * 2, "someday\r")
        assert "Give a date" in player.text
        await player.send("\x7f" * 7, "\r")
        await player.shown("1 game ")
        await player.send(CTRL_G)
        assert "Bob – Ann Leeds  0-1" in player.text
        await player.send(DOWN, "\r")
        assert " ".join(map(str, player.app.screen.view.position.moves)) == "h8 h7"
        assert "Move 2 of 3" in player.text
        await player.send(ESCAPE, ESCAPE)
        assert "leeds" in player.text


async def test_walking_through_its_moves_leaves_nothing_to_save(start, history):
    add(history, GAMES)
    async with start(Menu.EXPLORER) as player:
        await player.shown("3 games")
        screen = player.app.screen
        await player.click("h8         3")
        await player.shown("h9 2 50%")
        await player.send(typed("h7"), "u", "y")  # The mirror image of h9.
        assert len(screen.view.position.moves) == 2
        await player.send(ESCAPE, ESCAPE)
        assert screen not in player.app.screen_stack


@pytest.mark.parametrize("edit", [typed("a1"), ";Solid\r"])
async def test_a_move_or_comment_of_ones_own_is_asked_about(start, history, edit):
    add(history, GAMES)
    async with start(Menu.EXPLORER) as player:
        await player.shown("3 games")
        await player.send(typed("h8"), edit, ESCAPE, ESCAPE)
        assert "not saved" in player.words


async def test_a_network_game_gets_no_help(start, history):
    add(history, GAMES)
    async with start(Menu.EXPLORER, in_network_game=True) as player:
        await player.send("%", CTRL_G, CTRL_L, "\r")
        assert "network game" in player.words
        assert player.app.screen.view.exploration is None


async def test_tab_shows_the_moves_that_do_not_fit(start, history):
    add(
        history,
        "\n".join(f"{column}{row}h8g7" for column in "abc" for row in range(4, 8)) + "\na4h8h9",
    )
    async with start(Menu.EXPLORER) as player:
        await player.shown("1 of 2. Tab shows more.")
        await player.send("\t")
        assert "c7         1" in player.text
