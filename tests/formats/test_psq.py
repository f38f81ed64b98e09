import pytest

from gomoku_tui.formats.errors import FormatErrorKind
from tests.formats.samples import PSQ, error_of, moves_text, read_one

MANY_SEPARATORS = "8,8" + ", " * 18 + "x"


def test_fields_may_be_quoted_or_separated_by_tabs():
    game = read_one('Piskvorky 15x15\n8\t8\t0\n"1","1","0"')
    assert moves_text(game) == "h8 a15"


def test_the_result_comes_from_the_board_and_not_from_the_verdict():
    four_each = "".join(f"{x},1,0\n{x},9,0\n" for x in range(1, 5))
    game = read_one(f"Piskvorky 15x15, 0:0, 0\n{four_each}5,1,0\n-1\n2,Renju")
    assert game.result == "black"


@pytest.mark.parametrize("verdict", ["1;Renju", "1\tRenju", "1,Renju,", "1,连珠", "1,Renju (A)"])
def test_the_verdict_may_be_written_in_other_ways(verdict):
    assert read_one(PSQ.replace("1,Fastgame", verdict)).rule == "renju"


@pytest.mark.parametrize("remark", ["Saved by Ann", "2, see the notes"])
@pytest.mark.parametrize("names", ["", "Ann\nBob\n"])
def test_a_remark_below_the_verdict_changes_nothing(names, remark):
    text = f"Piskvorky 15x15, 0:0, 1\n8,8,0\n{names}-1\n0,Renju\n"
    game = read_one(text + remark)
    assert (game.rule, game.result, game.black) == ("renju", "draw", read_one(text).black)


@pytest.mark.parametrize("row", [",,", ";;", '"","",""', ", ,\t,"])
def test_a_spreadsheets_empty_rows_are_blank_lines(row):
    game = read_one(PSQ.replace("3,4,0\n", f"3,4,0\n{row}\n") + f"{row}\n" * 10)
    assert (moves_text(game), game.black, game.rule) == ("a20 t1 c17", "张三.zip", "freestyle")


def test_without_a_five_the_result_comes_from_the_file_name():
    assert read_one(PSQ, "0_3_4_2.psq").result == "white"


@pytest.mark.parametrize(
    ("data", "kind", "text", "line"),
    [
        (PSQ.replace("20,20,5", "20,2O,5"), FormatErrorKind.BAD_MOVE, "20,2O,5", 3),
        (PSQ.replace("20,20,5", "oops"), FormatErrorKind.BAD_MOVE, "oops", 3),
        (PSQ.replace("3,4,0", "3,,0"), FormatErrorKind.BAD_MOVE, "3,,0", 4),
        (PSQ.replace("3,4,0", "l0,7"), FormatErrorKind.BAD_MOVE, "l0,7", 4),
        (PSQ.replace("3,4,0", MANY_SEPARATORS), FormatErrorKind.BAD_MOVE, MANY_SEPARATORS, 4),
        (PSQ.replace("1,Fastgame", "1,?"), FormatErrorKind.BAD_MOVE, "1,?", 8),
        (PSQ.replace("1,1,0", "0,1,0"), FormatErrorKind.OFF_THE_BOARD, "(20,0)", 2),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_is_named_with_its_line(data, kind, text, line):
    assert error_of(data) == (kind, text, line)
