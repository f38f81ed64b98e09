import pytest
from textual.geometry import Size

from gomoku_tui.ui.study.plot import SCALE_WIDTH, Plot


def test_the_graph_in_letters():
    chances = (0.5, 0.75, 1, 0.5, 0.25, 0, 0, None, None, None, None)
    plot = Plot(chances, frozenset([4]), 8, Size(16, 6), letters=True)
    assert plot.draw().plain.splitlines() == [
        "100%┤  X     |  ",
        "    │ XX ?   |  ",
        " 50%┤--------+--",
        "    │    OOO |  ",
        "  0%┤     OO |  ",
        "     0    5  8  ",
    ]


def test_a_high_graph_has_a_finer_scale():
    plot = Plot((0.5, 0.5), frozenset(), None, Size(40, 18), letters=False)
    labels = [line[: SCALE_WIDTH - 1].strip() for line in plot.draw().plain.splitlines()]
    assert labels[:17:4] == ["100%", "75%", "50%", "25%", "0%"]


@pytest.mark.parametrize("letters", [False, True])
@pytest.mark.parametrize("width", [24, 41, 72])
@pytest.mark.parametrize("moves", [1, 9, 19, 36, 67, 225, 2000])
def test_a_mistake_is_always_marked_and_a_click_on_it_goes_there(moves, width, letters):
    for mistake in {1, (moves + 1) // 2, moves}:
        plot = Plot((0.8,) * (moves + 1), frozenset([mistake]), mistake, Size(width, 8), letters)
        lines = plot.draw().plain.splitlines()
        assert {len(line) for line in lines} == {width}
        assert plot.move_at(lines[4].index("?") - SCALE_WIDTH) == mistake
        assert str(mistake) in lines[-1].split()
