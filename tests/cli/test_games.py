import io
import json
from pathlib import Path

import pytest

from gomoku_tui.cli import main
from gomoku_tui.formats import sgf_writer
from gomoku_tui.study.game_set import game_set_of
from tests.formats.samples import SGF, read_one


def run_failing(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main(list(map(str, arguments)))
    assert stop.value.code == 1
    return capsys.readouterr()


def test_convert_from_standard_input(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"H8 i9")))
    main(["convert", "-", "--to", "json"])
    unknown = dict.fromkeys(["rule", "black", "white", "result", "setup", "event", "round", "date"])
    expected = {"size": 15, "first": "black", "moves": ["h8", "i9"], **unknown}
    expected |= {"opening": "free", "choices": []}
    assert json.loads(capsys.readouterr().out) == [expected]


def test_convert_overwrites_nothing_unasked(capsys, home):
    path = home / "game.sgf"
    path.write_text(SGF, "utf-8")
    assert "--force" in run_failing(capsys, "convert", path, "--to", "pos", "-o", path).err
    main(["convert", str(path), "--to", "pos", "-o", str(path), "--force"])
    assert path.read_text() == "h8 i9 pass a1\n"
    assert "variations" in capsys.readouterr().err


def test_a_bad_game_is_named_and_the_rest_converted(capsys, home):
    path = home / "two.sgf"
    path.write_text("(;B[aa])\n(;B[zz])")
    output = run_failing(capsys, "convert", path, "--to", "pos")
    assert output.out == "a15\n"
    assert output.err == f'gomoku: {path}, game 2, line 2: "zz" is off the board.\n'


def test_import_adds_each_game_once_and_whole(capsys, home, history):
    (home / "a").write_text(SGF + "(;PB[X]PW[X]AB[aa]RE[0];W[hh])", "utf-8")
    (home / "b").write_text(SGF, "gbk")
    output = run_failing(capsys, "import", home / "a", home / "missing", home / "b")
    assert "history: 2. Already there: 1." in output.out
    assert "No such file" in output.err
    drawn, lost = history.entries(9)
    assert drawn.draws == 1
    assert not drawn.resumable
    assert lost.names == ("张三", "B]ob")
    assert lost.scores == (0, 10)
    [game] = game_set_of(history.load(lost.id), lost.id, history.studies).games
    assert sgf_writer.write(game) == sgf_writer.write(read_one(SGF))


def test_analyse_as_text_and_as_json(capsys, home, monkeypatch):
    monkeypatch.setattr("gomoku_tui.study.reviewer._NODES", 3000)
    monkeypatch.setattr("gomoku_tui.study.reviewer._SECOND_LOOK_NODES", 3000)
    path = home / "game"
    path.write_text("(;AB[hh][ih][jh]AW[hg][ig][ii];W[oo];B[kh])")
    main(["analyse", str(path)])
    assert "1. o1: White left an open three unanswered" in capsys.readouterr().out
    main(["analyse", str(path), "--json"])
    [report] = json.loads(capsys.readouterr().out)
    assert report["chances"][1:] == [1, 1]
    mistake = report["mistakes"][0]
    assert mistake["colour"] == "white"
    assert mistake["fault"] == "left an open three"


@pytest.mark.parametrize(
    ("source", "cause"), [("h8 h8", "h8 is played twice"), ("a1.sgf", "No such file")]
)
def test_review_names_what_is_wrong(capsys, source, cause):
    assert cause in run_failing(capsys, "review", source).err


def test_convert_takes_the_format_from_the_outputs_name(home):
    main(["convert", "h8i9", "-o", str(home / "game.PSQ")])
    assert (home / "game.PSQ").read_text().startswith("Piskvorky 15x15")


def test_convert_takes_one_file(capsys, home):
    (home / "a.sgf").write_text(SGF, "utf-8")
    with pytest.raises(SystemExit, match="2"):
        main(["convert", str(home / "a.sgf"), str(home / "a.sgf"), "--to", "pos"])
    assert "one file at a time" in capsys.readouterr().err


def test_broken_settings_are_reported_when_a_file_is_read(capsys, home):
    (home / "settings.toml").write_text("encoding = big5")
    main(["convert", "h8", "--to", "pos"])
    assert "settings.toml cannot be read" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux's full device")
def test_output_to_a_full_disk_is_no_crash(capsys, monkeypatch):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", full)
        output = run_failing(capsys, "convert", "h8", "--to", "pos")
    assert "output cannot be written (No space left" in output.err


@pytest.mark.parametrize("name", ["loop.sgf", "x" * 300 + ".sgf"], ids=["loop", "long"])
@pytest.mark.parametrize("command", ["convert h8 -o", "analyse h8 -o", "backup"])
def test_an_impossible_output_is_named(capsys, home, command, name):
    (home / "loop.sgf").symlink_to("loop.sgf")
    assert f"{name}: " in run_failing(capsys, *command.split(), home / name).err


def test_bytes_that_are_no_text_can_be_imported_from_the_command_line(history):
    main(["import", "(;PB[A\udcff]PW[B];B[hh])"])
    assert history.entries(1)[0].names == ("A?", "B")


def test_closed_streams_count_as_empty(capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdin", None)
        patch.setattr("sys.stdout", None)
        main(["history"])
        output = run_failing(capsys, "convert", "-", "--to", "sgf")
    assert "there is no game in it" in output.err
