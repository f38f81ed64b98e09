from functools import reduce

import pytest

from gomoku_tui import Position
from gomoku_tui.core.point import all_points
from gomoku_tui.core.position import line_reader
from gomoku_tui.i18n.study import mistake_text
from gomoku_tui.learn.attempt import Attempt, AttemptStatus
from gomoku_tui.learn.puzzles import Puzzle, PuzzleSelector, collection, store_missed_wins
from gomoku_tui.study.reviewer import Reviewer
from gomoku_tui.study.tactics import Motif, Win, best_line

FOURS = (Motif.OPEN_FOUR, Motif.DOUBLE_FOUR, Motif.FOURS)


def fives(position, colour):
    side, empty = (
        line_reader(position, colour),
        set(all_points(position.size)) - set(position.stones),
    )
    return [point for point in empty if side.winning_line(point)]


def check(start, win):
    """By the core's rules alone. In a win by fours, every defence must be the only one."""
    end = reduce(Position.play, win.line, start)
    assert (end.outcome.winner, len(win.line) <= 2 * win.moves - 1) == (start.to_move, True)
    position = start
    for attack, defence in (
        zip(win.line[::2], win.line[1::2], strict=False) if win.motif in FOURS else ()
    ):
        position = position.play(attack)
        assert defence in map(str, fives(position, start.to_move))
        assert not fives(position, start.to_move.other)
        position = position.play(defence)


def positions(start, moves):
    return [reduce(Position.play, moves[:count], start) for count in range(len(moves) + 1)]


LONG = next(each for each in collection() if (each.win.motif, each.win.moves) == (Motif.FOURS, 7))


@pytest.mark.parametrize(
    ("black", "white", "move", "text"),
    [
        ("h8 i9 k7", "c3 d3 e3", "m12", "left an open three unanswered"),
        ("b3 h8 k9", "c3 d3 e3 f3", "m12", "left a four unanswered"),
        ("a2 d3 d4", "b2 c2 d2 e4 e5", "o15", "allowed a four-three"),
        ("h8 i8 j8", "c3 d3 e3", "m2", "missed an open four"),
        (LONG.black, LONG.white, "a1", "missed a win by continuous fours in 7"),
    ],
)
async def test_a_mistake_is_explained_and_its_wins_are_real(pool, black, white, move, text):
    colour = LONG.to_move if black == LONG.black else "black"
    before, after = positions(
        Position.from_stones(black.split(), white.split(), to_move=colour), [move]
    )
    review = await Reviewer([before, after], pool).run(lambda: None)
    [mistake] = review.mistakes
    assert mistake_text(mistake, review, before.to_move) == text
    assert mistake.better[0] != move
    for start, win in ((before, mistake.missed), (after, mistake.allowed)):
        if win:
            check(start, win)


async def test_a_win_well_played_has_no_mistake_and_a_missed_one_becomes_a_puzzle(pool, history):
    played = positions(LONG.position(), LONG.win.line)
    review = await Reviewer(played, pool).run(lambda: None)
    assert (review.mistakes, set(review.chances)) == ([], {float(LONG.to_move == "black")})
    played = positions(LONG.position(), ["a1"])
    review = await Reviewer(played, pool).run(lambda: None)
    store_missed_wins(review, played, {LONG.to_move: "Ann"}, history.studies)
    (course := PuzzleSelector(history.studies)).load()
    assert (course.next().missed_by, course.next().missed_by) == ("Ann", "")


def test_every_puzzle_plays_out_to_its_five():
    assert len({puzzle.key for puzzle in collection()}) >= 300
    for number, puzzle in enumerate(collection()):
        win = puzzle.win
        check(
            puzzle.position(), win if number % 10 == 0 else Win(Motif.THREATS, win.moves, win.line)
        )


async def test_the_engine_proves_the_puzzles_again(pool):
    async with pool.engine() as engine:
        for puzzle in collection()[::7]:
            assert (await best_line(engine, puzzle.position(), 3_000_000)).plies > 0


@pytest.mark.parametrize(
    ("move", "status"),
    [("k8", AttemptStatus.WINNING), ("a15", AttemptStatus.REFUTED), ("f3", AttemptStatus.UNPROVEN)],
)
async def test_any_move_that_still_wins_is_accepted(pool, monkeypatch, move, status):
    monkeypatch.setattr("gomoku_tui.learn.attempt._NODES", 20_000)
    win = Win(Motif.OPEN_FOUR, 2, ("g8", "f8", "k8"))
    attempt = Attempt(Puzzle("h8 i8 j8", "c3 d3 e3 h9 i7", "black", win), pool)
    attempt.play(Position.empty().play(move).moves[0])
    await attempt.answer()
    assert attempt.status is status


def test_difficulty_follows_the_results_and_is_kept(history):
    course, ratings = PuzzleSelector(history.studies), []
    for solved in [True] * 10 + [False] * 10:
        ratings.append((puzzle := course.next()).rating)
        course.record(puzzle, solved=solved)
    assert ratings[0] < ratings[10] > ratings[-1]
    (again := PuzzleSelector(history.studies)).load()
    assert again.progress == course.progress
    again.record(puzzle, solved=True)
    assert again.progress.rating == course.progress.rating
