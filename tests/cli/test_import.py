import io
import json
import shutil

import pytest

from gomoku_tui.cli import main
from gomoku_tui.study.importing import as_import
from tests.cli.test_games import run_failing
from tests.formats.samples import moves_text, read_all
from tests.formats.test_other_forms import INPUTS
from tests.helpers import BLACK_WINS, new_match, play


def run(capsys, *arguments):
    main(list(map(str, arguments)))
    return capsys.readouterr().out


def test_a_folder_standard_input_and_a_link(capsys, home, history, monkeypatch):
    (folder := home / "games" / "old").mkdir(parents=True)
    shutil.copy(INPUTS / "tournament.rif", folder)
    (folder / "notes.txt").write_text("Dear Ann")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"a1 a2")))
    output = run(capsys, "import", folder.parent, "-", "https://www.gomocalc.com/#/h8h9")
    assert output == "Added to the history: 4. Already there: 0. Files that hold no games: 1.\n"
    names = {entry.names[0] for entry in history.entries(9)}
    assert names >= {"Konstantin Aleksandrovich", "Konstantin Aleksandrov"}


@pytest.mark.parametrize("text", ["h8 i9", "(;RU[House rules];B[hh];W[ig])"])
def test_importing_again_with_a_rule_corrects_the_game_and_keeps_its_notes(capsys, history, text):
    run(capsys, "import", text)
    history.studies.save_notes(1, 0, history.studies.notes(1)[0].replace("W[ig]", "W[ig]C[Mine]"))
    assert "Corrected: 1." in run(capsys, "import", text, "--rule", "standard")
    assert "Corrected: 1." in run(capsys, "import", text, "--rule", "renju")
    assert run(capsys, "import", text) == "Added to the history: 0. Already there: 1.\n"
    [entry] = history.entries(9)
    [game] = read_all(run(capsys, "export", "--rule", "renju"))
    assert (entry.rule, game.rule, list(game.root.main_line())[-1].comment) == (
        "renju",
        "renju",
        "Mine",
    )
    assert json.loads(run(capsys, "explore", "--json"))["games"] == 1


def test_a_rif_game_as_1_0_stored_it_gains_its_details(capsys, history):
    as_in_1_0 = """(;PB[Konstantin Aleksandrovich]PW[Mai Tamm]RE[0]RU[Renju]EV[Spring Open]RO[1]
        ;B[hh];W[hg];B[hi];W[hj];B[ig];W[gi];B[fh])"""
    [game] = read_all(as_in_1_0)
    del game.root.extra["RE"], game.root.extra["RU"]
    history.add_imports([as_import(game, ("Black", "White"))])
    assert "1. Already there: 0. Corrected: 1." in run(capsys, "import", INPUTS / "tournament.rif")
    assert "DT[2019-04-05]" in run(capsys, "export", "--event", "spring")


def test_an_interrupted_import_keeps_what_it_has(capsys, history, monkeypatch):
    def interrupt_at_the_second(game, names):
        if game.result == "black":
            raise KeyboardInterrupt
        return as_import(game, names)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="130"):
        patch.setattr("gomoku_tui.cli.importing._GAMES_PER_TRANSACTION", 1)
        patch.setattr("gomoku_tui.cli.importing.as_import", interrupt_at_the_second)
        run(capsys, "import", INPUTS / "tournament.rif")
    assert "The same command adds the rest" in capsys.readouterr().err
    assert "history: 1. Already there: 1." in run(capsys, "import", INPUTS / "tournament.rif")


def test_explore_gives_games_and_keeps_the_book_apart(capsys):
    empty = json.loads(run(capsys, "explore", "h8", "--json"))
    assert (empty["games"], empty["moves"], len(empty["book"])) == (0, [], 3)
    run(capsys, "import", INPUTS / "playok-swap2.txt")
    found = json.loads(run(capsys, "explore", "h8o15", "--player", "bob", "--json"))
    assert found["games"] == 3
    assert [(each["games"], each["black"], each["white"]) for each in found["moves"]] == [(3, 3, 0)]
    assert found["moves"][0]["move"] in ("g8", "h7")


def test_export_writes_each_round(capsys, history):
    assert "No matches yet" in run_failing(capsys, "export").err
    history.new_journal().save(play(new_match(), f"{BLACK_WINS} next a1"))
    games = read_all(run(capsys, "export"))
    assert [(game.black, moves_text(game)) for game in games] == [
        ("Ann", BLACK_WINS),
        ("Bob", "a1"),
    ]
    assert len(read_all(run(capsys, "export", "--player", "Ann", "--colour", "white"))) == 1


def test_the_encoding_comes_from_a_flag_or_the_setting_and_a_guess_is_told(capsys, home):
    arguments = ["convert", str(INPUTS / "encoding-cp1251.sgf"), "--to", "sgf"]
    main(arguments)
    assert "--encoding" in capsys.readouterr().err
    assert "Иван" in run(capsys, *arguments, "--encoding", "Windows-1251")
    (home / "settings.toml").write_text('encoding = "cp1251"')
    assert "Иван" in run(capsys, *arguments)
