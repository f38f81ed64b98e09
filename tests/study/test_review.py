import asyncio
from contextlib import suppress
from itertools import accumulate
from random import Random

import pytest

from gomoku_tui import Position
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import all_points, distance
from gomoku_tui.formats.reading import read_games
from gomoku_tui.i18n.study import mistake_text
from gomoku_tui.study.records import game_of_round, main_line_of
from gomoku_tui.study.review import MainLine, MistakeKind
from gomoku_tui.study.reviewer import Reviewer
from gomoku_tui.study.short_wins import obvious_move
from gomoku_tui.study.summary import Topic, summarise
from tests.helpers import new_match, play
from tests.study.wins import LONG_WIN, assert_fits_its_line, board_of, checker_for

MISSED_FIVES = "h8i8i9g7g9j7h9j9h7h10i7k10j6f10h6h5f9e9i6k5f8l11g8m12"
RULES = ["freestyle", "standard", "renju"]


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr("gomoku_tui.study.reviewer._NODES", 4000)
    monkeypatch.setattr("gomoku_tui.study.reviewer._SECOND_LOOK_NODES", 8000)
    monkeypatch.setattr("gomoku_tui.study.tactics._PLAY_OUT_NODES", 20_000)


def black_to_move(black, white):
    return Position.from_stones(black.split(), white.split(), to_move="black")


def main_line(moves):
    return main_line_of(read_games(moves.encode())[0]())


async def review_of(game, pool):
    return await Reviewer(game, pool).run(lambda: None)


def careless_game(rule, seed, attention=0.4):
    """Each side plays near its own stones, and sees that share of the obvious moves."""
    random = Random(seed)
    positions = [position := Position.empty(rule=rule)]
    for move in ("h8", "i9"):
        positions.append(position := position.play(move))
    while not position.outcome and len(position.moves) < 40:
        own = random.choice(position.moves[len(position.moves) % 2 :: 2])
        near = [p for p in all_points(15) if distance(p, own) <= 1 and position.is_legal(p)]
        obvious = obvious_move(position) if random.random() < attention else None
        if obvious or near:
            positions.append(position := position.play(obvious or random.choice(near)))
    return MainLine(positions)


def assert_claims_fit(game, review):
    for mistake in review.mistakes:
        before, after = game.positions[mistake.number - 1 : mistake.number + 1]
        assert mistake.better[0] != str(after.moves[-1])
        for start, win in ((before, mistake.missed), (after, mistake.allowed)):
            if win:
                assert_fits_its_line(start, win)


def assert_blunders_are_named(game, review):
    checker = checker_for(game.positions[0])
    count = 0
    for number, before in enumerate(game.positions[:-1], 1):
        blunder = checker.plain_blunder(board_of(before), before.to_move, game.move(number))
        if blunder:
            mistake = review.mistake_at(number)
            moves = mistake.missed and mistake.missed.moves
            named = (
                "block" if mistake.kind is MistakeKind.LEFT_FOUR else {1: "five", 2: "four"}[moves]
            )
            assert named == blunder
            count += 1
    return count


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.sample(rule=["renju"])
async def test_every_plain_blunder_is_named_before_the_engine_is_asked(rule):
    count = 0
    for seed in range(12):
        game = careless_game(rule, seed)
        await (reviewer := Reviewer(game, pool=None)).find_blunders()
        count += assert_blunders_are_named(game, reviewer.review)
        assert_claims_fit(game, reviewer.review)
    assert count > 20


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.exhaustive
async def test_every_claim_about_a_careless_game_fits_its_line(pool, quick, rule):
    motifs = set()
    for seed in range(100, 106):
        game = careless_game(rule, seed, attention=0.8)
        review = await review_of(game, pool)
        assert_blunders_are_named(game, review)
        assert_claims_fit(game, review)
        wins = [win for each in review.mistakes for win in (each.missed, each.allowed) if win]
        motifs |= {win.motif for win in wins}
    assert len(motifs) >= 5


@pytest.mark.parametrize(
    ("moves", "numbers", "text"),
    [
        (MISSED_FIVES, [15, 17, 19], "missed a five"),
        ("h8h6i9j9g9g5i7f8h9", [9], "missed an open four"),
    ],
)
async def test_a_blunder_is_named_in_a_position_that_is_won_anyway(
    pool, quick, moves, numbers, text
):
    review = await review_of(main_line(moves), pool)
    texts = {mistake_text(review.mistake_at(number), review, Colour.BLACK) for number in numbers}
    assert texts == {text}


@pytest.mark.parametrize(
    ("before", "move", "text"),
    [
        (black_to_move("h8 i9 k7", "c3 d3 e3"), "m12", "left an open three unanswered"),
        (black_to_move("b3 h8 k9", "c3 d3 e3 f3"), "m12", "left a four unanswered"),
        (black_to_move("a2 d3 d4", "b2 c2 d2 e4 e5"), "o15", "allowed a four-three"),
        (black_to_move("h8 i8 j8", "c3 d3 e3"), "m2", "missed an open four"),
        (LONG_WIN.position(), "a1", "missed a win by continuous fours in 7"),
    ],
)
async def test_a_mistake_is_explained(pool, before, move, text):
    game = MainLine([before, before.play(move)])
    review = await review_of(game, pool)
    [mistake] = review.mistakes
    assert mistake_text(mistake, review, before.to_move) == text
    assert_claims_fit(game, review)


async def test_a_win_on_a_forbidden_point_says_so(pool):
    black, white = ["f8", "g8", "h9", "h10", "c3", "a1"], ["d4", "e5", "f6"]
    before = Position.from_stones(black, white, rule="renju", to_move="white")
    review = await review_of(MainLine([before, before.play("o1")]), pool)
    [mistake] = review.mistakes
    assert mistake_text(mistake, review, Colour.WHITE) == "missed a win on a forbidden point in 2"
    assert_fits_its_line(before, mistake.missed)


async def test_a_win_well_played_has_no_mistake(pool):
    positions = list(accumulate(LONG_WIN.win.line, Position.play, initial=LONG_WIN.position()))
    review = await review_of(MainLine(positions), pool)
    assert review.mistakes == []
    black_chance = 1.0 if LONG_WIN.to_move == "black" else 0.0
    assert set(review.chances) == {black_chance}


@pytest.mark.parametrize(("choice", "mistakes"), [("black", []), ("white", [3])])
async def test_in_a_swap_opening_only_the_choice_is_judged(pool, quick, choice, mistakes):
    match = play(new_match(opening=Opening.SWAP), f"h8 a1 i8 {choice}")
    review = await review_of(main_line_of(game_of_round(match.round)), pool)
    assert [mistake.number for mistake in review.mistakes] == mistakes
    assert all(mistake.kind is MistakeKind.WRONG_COLOUR for mistake in review.mistakes)


async def test_the_summary_names_the_deciding_move_and_what_to_practise(pool, quick):
    game = main_line(MISSED_FIVES)
    summary = summarise(game, await review_of(game, pool), [Colour.BLACK])
    assert (summary.deciding_move, summary.practice) == (23, Topic.FIVE)
    assert 0 < summary.accuracy[Colour.BLACK] < summary.accuracy[Colour.WHITE] < 1


async def test_a_cancelled_review_keeps_what_it_has_and_goes_on_from_there(pool, quick):
    game = main_line(MISSED_FIVES)
    first = Reviewer(game, pool)
    task = asyncio.create_task(first.run(lambda: first.review.unchecked == 12 and task.cancel()))
    with suppress(asyncio.CancelledError):
        await task
    assert not first.review.is_complete
    assert first.review.mistake_at(23)
    assert (first.review.chances[0], first.review.chances[20]) == (None, 1)

    unchecked = []
    second = Reviewer(game, pool, first.review)
    review = await second.run(lambda: unchecked.append(second.review.unchecked))
    assert max(unchecked) <= 12
    assert review.is_complete
    assert None not in review.chances
