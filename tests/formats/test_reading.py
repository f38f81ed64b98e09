import csv
from pathlib import Path
from random import Random

import pytest

from gomoku_tui.formats import errors, sgf_writer
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.reading import read_games
from gomoku_tui.formats.writing import Format, Loss, as_json, write_games

SGF = """(;GM[1]FF[4]CA[UTF-8]PB[张三]PW[B\\]ob]RU[Soosyrv-8]RE[W+R]C[誠 評]
;B[hh]LB[aa:x]
(;W[ig];B[]
;W[ao])
(;W[ii]C[why not \\\\];AB[aa:ab]AE[hh]PL[W]))"""
PSQ = "Piskvorky 20x20, 11:11, 0\n1,1,0\n20,20,5\n3,4,0\n张三.zip\nTwo.zip\n-1\n1,Fastgame\n"
RIF = """<?xml version="1.0" encoding="UTF-8"?>
<database><rules><rule id="1" name="Gomoku Swap2"/></rules>
<players><player id="1" name="三" surname="张"/></players>
<games><game id="1" rule="1" black="1" white="9" bresult="0.5">
<move>h8 i9
a1</move><info>a &amp; b</info></game></games></database>"""
NOTATION = "# 一局\n1. H8, 2.i9\n3) a1 pass"
LIB = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10 + b"\0\0\x78\x08hi\0\0\x69\xc0\x01\x41\0\x01A\0"
READINGS = {
    SGF: (15, "renju", "张三", "B]ob", "white", "h8 i9 pass a1"),
    PSQ: (20, "freestyle", "张三.zip", "Two.zip", None, "a20 t1 c17"),
    RIF: (15, "standard", "三 张", None, "draw", "h8 i9 a1"),
    NOTATION: (15, None, None, None, None, "h8 i9 a1 pass"),
}
SAVED = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: f"\n\n{text}".encode("utf-16-be"),
    "gbk": lambda text: text.encode("gbk"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "spaces": lambda text: f"\n {text}".replace("\n", " \t\n\n  ").encode(),
}


def read(data, *name):
    return [
        entry() for entry in read_games(data if isinstance(data, bytes) else data.encode(), *name)
    ]


def facts(game):
    return game.size, game.rule, game.black, game.white, game.result, moves(game)


def moves(game):
    return " ".join(map(str, game.moves()))


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("text", READINGS, ids=["sgf", "psq", "rif", "pos"])
def test_a_text_reads_the_same_however_it_was_saved(text, saved):
    [game] = read(SAVED[saved](text))
    assert facts(game) == READINGS[text]
    assert game.root.comment == read(text)[0].root.comment


def test_sgf_keeps_everything():
    [game] = read(SGF)
    aside = game.root.children[0].children[1]
    assert (game.root.comment, aside.comment) == ("誠 評", "why not \\")
    assert {str(p): c for p, c in aside.children[0].edits.items()} == {
        "a15": "black",
        "a14": "black",
        "h8": None,
    }
    text = sgf_writer.write(game)
    assert all(part in text for part in ("RU[Soosyrv-8]", "RE[W+R]", "LB[aa:x]", "PL[W]"))
    assert sgf_writer.write(*read(text)) == text


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"(;B[hh]W[ig]5A[aa][bb]B[gj];) junk", "h8 i9 g6"),
        (b"(;SZ[19];B[tt];B[aa])", "pass pass a19"),
        (b"(;SZ[20];B[tt])", "t1"),
        ("(;B[hh]C[café];W[ig])".encode("latin-1"), "h8 i9"),
        ("(;CA[Shift_JIS];B[hh]C[表];W[ig])".encode("shift_jis"), "h8 i9"),
        (LIB, "h8 i9"),
        (LIB[22:], "h8 i9"),
        (b"\x03\x70\xf0\x00", "h8 pass a15"),
        (b'Piskvorky 15x15\n8\t8\t0\n"1","1","0"', "h8 a15"),
        (b"1 h8 i9\n2 a1", "h8 i9 a1"),
        (b"h8p16", "h8 p16"),
    ],
)
def test_odd_but_real_forms(data, expected):
    assert moves(*read(data)) == expected


def test_renlib_has_variations_comments_and_labels():
    assert sgf_writer.write(*read(LIB)).endswith(";B[hh]C[hi]LB[aa:A]\n(;W[ig])\n(;W[aa]))\n")


def test_each_game_of_a_file_has_its_own_character_set():
    games = read("(;GM[4]PB[誠];B[hh])".encode("gbk") + "(;GM[4]PB[张];B[aa])".encode())
    assert [(game.black, moves(game)) for game in games] == [("誠", "h8"), ("张", "a15")]


def test_a_psq_result_comes_from_the_board_or_the_name_and_never_the_digit():
    five = "".join(f"{x},1,0\n{x},9,0\n" for x in range(1, 6)).removesuffix("5,9,0\n")
    assert read(f"Piskvorky 15x15, 0:0, 0\n{five}-1\n2,Renju")[0].result == "black"
    assert read(PSQ, "0_3_4_2.psq")[0].result == "white"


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
        (PSQ.replace("20,20,5", "20,2O,5"), FormatErrorKind.BAD_MOVE, "20,2O,5", 3),
        (PSQ.replace("20,20,5", "oops"), FormatErrorKind.BAD_MOVE, "oops", 3),
        (PSQ.replace("3,4,0", "3,,0"), FormatErrorKind.BAD_MOVE, "3,,0", 4),
        (PSQ.replace("1,1,0", "0,1,0"), FormatErrorKind.OFF_THE_BOARD, "(20,0)", 2),
        (RIF.replace("a1", "p1"), FormatErrorKind.OFF_THE_BOARD, "p1", 4),
        (
            RIF.replace("<database>", '<!DOCTYPE d [<!ENTITY a "b">]><database>'),
            FormatErrorKind.ENTITIES,
            "",
            2,
        ),
        ("h8\ni9 j", FormatErrorKind.BAD_MOVE, "j", 2),
        ("h8 9 j10", FormatErrorKind.BAD_MOVE, "9", 1),
        ("(;B[hh]);W[aa])", FormatErrorKind.UNEXPECTED, "W[aa]", 1),
        ("(;B[hh][ii])", FormatErrorKind.UNEXPECTED, "[ii]", 1),
        (PSQ.replace("3,4,0", "l0,7"), FormatErrorKind.BAD_MOVE, "l0,7", 4),
        (
            PSQ.replace("3,4,0", "8,8" + ", " * 18 + "x"),
            FormatErrorKind.BAD_MOVE,
            "8,8" + ", " * 18 + "x",
            4,
        ),
        ("h8 z9", FormatErrorKind.OFF_THE_BOARD, "z9", 1),
        (LIB[:-3], FormatErrorKind.CUT_SHORT, "", 0),
        ("Dear Ann,", FormatErrorKind.UNKNOWN_FORMAT, "", 0),
        (" \n", FormatErrorKind.EMPTY, "", 0),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_flaw_is_named_with_its_place(data, kind, text, line):
    with pytest.raises(FormatError) as raised:
        read(data)
    assert (raised.value.kind, raised.value.text, raised.value.line) == (kind, text, line)


def test_a_file_past_the_limit_is_refused(monkeypatch, home):
    monkeypatch.setattr(errors, "MAX_BYTES", 10)
    (home / "big").write_text("h8" * 6)
    with (home / "big").open("rb") as file, pytest.raises(FormatError):
        errors.read_limited(file)


def test_one_bad_game_does_not_sink_a_collection():
    first, cut, bad, last = read_games(b"(;GM[4];B[aa])(;GM[4];B[bb]\n(;GM[4];B[zz])(;GM[4];B[cc])")
    assert (moves(first()), moves(last())) == ("a15", "c13")
    for entry in (cut, bad):
        with pytest.raises(FormatError):
            entry()


@pytest.mark.parametrize(
    ("format", "kept", "lost"),
    [
        (Format.PSQ, ["h8 i9"], {Loss.OTHER_GAMES, Loss.AFTER_A_PASS}),
        (Format.POS, ["h8 i9 pass a1"] * 2, set()),
    ],
)
def test_the_plain_formats_keep_the_main_line_and_say_what_they_lose(format, kept, lost):
    losses = set()
    assert list(map(moves, read("".join(write_games(read(SGF * 2), format, losses))))) == kept
    assert losses == lost | {Loss.VARIATIONS, Loss.COMMENTS, Loss.DETAILS}


def test_games_with_no_point_in_common_stay_apart_in_pos_notation():
    text = "".join(write_games(read("(;B[hh])(;B[aa])"), Format.POS, set()))
    assert list(map(moves, read(text))) == ["h8", "a15"]


def test_a_rule_is_a_whole_word():
    assert [game.rule for game in read("(;GN[Carol])(;RU[RIF])(;RU[Free-style])")] == [
        None,
        "renju",
        "freestyle",
    ]


def test_json_tells_of_set_up_stones():
    told = as_json(*read("(;AB[aa];AW[bb];W[hh])"))
    assert (told["setup"], told["first"]) == ({"black": ["a15"], "white": ["b14"]}, "white")


@pytest.mark.parametrize(
    "sample", [*map(str.encode, READINGS), SGF.encode("gbk"), LIB, b"\x02\x70\x71"], ids=len
)
def test_damage_raises_nothing_but_the_format_error(sample):
    random, survivors = Random(1), 0
    for _case in range(1500):
        data = bytearray(sample)
        for _cut in range(random.randint(1, 3)):
            at, source = (random.randrange(len(data) + 1) for _place in range(2))
            data[at : at + random.randrange(3)] = random.choice(
                [random.randbytes(1), data[source:][:5], b""]
            )
        try:
            games = read(bytes(data))
        except FormatError:
            continue
        survivors += 1
        texts = {format: "".join(write_games(games, format, set())) for format in Format}
        assert list(map(facts, read(texts[Format.SGF]))) == list(map(facts, games)), data
    assert survivors


PUBLIC = Path(__file__).parents[3] / "shared/data/games"


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="other programs' files are not part of the project")
def test_the_files_of_other_programs():
    with (PUBLIC / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    assert rows
    for row in rows:
        path = PUBLIC / row["file"]
        game = read(path.read_bytes(), path.name)[int(row["game"].split("/")[0]) - 1]
        line = moves(game).split()
        found = [str(game.size), str(len(line)), line[0], line[-1]]
        assert found == [row[key] for key in ("size", "moves", "first", "last")], row
        assert game.rule in (None, row["rule"]) and game.result in (None, row["result"]), row
        assert facts(*read(sgf_writer.write(game))) == facts(game)
