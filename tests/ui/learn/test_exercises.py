import pytest

from gomoku_tui import Point
from gomoku_tui.learn.lesson import course, read_lesson
from gomoku_tui.ui.routes import Menu, OneLesson
from tests.learn.test_lessons import LESSON
from tests.ui.player import DOWN, ESCAPE, typed


def own_moves(player):
    return " ".join(map(str, player.app.screen.open_card.card.exercise.answer[::2]))


def spots(player):
    return {str(point): spot for point, spot in player.app.screen.board.scene.spots.items()}


async def test_a_new_player_is_led_to_the_first_lesson_and_on_to_the_next(start, history):
    async with start(None) as player:
        await player.click("New here?")
        await player.send("\t")  # The first task comes again at the end.
        for _task in course()[0].tasks:
            assert not history.learning.lessons_done()
            await player.send(typed(own_moves(player)))
            await player.click("Next")
        await player.click("Next lesson")
        assert course()[1].title["en"] in player.text
        await player.send(ESCAPE)
        assert "New here?" not in player.text
        await player.send("l")
        assert f"1 of {len(course())} done" in player.text
        await player.send("\r")
        assert course()[1].title["en"] in player.text


async def test_a_wrong_try_is_answered_on_the_board_with_its_reason(start):
    async with start(OneLesson(read_lesson(LESSON.encode()))) as player:
        await player.send(typed("k8"))
        await player.shown("Not that one.")
        assert "It has a gap." in player.words
        assert (spots(player)["j8"].stone, spots(player)["k8"].ground) == ("white", "foul")
        await player.send("\r" + typed("f8"))  # Not the file's answer, and as good.
        assert "Correct. White plays e8. Go on." in player.words
        await player.send(typed("j8") + "\r")
        assert "Lesson done" in player.text


async def test_a_players_lesson_cannot_style_the_screen(start):
    text = LESSON.replace("Mine", "[red]Mine").replace("Make an", "[b]\\u001b[31m")
    async with start(OneLesson(read_lesson(text.encode()))) as player:
        assert ("[red]Mine" in player.text, "[b]" in player.text) == (True, True)
        assert "\x1b" not in player.text


async def test_a_lessons_title_is_no_markup_in_the_last_dialog(start):
    async with start(OneLesson(read_lesson(LESSON.replace("Mine", "[/]Mine").encode()))) as player:
        await player.send(typed("j8") + typed("f8") + "\r")
        assert ("Lesson done" in player.text, "[/]Mine" in player.text) == (True, True)


async def test_a_hint_gives_the_idea_then_the_area_then_the_point(start):
    async with start(OneLesson(read_lesson(LESSON.encode()))) as player:
        await player.send("!")
        assert "Look for an open four." in player.words
        assert all(spot.ground == "wood" for spot in spots(player).values())
        await player.send("!")
        area = [name for name, spot in spots(player).items() if spot.ground == "three"]
        assert (len(area), "j8" in area) == (25, True)
        await player.send("!")
        assert "Hint: j8, and then k8 f8" in player.words
        assert player.app.screen.board.cursor == Point.parse("j8")


async def test_the_marks_do_not_give_away_a_forbidden_point(start):
    lesson = next(each for each in course() if each.tasks[0].exercise.goal == "forbidden")
    async with start(OneLesson(lesson)) as player:
        assert "×" not in player.text
        await player.send(typed(own_moves(player)))
        assert "Solved." in player.text


async def test_solve_one_puzzle_and_give_up_on_the_next(start, history):
    async with start(Menu.PUZZLES) as player:
        await player.send(typed(own_moves(player)))
        assert all(part in player.text for part in ("Solved.", "(+"))
        await player.send("\r", "?", "s")
        assert f"1. {own_moves(player)}" in player.text
    assert sorted(history.learning.progress().results.values()) == [False, True]


async def test_a_theme_is_chosen_from_a_list(start):
    async with start(Menu.PUZZLES) as player:
        await player.send("/", DOWN * 6 + "\r")
        assert "only one move holds" in player.words
        await player.send(typed(own_moves(player)))
        assert "Solved. It stops" in player.words


@pytest.mark.parametrize("window", [(45, 30), (40, 12)])
async def test_a_small_window_shows_the_task_and_the_feedback(start, history, window):
    async with start(Menu.PUZZLES, window) as player:
        first = player.app.screen.open_card.card
        assert "wins in" in player.text
        await player.send("n7\t")
        assert player.app.screen.open_card.card != first
        assert not history.learning.progress().results
        await player.send(typed("a1"))
        assert "You missed a five." in player.words


async def test_a_narrow_window_shows_only_whole_figures(start):
    async with start(Menu.DAILY_PUZZLE, (45, 30)) as player:
        await player.send("s")
        assert "Your rating" in player.text
        assert "…" not in player.text


async def test_the_daily_puzzle_is_the_same_all_day(start, fake_time):
    positions = []
    for hours in (0, 11, 2):
        fake_time.advance(hours * 3_600_000)
        async with start(Menu.DAILY_PUZZLE) as player:
            positions.append(player.app.screen.open_card.card.exercise.position)
            await player.send(typed(own_moves(player)) + "\r")
            assert "More puzzles" in player.text
    assert positions[0] == positions[1] != positions[2]


async def test_a_run_lasts_three_minutes_from_the_first_move(start, history, fake_time):
    async with start(Menu.PUZZLE_RUN) as player:
        fake_time.advance(60_000)
        await player.send("!s\r")
        assert ("3:00" in player.text, "Hint" in player.text) == (True, False)
        for _puzzle in range(2):
            await player.send(typed(own_moves(player)))
        await player.send(typed("a1") + "\r")
        fake_time.advance(179_000)
        await player.shown("0:01")
        await player.send("?")
        fake_time.advance(1000)
        await player.shown("Time is up. Solved: 2")
        await player.click("Run again")
        assert "Best 2" in player.words
    progress = history.learning.progress()
    assert (progress.best_run, progress.results) == (2, {})


async def test_no_exercise_is_judged_during_a_network_game(start):
    async with start(Menu.PUZZLES, in_network_game=True) as player:
        await player.send(typed(own_moves(player)))
        assert "no help while you are in a network game" in player.text
