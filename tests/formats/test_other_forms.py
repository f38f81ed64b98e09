"""The forms that players have. The samples are made up after real files."""

import gzip
import json
import zipfile
from io import BytesIO
from pathlib import Path
from random import Random

import pytest

from gomoku_tui.formats import errors, sgf_writer
from gomoku_tui.formats.encodings import Encodings
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.reading import ReadOptions, read_games
from gomoku_tui.formats.text import encoding_named
from gomoku_tui.formats.trees import walk
from gomoku_tui.formats.writing import as_json
from tests.formats.samples import LIB, LIB_HEADER, SGF, error_of, moves_text, read_all, read_one
from tests.formats.test_reading import damage

INPUTS = Path(__file__).parents[1] / "data" / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text("utf-8"))


def games_in(name, data=None):
    named = Path(name).stem.removeprefix("encoding-") if name.startswith("encoding-") else ""
    options = ReadOptions(encodings=Encodings(named and encoding_named(named)))
    data = (INPUTS / name).read_bytes() if data is None else data
    return [lazy_game() for lazy_game in read_games(data, name, options)]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_reads_as_expected_and_survives_sgf(name):
    for game, expected in zip(games_in(name), EXPECTED[name], strict=True):
        assert {key: as_json(game)[key] for key in expected} == expected
        assert as_json(read_one(sgf_writer.write(game))) == as_json(game)


@pytest.mark.parametrize("name", EXPECTED)
def test_damage_raises_nothing_but_the_format_error(name):
    random = Random(1)
    refused = 0
    for _case in range(100):
        try:
            list(
                map(sgf_writer.write, games_in(name, damage((INPUTS / name).read_bytes(), random)))
            )
        except FormatError:
            refused += 1
    assert refused


def test_rif_keeps_the_details_and_the_opening():
    fields = as_json(games_in("tournament.rif")[0])
    assert (fields["event"], fields["round"], fields["date"]) == ("Spring Open", "1", "2019-04-05")
    assert fields["choices"] == ["black", "declare:3", "black", "propose:i9,i8,g8"]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("h8_i9_j10", [("h8 i9 j10", None)]),
        ("1. h8 i9 2.\nj10\n½-½", [("h8 i9 j10", "draw")]),
        ("h8 i9 0-1\n\nh8\ng7 1-0\n", [("h8 i9", "white"), ("h8 g7", "black")]),
        ("playok.com/p/?g=gm%2Bh8_i9#2\ngomocalc.com/#/a1", [("h8 i9", None), ("a1", None)]),
        ("15\n15\n0\n", [("", None)]),
        ("1989,A, B=[Ann,Bob,=,,,,]\n1990,C=[Ann,Bob,-,88,,,]", [("", "draw"), ("h8", "white")]),
        ("{[C5][a][b][后手胜][][];B(J,10)MARK[1];\nW(L,10)}", [("j10 l10", "white")]),
        (
            '[Black "a"]\n[Result "1-0"]\n1. h8 -- 2. h9 -- 3. j10 black\n'
            "4. i9 g7 5. -- g9 6. g7 -- 7. a1",
            [("h8 h9 j10 i9 g7 a1", "white")],
        ),
    ],
)
def test_other_files_of_those_kinds(text, games):
    assert [(moves_text(game), game.result) for game in read_all(text)] == games


@pytest.mark.parametrize(
    "content",
    [
        '[Event "?"]\n[White "a"]\n[Black "b"]\n\n1. e4 e5 2. d4 d5 1-0',
        '[Black "a"]\n[White "b"]\n[Result "33-31"]\n\n1. f5 d6',
        "(;GM[2]SZ[8];B[dc])",
        "(;GM[1]SZ[19]RU[Japanese];B[pd])",
        "int main() { for (;;) {} }",
        "<?xml version='1.0'?><svg><game/></svg>",
        "A4 paper is what this letter is printed on.",
        "https://example.org/?mvs=7777",
        "1\n2\n3\n4\n",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\x78\x9c\x63\x00\x00\x00\x01\x00\x01",
        b"\x03abc",
    ],
    ids=lambda content: ascii(content[:12]),
)
def test_a_file_of_another_kind_is_refused(content):
    with pytest.raises(FormatError) as raised:
        read_all(content, "file.dat")
    assert raised.value.kind in (FormatErrorKind.UNKNOWN_FORMAT, FormatErrorKind.NOT_TEXT)


def zipped(files):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_zip_gives_its_games_and_names_a_bad_one():
    files = {"a/1.sgf": SGF, "readme.txt": "Results", "a/._1.sgf": "h8", "b.txt": "h8 h8"}
    good, bad = read_games(zipped(files))
    assert good().black == "张三"
    with pytest.raises(FormatError) as raised:
        bad()
    assert raised.value.member == "b.txt"


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a": data})])
def test_the_limit_holds_after_unpacking(monkeypatch, pack):
    monkeypatch.setattr(errors, "MAX_BYTES", 1000)
    assert error_of(pack(b"h8" + b" " * 1000))[0] is FormatErrorKind.TOO_LARGE
    assert error_of(pack(SGF.encode())[:-9])[0] is FormatErrorKind.BAD_ARCHIVE


def test_a_zip_inside_an_archive_is_named():
    inner = zipped({"1.sgf": SGF})
    good, bad = read_games(zipped({"2.sgf": SGF, "a/inner.zip": inner, "results.xlsx": inner}))
    assert good().black == "张三"
    with pytest.raises(FormatError) as raised:
        bad()
    assert (raised.value.kind, raised.value.member) == (
        FormatErrorKind.OTHER_ARCHIVE,
        "a/inner.zip",
    )
    assert error_of(gzip.compress(inner)) == (FormatErrorKind.OTHER_ARCHIVE, "ZIP", 0)


def test_a_rar_is_named():
    assert error_of(b"Rar!\x1a\x07\x01\0") == (FormatErrorKind.OTHER_ARCHIVE, "RAR", 0)


@pytest.mark.parametrize("start", ["", "Piskvorky 20x20, 0:0, 0\n", "(;"])
def test_too_many_moves_are_refused_before_they_are_looked_at(start):
    move = {"": "h8\n", "(;": ";B[aa]"}.get(start, "1,1,0\n")
    assert error_of(start + move * 20_000)[0] is FormatErrorKind.TOO_LARGE


@pytest.mark.parametrize("comment", ["★☆→△ ①②", "å¼ ä¸‰", "😀", "Иван"])
def test_utf8_is_never_taken_for_another_encoding(comment):
    game = read_one(f"(;C[{comment}])")
    assert (game.root.comment, game.guessed_encoding) == (comment, "")


def test_a_guess_is_told_and_a_declared_encoding_is_none():
    assert games_in("latin1-undeclared.sgf")[0].guessed_encoding == "cp1252"
    assert games_in("gbk-that-passes-for-utf8.sgf")[0].guessed_encoding == ""


def test_a_librarys_texts_share_one_encoding_and_an_old_comment_is_read():
    data = LIB_HEADER + b"\x78\x48" + "黑棋必胜".encode("gbk") + b"\0\0"
    assert read_one(data).root.children[0].comment == "黑棋必胜"
    assert games_in("old-comment.lib")[0].root.children[0].comment == "Hi"


def test_going_through_a_whole_library_keeps_none_of_it():
    root = read_one(LIB + b"\x77\0\x76\x40").root
    assert [str(node.move) for node, _indexes in walk(root)][-2:] == ["g8", "f8"]
    unvisited = root.children[1]
    assert unvisited.peek() is not unvisited
    assert len(unvisited.children) == 1
    assert unvisited.peek() is unvisited
