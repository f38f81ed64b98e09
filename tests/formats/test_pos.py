import pytest

from gomoku_tui.formats.errors import FormatErrorKind
from gomoku_tui.formats.writing import Format, write_games
from tests.formats.samples import error_of, moves_text, read_all, read_one


@pytest.mark.parametrize(("data", "expected"), [("1 h8 i9\n2 a1", "h8 i9 a1"), ("h8p16", "h8 p16")])
def test_unusual_forms_that_real_files_have(data, expected):
    assert moves_text(read_one(data)) == expected


@pytest.mark.parametrize(
    ("data", "kind", "text", "line"),
    [
        ("h8\ni9 j", FormatErrorKind.BAD_MOVE, "j", 2),
        ("h8 9 j10", FormatErrorKind.BAD_MOVE, "9", 1),
        ("h8 z9", FormatErrorKind.OFF_THE_BOARD, "z9", 1),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_is_named_with_its_line(data, kind, text, line):
    assert error_of(data) == (kind, text, line)


def test_written_games_with_no_point_in_common_stay_apart():
    games = read_all("(;B[hh])(;B[aa])")
    text = b"".join(write_games(games, Format.POS, set()))
    assert [moves_text(game) for game in read_all(text)] == ["h8", "a15"]
