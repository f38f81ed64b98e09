import csv
import gzip
from pathlib import Path
from random import Random

import pytest

from gomoku_tui.formats import errors, sgf_writer
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.writing import Format, write_games
from tests.formats.samples import (
    LIB,
    POS,
    PSQ,
    RIF,
    SGF,
    error_of,
    moves_text,
    read_all,
    read_one,
)

EXPECTED_FACTS = {
    SGF: (15, "renju", "张三", "B]ob", "white", "h8 i9 pass a1"),
    PSQ: (20, "freestyle", "张三.zip", "Two.zip", None, "a20 t1 c17"),
    RIF: (15, "standard", "三 张", None, "draw", "h8 i9 a1"),
    POS: (15, None, None, None, None, "h8 i9 a1 pass"),
}
WAYS_TO_SAVE = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a bom": lambda text: f"\n\n{text}".encode("utf-16-be"),
    "gbk": lambda text: text.encode("gbk"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "spaces": lambda text: f"\n {text}".replace("\n", " \t\n\n  ").encode(),
}
OTHER_PROGRAMS = Path(__file__).parents[3] / "shared/data/games"


def facts(game):
    return game.size, game.rule, game.black, game.white, game.result, moves_text(game)


def damage(sample, random):
    """In up to three places, up to two bytes become a random byte, a copied piece or nothing."""
    data = bytearray(sample)
    for _place in range(random.randint(1, 3)):
        start = random.randrange(len(data) + 1)
        end = start + random.randrange(3)
        copy_start = random.randrange(len(data) + 1)
        copied = data[copy_start : copy_start + 5]
        data[start:end] = random.choice([random.randbytes(1), copied, b""])
    return bytes(data)


@pytest.mark.parametrize("way", WAYS_TO_SAVE)
@pytest.mark.parametrize("text", EXPECTED_FACTS, ids=["sgf", "psq", "rif", "pos"])
def test_a_text_reads_the_same_however_it_was_saved(text, way):
    save = WAYS_TO_SAVE[way]
    game = read_one(save(text))
    assert facts(game) == EXPECTED_FACTS[text]
    assert game.root.comment == read_one(text).root.comment


@pytest.mark.parametrize(
    ("text", "kind"),
    [("Dear Ann,", FormatErrorKind.UNKNOWN_FORMAT), (" \n", FormatErrorKind.EMPTY)],
)
def test_a_file_without_a_game_is_refused(text, kind):
    assert error_of(text) == (kind, "", 0)


def test_a_file_past_the_limit_is_refused(monkeypatch, home):
    monkeypatch.setattr(errors, "MAX_BYTES", 10)
    (home / "big").write_text("h8" * 6)
    with (home / "big").open("rb") as file, pytest.raises(FormatError):
        errors.read_limited(file)


@pytest.mark.parametrize(
    "sample", [*map(str.encode, EXPECTED_FACTS), SGF.encode("gbk"), LIB, b"\x02\x70\x71"], ids=len
)
@pytest.mark.exhaustive
def test_damage_raises_nothing_but_the_format_error(sample):
    random = Random(1)
    readable_count = 0
    for _case in range(1500):
        data = damage(sample, random)
        try:
            games = read_all(data)
        except FormatError:
            continue
        readable_count += 1
        # What could be read can be written in every format, and as SGF it reads back the same.
        texts = {format: b"".join(write_games(games, format, set())) for format in Format}
        read_back = read_all(texts[Format.SGF])
        assert list(map(facts, read_back)) == list(map(facts, games)), data
    assert readable_count > 0


@pytest.mark.skipif(
    not OTHER_PROGRAMS.is_dir(), reason="other programs' files are not part of the project"
)
def test_the_files_of_other_programs():
    with (OTHER_PROGRAMS / "index.tsv").open(encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    assert rows
    for row in rows:
        path = OTHER_PROGRAMS / row["file"]
        number = int(row["game"].partition("/")[0])
        game = read_all(path.read_bytes(), path.name)[number - 1]
        moves = moves_text(game).split()
        assert game.size == int(row["size"]), row
        assert len(moves) == int(row["moves"]), row
        assert (moves[0], moves[-1]) == (row["first"], row["last"]), row
        assert game.rule in (None, row["rule"]), row
        assert game.result in (None, row["result"]), row
        assert facts(read_one(sgf_writer.write(game))) == facts(game)


def test_the_name_of_a_gzip_file_may_be_in_capitals():
    assert moves_text(read_one(gzip.compress(b"\x02\x70\x71"), "A.POS.GZ")) == "h8 i8"
