from gomoku_tui.core.setup import Computer
from gomoku_tui.learn.lesson import course
from gomoku_tui.learn.selector import PuzzleSelector
from gomoku_tui.learn.themes import Theme
from gomoku_tui.storage.learning import Progress
from gomoku_tui.ui.routes import Menu
from tests.helpers import BLACK_WINS, new_match, play
from tests.learn.test_selector import attempt_next
from tests.ui.player import ESCAPE


def fill_history(history):
    selector = PuzzleSelector(Progress(), history.learning, history.unix_time)
    attempt_next(selector, [True, True, False, True, True], Theme.FOUR_THREE)
    attempt_next(selector, [False, True, False, False], Theme.DEFENCE)
    history.learning.save_lesson(course()[0].key)
    history.learning.save_run(11)
    match = new_match(computers=(None, Computer(2)))
    history.new_journal().save(play(match, f"{BLACK_WINS} next h8 a1 i8 a3 j8 a5 k8 a7 l8"))


async def test_one_screen_shows_it_all_and_leads_to_what_is_weak(start, history):
    fill_history(history)
    async with start(Menu.PROGRESS) as player:
        await player.shown("Blocking a three 1")
        parts = ["Solved 5 of 9", "run 11", "Four-three strong 4/5", "Defence weak 1/4"]
        parts += ["Rating over time", f"1 of {len(course())} done", "Level 2 1 won, 1 lost"]
        assert [part for part in parts if part not in player.words] == []
        await player.send("z")
        assert "only one move holds" in player.words
        await player.send(ESCAPE, "", ">")
        assert "to block" in player.text


async def test_the_theme_to_practise_is_the_one_marked_weak(start, history):
    fill_history(history)
    selector = PuzzleSelector(history.learning.progress(), history.learning, history.unix_time)
    attempt_next(selector, [False], Theme.DOUBLE_THREE)
    async with start(Menu.PROGRESS) as player:
        await player.shown("Defence weak 1/4")
        await player.send("z")
        assert "only one move holds" in player.words


async def test_a_new_player_is_told_what_will_be_there(start):
    async with start(Menu.PROGRESS) as player:
        await player.shown("None found in your latest matches.")
        assert "No rounds against the computer" in player.words
