from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from gomoku_tui import Colour, Point, Position
from gomoku_tui.core.point import all_points, distance
from gomoku_tui.core.position_keys import keys_of
from gomoku_tui.core.symmetry import SYMMETRIES, shape_key

boards = st.dictionaries(st.sampled_from(all_points(9)), st.sampled_from(Colour), max_size=12)


def key_of(stones, size):
    empty = Position.empty(size=size)
    return min(keys_of(replace(empty, stones=stones)))


def stones_after(moves):
    position = Position.empty()
    for move in moves.split():
        position = position.play(move)
    return position.stones


def test_a_point_off_the_axes_has_eight_images():
    images = [str(symmetry.apply(Point.parse("b1"), 15)) for symmetry in SYMMETRIES]
    assert images[0] == "b1"
    assert sorted(images) == ["a14", "a2", "b1", "b15", "n1", "n15", "o14", "o2"]


@given(boards, st.sampled_from(SYMMETRIES))
def test_every_orientation_has_the_same_key_and_leads_back(stones, symmetry):
    turned = {symmetry.apply(point, 9): colour for point, colour in stones.items()}
    assert key_of(turned, 9) == key_of(stones, 9)
    assert {symmetry.inverse.apply(point, 9): colour for point, colour in turned.items()} == stones


def test_renju_has_26_openings():
    near = [point for point in all_points(15) if distance(point, Point(7, 7)) <= 2]
    seconds = [point for point in near if distance(point, Point(7, 7)) <= 1]
    openings = [(Point(7, 7), second, third) for second in seconds for third in near]
    keys = {
        key_of(stones_after(" ".join(map(str, points))), 15)
        for points in openings
        if len(set(points)) == 3
    }
    assert len(keys) == 26


def test_a_shape_is_turned_about_its_own_middle():
    def shape(fifth):
        return shape_key(stones_after(f"h8 h9 h7 h6 {fifth}"))

    assert shape("g8") == shape("i7")
    assert shape("g8") != shape("g9")
