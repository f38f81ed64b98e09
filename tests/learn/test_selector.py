import pytest

from gomoku_tui.learn.own_games import store_missed_wins
from gomoku_tui.learn.progress import strongest_and_weakest, theme_results
from gomoku_tui.learn.selector import PuzzleSelector
from gomoku_tui.learn.themes import Theme
from gomoku_tui.study.reviewer import Reviewer
from tests.study.test_review import main_line


@pytest.fixture
def new_selector(history):
    return lambda: PuzzleSelector(history.learning.progress(), history.learning, history.unix_time)


def attempt_next(selector, results, theme=None):
    puzzles = []
    for solved in results:
        puzzles.append(selector.next(theme))
        selector.record(puzzles[-1], solved=solved)
    return puzzles


@pytest.mark.parametrize("solved", [True, False])
def test_a_new_players_first_five_are_short_and_clear(new_selector, solved):
    puzzles = [attempt_next(new_selector(), [solved])[0] for _ in range(5)]
    assert len(set(puzzles)) == 5
    assert all(puzzle.win.moves <= 2 and puzzle.stone_count <= 20 for puzzle in puzzles)


def test_skipping_does_not_lead_a_new_player_to_hard_ones(new_selector):
    selector = new_selector()
    assert all(selector.next().win.moves <= 2 for _ in range(5))


def test_difficulty_follows_the_results_and_is_kept(new_selector):
    selector = new_selector()
    ratings = [puzzle.rating for puzzle in attempt_next(selector, [True] * 16 + [False] * 6)]
    assert ratings[5] < ratings[16] > ratings[-1]
    assert new_selector().progress == selector.progress


def test_a_missed_puzzle_comes_back_later_and_is_not_rated_again(new_selector):
    [missed] = attempt_next(new_selector(), [False])
    selector = new_selector()
    assert missed not in attempt_next(selector, [True] * 6)
    rating = selector.progress.rating
    assert attempt_next(selector, [True]) == [missed]
    assert selector.progress.rating == rating
    assert missed not in attempt_next(selector, [True] * 20)


@pytest.mark.parametrize("theme", Theme)
def test_a_theme_gives_only_its_puzzles(new_selector, theme):
    assert {puzzle.theme for puzzle in attempt_next(new_selector(), [True] * 3, theme)} == {theme}


def test_themes_are_compared_by_first_tries(new_selector):
    selector = new_selector()
    attempt_next(selector, [True] * 3, Theme.FOURS)
    for puzzle in attempt_next(selector, [False] * 3, Theme.DEFENCE):
        selector.record(puzzle, solved=True)
    results = theme_results(selector.progress)
    assert results == {Theme.FOURS: (3, 3), Theme.DEFENCE: (0, 3)}
    assert strongest_and_weakest(results) == (Theme.FOURS, Theme.DEFENCE)


@pytest.mark.parametrize(("colour", "names"), [("black", ["Ann"]), ("white", [])])
async def test_only_the_players_own_missed_wins_become_puzzles(
    history, new_selector, colour, names
):
    game = main_line("h8h6i9j9g9g5i7f8h9")
    await (reviewer := Reviewer(game, pool=None)).find_blunders()
    store_missed_wins(game, reviewer.review, {colour: "Ann"}, history.learning)
    puzzles = attempt_next(new_selector(), [True] * 7)
    assert [puzzle.missed_by for puzzle in puzzles if puzzle.missed_by] == names
