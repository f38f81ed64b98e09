import pytest

from gomoku_tui import Position
from gomoku_tui.i18n.study import mistake_text
from gomoku_tui.study.reviewer import Reviewer
from tests.study.wins import LONG_WIN, assert_defences_are_forced, assert_ends_in_five


def black_to_move(black, white):
    return Position.from_stones(black.split(), white.split(), to_move="black")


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
async def test_a_mistake_is_explained_and_its_wins_are_real(pool, before, move, text):
    after = before.play(move)
    review = await Reviewer([before, after], pool).run(lambda: None)
    [mistake] = review.mistakes
    assert mistake_text(mistake, review, before.to_move) == text
    assert mistake.better[0] != move
    for start, win in ((before, mistake.missed), (after, mistake.allowed)):
        if win:
            assert_ends_in_five(start, win)
            assert_defences_are_forced(start, win)


async def test_a_win_well_played_has_no_mistake(pool):
    positions = [LONG_WIN.position()]
    for move in LONG_WIN.win.line:
        positions.append(positions[-1].play(move))
    review = await Reviewer(positions, pool).run(lambda: None)
    assert review.mistakes == []
    black_chance = 1.0 if LONG_WIN.to_move == "black" else 0.0
    assert set(review.chances) == {black_chance}
