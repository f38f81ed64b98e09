import pytest

from gomoku_tui import Point
from gomoku_tui.core.point import all_points


@pytest.mark.parametrize(
    "text",
    [
        *["j8", "J8", " j 8 ", "8j", "8,10", "8 10", "(8,10)", "( 8 , 10 )", "(8,10", "8.10"],
        *["Ｊ８", "８，１０", "（８，１０）", "８　１０", "8、10", "08,010"],
    ],
)
def test_the_ways_to_write_j8(text):
    assert Point.parse(text) == Point(9, 7)


@pytest.mark.parametrize("text", ["", "h", "8", "hh8", "h8h9", "8,8,8", "é8", "h٨", "9" * 5000])
def test_other_text_is_no_point(text):
    with pytest.raises(ValueError, match="not a point"):
        Point.parse(text)


def test_every_point_reads_back():
    assert all(Point.parse(str(point)) == point for point in all_points(26))


def test_a_full_width_minus_is_a_minus():
    assert Point.parse("－１，−1") == Point.parse("-1,-1") == Point(-2, -2)
