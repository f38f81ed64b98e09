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
    assert sorted(history.studies.progress().results.values()) == [False, True]
