from gomoku_tui.learn.puzzles import collection
from gomoku_tui.ui.routes import Menu
from tests.ui.player import typed


async def test_solve_one_puzzle_and_give_up_on_the_next(start, history):
    async with start(Menu.PUZZLES) as player:
        puzzle = player.app.screen._puzzle
        assert puzzle in collection()
        for move in puzzle.win.line[::2]:
            await player.send(typed(move))
        await player.shown("Solved. Press Enter")
        await player.send("\r!")
        await player.shown("Hint: ")
        await player.send("?", "s")
        assert "The solution: " in player.text
        assert f"1. {player.app.screen._puzzle.win.line[0]}" in player.text
    assert sorted(history.studies.progress().results.values()) == [False, True]


async def test_a_phone_shows_the_task_and_the_rating_and_tab_skips(start, history):
    async with start(Menu.PUZZLES, (45, 30)) as player:
        first = player.app.screen._puzzle
        assert all(part in player.text for part in ("wins in", "Your rating", "Tab Next puzzle"))
        assert not player.app.screen.board.geometry.scrolls
        await player.send("n7\t")
        assert player.app.screen._puzzle != first
        assert "Point:" not in player.text
    assert not history.studies.progress().results
