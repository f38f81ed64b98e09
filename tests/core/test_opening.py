import pytest

from gomoku_tui import Colour, Refusal, Rule
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import all_points
from gomoku_tui.core.setup import SetupError
from tests.helpers import new_match, play, undo


@pytest.mark.parametrize(("size", "centre"), [(15, "h8"), (8, "d4 d5 e4 e5")])
def test_pro_starts_at_the_centre(size, centre):
    match = new_match(opening=Opening.PRO, size=size)
    allowed = sorted(set(all_points(size)) - match.round.barred_points)
    assert " ".join(map(str, allowed)) == centre
    with pytest.raises(Refusal, match="not the centre"):
        play(match, "a1")


@pytest.mark.parametrize(
    ("opening", "inside", "outside"), [(Opening.PRO, "j10", "k8"), (Opening.LONG_PRO, "k11", "h4")]
)
def test_blacks_second_stone_leaves_the_square(opening, inside, outside):
    match = play(new_match(opening=opening), "h8 h9")
    with pytest.raises(Refusal, match="too close"):
        play(match, inside)
    assert len(play(match, f"{outside} i8 {inside}").round.position.moves) == 5


@pytest.mark.parametrize(("opening", "size"), [(Opening.PRO, 6), (Opening.LONG_PRO, 8)])
def test_a_board_too_small_is_refused(opening, size):
    with pytest.raises(SetupError, match="too small"):
        new_match(opening=opening, size=size)
    assert new_match(opening=opening, size=size + 1)


@pytest.mark.parametrize(
    ("words", "actors", "black"),
    [
        ("h8 h9 i8 black", [0, 0, 0, 1], 1),
        ("h8 h9 i8 white", [0, 0, 0, 1], 0),
        ("h8 h9 i8 place-two a1 a2 black", [0, 0, 0, 1, 1, 1, 0], 0),
        ("h8 h9 i8 place-two a1 a2 white", [0, 0, 0, 1, 1, 1, 0], 1),
    ],
)
def test_swap2(words, actors, black):
    round = play(new_match(opening=Opening.SWAP2), words).round
    assert [step.seat for step in round.steps] == actors
    assert round.seat_of(Colour.BLACK) == black
    assert (round.to_act, round.position.to_move) == (1 - black, Colour.WHITE)


@pytest.mark.parametrize("word", ["place-two", "a1", "pass"])
def test_swap_takes_only_a_colour_after_three_stones(word):
    with pytest.raises(Refusal):
        play(new_match(opening=Opening.SWAP, rule=Rule.RENJU), f"h8 h9 i8 {word}")


def test_scores_and_clocks_follow_the_player():
    match = new_match(opening=Opening.SWAP, time=TimeControl(bank=60_000))
    match = play(play(match, "h8 h9 i8", each=10_000), "black i9 j8 j9 k8 k9 l8")
    assert (match.scores, match.round.clocks.banks) == ((0, 10), (40_000, 60_000))


def test_undo_crosses_a_colour_choice_only_at_one_keyboard():
    assert undo(play(new_match(opening=Opening.SWAP), "h8 h9 i8 black")).round.choices_due
    with pytest.raises(Refusal, match="settled"):
        undo(play(new_match(opening=Opening.SWAP, networked=True), "h8 h9 i8 black"))
