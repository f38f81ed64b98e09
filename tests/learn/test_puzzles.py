from gomoku_tui.learn.puzzles import PuzzleSelector, collection, store_missed_wins
from gomoku_tui.study.reviewer import Reviewer
from gomoku_tui.study.tactics import best_line
from tests.study.wins import LONG_WIN, assert_defences_are_forced, assert_ends_in_five


def test_every_puzzle_plays_out_to_its_five():
    assert len({puzzle.key for puzzle in collection()}) >= 300
    for puzzle in collection():
        assert_ends_in_five(puzzle.position(), puzzle.win)


def test_the_defences_to_fours_are_forced():
    for puzzle in collection()[::10]:
        assert_defences_are_forced(puzzle.position(), puzzle.win)


async def test_the_engine_proves_the_puzzles_again(pool):
    async with pool.engine() as engine:
        for puzzle in collection()[::7]:
            line = await best_line(engine, puzzle.position(), 3_000_000)
            assert line.plies > 0


async def test_a_missed_win_becomes_the_next_puzzle(pool, history):
    start = LONG_WIN.position()
    positions = [start, start.play("a1")]
    review = await Reviewer(positions, pool).run(lambda: None)
    store_missed_wins(review, positions, {start.to_move: "Ann"}, history.studies)
    selector = PuzzleSelector(history.studies)
    await selector.load()
    assert selector.next().missed_by == "Ann"
    assert selector.next().missed_by == ""


async def test_difficulty_follows_the_results_and_is_kept(history):
    selector = PuzzleSelector(history.studies)
    ratings = []
    for solved in [True] * 10 + [False] * 10:
        puzzle = selector.next()
        ratings.append(puzzle.rating)
        selector.record(puzzle, solved=solved)
    assert ratings[10] > ratings[0]
    assert ratings[-1] < ratings[10]

    reloaded = PuzzleSelector(history.studies)
    await reloaded.load()
    assert reloaded.progress == selector.progress
    reloaded.record(puzzle, solved=True)  # A second attempt does not count.
    assert reloaded.progress.rating == selector.progress.rating
