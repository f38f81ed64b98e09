import pytest

from gomoku_tui.formats import sgf_writer
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.reading import read_games
from tests.formats.samples import SGF, error_of, moves_text, read_all, read_one


def test_everything_is_kept():
    game = read_one(SGF)
    assert game.root.comment == "誠 評"
    variation = game.root.children[0].children[1]
    assert variation.comment == "why not \\"
    edits = {str(point): colour for point, colour in variation.children[0].edits.items()}
    assert edits == {"a15": "black", "a14": "black", "h8": None}

    text = sgf_writer.write(game)
    for part in ("RU[Soosyrv-8]", "RE[W+R]", "LB[aa:x]", "PL[W]"):
        assert part in text
    assert sgf_writer.write(read_one(text)) == text


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"(;B[hh]W[ig]5A[aa][bb]B[gj];) junk", "h8 i9 g6"),
        (b"(;SZ[19];B[tt];B[aa])", "pass pass a19"),
        (b"(;SZ[20];B[tt])", "t1"),
        ("(;B[hh]C[café];W[ig])".encode("latin-1"), "h8 i9"),
        ("(;CA[Shift_JIS];B[hh]C[表];W[ig])".encode("shift_jis"), "h8 i9"),
    ],
)
def test_unusual_forms_that_real_files_have(data, expected):
    assert moves_text(read_one(data)) == expected


def test_each_game_of_a_file_has_its_own_encoding():
    in_gbk = "(;GM[4]CA[gb2312]PB[誠];B[hh])".encode("gbk")
    in_utf8 = "(;GM[4]PB[张];B[aa])".encode()
    games = read_all(in_gbk + in_utf8)
    assert [(game.black, moves_text(game)) for game in games] == [("誠", "h8"), ("张", "a15")]


@pytest.mark.parametrize(
    ("text", "rule"),
    [("(;GN[Carol])", None), ("(;RU[RIF])", "renju"), ("(;RU[Free-style])", "freestyle")],
)
def test_a_rule_is_a_whole_word(text, rule):
    assert read_one(text).rule == rule


@pytest.mark.parametrize(
    ("data", "kind", "text", "line"),
    [
        ("(;B[hh]\n;W[pa])", FormatErrorKind.OFF_THE_BOARD, "pa", 2),
        ("\n(;B[hh]\n\n;W[hh])", FormatErrorKind.OCCUPIED, "h8", 4),
        ("(;B[h8])", FormatErrorKind.BAD_MOVE, "h8", 1),
        ("(;SZ[15:9])", FormatErrorKind.BAD_SIZE, "15:9", 1),
        ("(;B[hh];W[ig]", FormatErrorKind.CUT_SHORT, "", 1),
        ("(;B[hh];Wig])", FormatErrorKind.UNEXPECTED, "Wig])", 1),
        ("(;" * 20_000, FormatErrorKind.TOO_DEEP, "", 1),
        ("(;B[hh]);W[aa])", FormatErrorKind.UNEXPECTED, "W[aa]", 1),
        ("(;B[hh][ii])", FormatErrorKind.UNEXPECTED, "[ii]", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_is_named_with_its_line(data, kind, text, line):
    assert error_of(data) == (kind, text, line)


def test_the_games_around_a_bad_one_are_still_read():
    data = b"(;GM[4];B[aa])(;GM[4];B[bb]\n(;GM[4];B[zz])(;GM[4];B[cc])"
    first, cut_short, off_the_board, last = read_games(data)
    assert moves_text(first()) == "a15"
    assert moves_text(last()) == "c13"
    for lazy_game in (cut_short, off_the_board):
        with pytest.raises(FormatError):
            lazy_game()
