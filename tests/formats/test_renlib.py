import pytest

from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from tests.formats.samples import LIB, LIB_MOVES, error_of, moves_text, read_one


@pytest.mark.parametrize("data", [LIB, LIB_MOVES], ids=["with a header", "without"])
def test_a_library_is_read(data):
    assert moves_text(read_one(data)) == "h8 i9"


def test_a_library_has_variations_comments_and_labels():
    text = sgf_writer.write(read_one(LIB))
    assert text.endswith(";B[hh]C[hi]LB[aa:A]\n(;W[ig])\n(;W[aa]))\n")


def test_a_library_that_is_cut_short_is_refused():
    assert error_of(LIB[:-3]) == (FormatErrorKind.CUT_SHORT, "", 0)


def test_a_line_may_have_a_pass():
    assert moves_text(read_one(b"\x03\x70\xf0\x00")) == "h8 pass a15"


def test_a_bad_move_is_named_with_its_byte():
    with pytest.raises(FormatError) as raised:
        read_one(b"\x02\x70\x70")
    error = raised.value
    assert (error.kind, error.line, error.byte) == (FormatErrorKind.OCCUPIED, 0, 3)
