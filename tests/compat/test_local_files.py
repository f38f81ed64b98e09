"""A player's database and settings, as release 1.0 wrote them."""

import json
import shutil
import tomllib

import msgspec
import pytest

from gomoku_tui.cli import main
from gomoku_tui.learn.puzzles import Puzzle, collection
from gomoku_tui.storage.settings import SettingsFile
from gomoku_tui.study.game_set import game_set_of
from gomoku_tui.study.records import main_line_of
from gomoku_tui.study.review import stored_review
from tests.compat.fields import known_part
from tools.compat.release import SAMPLES
from tools.pty_session import GOMOKU, PtySession

# The ids of the matches.
RENJU = 1
COMPUTER = 2
SWAP2 = 3
IMPORTED = 4


@pytest.fixture(autouse=True)
def sample_database(home):
    shutil.copy(SAMPLES / "games.db", home)


def steps_of(round):
    return " ".join(str(step.decision) for step in round.steps)


def line_from(node):
    return " ".join(str(each.move) for each in node.main_line())


def assert_prints(capsys, arguments, sample):
    expected = json.loads((SAMPLES / sample).read_text())
    main(arguments)
    printed = capsys.readouterr()
    assert printed.err == ""
    assert known_part(json.loads(printed.out), expected) == expected


def test_the_history_is_listed_as_it_was(capsys):
    assert_prints(capsys, ["history", "--json"], "history.json")


def test_a_finished_match_has_its_rounds(history):
    match = history.load(RENJU)
    assert match.setup.names == ("Ann", "张三")
    assert (match.setup.rule, match.scores, match.winner) == ("renju", (20, 0), 0)
    assert [(steps_of(round), round.outcome.termination) for round in match.rounds] == [
        ("h8 a1 i8 a3 j8 a5 k8 a7 l8", "five"),
        ("h8 pass i9 pass pass", "passes"),
        ("g7", "resignation"),
    ]
    assert [round.starter for round in match.rounds] == [0, 1, 0]


def test_the_players_keep_their_tallies(history):
    tallies = [history.tally(name) for name in ("Ann", "张三", "Di", "李四")]
    assert tallies == [(2, 0, 1), (0, 2, 1), (0, 1, 0), (1, 0, 0)]


def test_a_computer_game_has_its_opponent(history):
    match = history.load(COMPUTER)
    setup = match.setup
    assert (setup.rule, setup.opening, setup.size) == ("standard", "pro", 13)
    person, computer = setup.computers
    assert (person, computer.level, computer.seed) == (None, 2, 7)
    assert steps_of(match.round) == "g7 h9"


def test_a_timed_swap2_match_has_its_choices_and_clocks(history):
    match = history.load(SWAP2)
    setup, round = match.setup, match.round
    assert (setup.rule, setup.opening, setup.size) == ("caro", "swap2", 19)
    assert (setup.wins, setup.first, setup.keep_colours) == (3, 1, True)
    assert (setup.time.bank, setup.time.increment, setup.time.per_move) == (300_000, 3000, 120_000)
    assert steps_of(round) == "h8 h9 i8 place-two a1 j8 white k8"
    assert (round.to_act, round.colour_of(0)) == (0, "black")
    assert (round.clocks.banks, round.clocks.spent) == ((307_399, 310_671), 806)
    assert round.steps[-1].banks == (307_399, 308_062)  # What an undo brings back.


def test_the_latest_unfinished_match_goes_on(home, history):
    with PtySession([*GOMOKU, "resume"], home) as app:
        app.wait_for("Paused")
        app.send("p\r")
        app.wait_for("6. k8")
        app.wait_for("Bob (Black) to move")
        app.send("C3\r")
        app.wait_for("7. c3")
    assert steps_of(history.load(SWAP2).round).endswith("white k8 c3")


def test_a_played_game_has_its_comment_and_variation(history):
    game = game_set_of(history.load(RENJU), RENJU, history.studies).games[0]
    [first_move] = game.root.children
    assert first_move.comment == "天元 [b]best[/b]"
    assert list(map(line_from, first_move.children)) == ["a1 i8 a3 j8 a5 k8 a7 l8", "i9 j10"]


def test_an_imported_game_has_its_comments_and_variation(history):
    [game] = game_set_of(history.load(IMPORTED), IMPORTED, history.studies).games
    assert (game.black, game.white, game.result) == ("Di", "李四", "white")
    nodes = list(game.root.main_line())
    assert nodes[1].comment == "From the file: 好棋"
    played, tried = nodes[8].children
    assert line_from(played) == "o1 a12 o2 a11"
    assert (line_from(tried), tried.comment) == ("l8", "This wins.")


def test_an_imported_game_is_not_added_again(capsys):
    main(["import", str(SAMPLES / "imported.sgf")])
    assert "Already there: 1" in capsys.readouterr().out


@pytest.mark.exhaustive
def test_a_review_is_found_and_then_corrected_in_the_same_form(history, capsys):
    """Release 1.0 passed over the five that move 9 misses."""
    [game] = game_set_of(history.load(IMPORTED), IMPORTED, history.studies).games
    [old] = json.loads((SAMPLES / "analysis.json").read_text())
    assert stored_review(history.studies, main_line_of(game)).chances == old.pop("chances")

    main(["analyse", str(SAMPLES / "imported.sgf"), "--json"])
    [new] = json.loads(capsys.readouterr().out)
    old_mistakes = old.pop("mistakes")
    assert known_part(new, old) == old
    assert len(new["chances"]) == 13
    assert [mistake["number"] for mistake in new["mistakes"]] == [4, 6, 9, 10, 11]
    assert known_part(new["mistakes"][-1], old_mistakes[-1]) == old_mistakes[-1]


def test_the_puzzles_keep_their_rating_and_results(history):
    progress = history.learning.progress()
    assert progress.rating == 686
    assert progress.results == {"9e44cff3bb215866": True, "5ab059355913574a": False}
    [own] = progress.own
    puzzle = msgspec.json.decode(own, type=Puzzle)
    assert (puzzle.key, puzzle.missed_by, puzzle.win.line) == ("9e44cff3bb215866", "Di", ("l8",))
    assert "5ab059355913574a" in collection()


def test_every_setting_is_read_and_outlasts_a_change(home):
    path = home / "settings.toml"
    shutil.copy(SAMPLES / "settings.toml", path)
    expected = tomllib.loads(path.read_text("utf-8"))
    del expected["version"]

    def read_settings():
        values = json.loads(msgspec.json.encode(SettingsFile(path).current))
        return known_part(values, expected)

    assert read_settings() == expected
    SettingsFile(path).update(theme="paper")
    assert read_settings() == expected | {"theme": "paper"}
    assert "# My own comment." in path.read_text("utf-8")
