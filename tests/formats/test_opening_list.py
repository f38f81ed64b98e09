import pytest

from gomoku_tui import Position
from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.opening_list import read_openings


@pytest.mark.parametrize("line", ["8,-3, 6,-4", '"8","-3","6","-4"', "8;-3;6;-4;", "1. S13 2. q14"])
def test_piskvorks_openings_are_offsets_from_the_centre(line):
    first, second = read_openings(f"{line}\n\n0,0 # k10\n", Position.empty(size=20))
    assert [str(move) for move in (*first.moves, *second.moves)] == ["s13", "q14", "k10"]


@pytest.mark.parametrize(
    ("line", "at_fault"), [("0,0, 1,(1)", "(1)"), ("0,0, 3", "3"), ("h8 h8", "h8"), ("h8 x", "x")]
)
def test_an_error_names_the_line_and_the_word(line, at_fault):
    with pytest.raises(FormatError) as raised:
        read_openings(f"h8\n{line}", Position.empty())
    assert (raised.value.line, raised.value.text) == (2, at_fault)
