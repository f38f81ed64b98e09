import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from gomoku_tui.cli import build_parser, main
from gomoku_tui.ui.routes import Menu
from tests.helpers import BLACK_WINS, new_match, play


def exit_code(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    return stop.value.code


@pytest.mark.parametrize(
    ("flags", "valid"),
    [
        ("--size 4", "5 to 26"),
        ("--size big", "5 to 26"),
        ("--wins 10", "1 to 9"),
        ("--first 3", "random"),
        ("--clock 5+x", "5+3"),
        ("--clock 0+3", "5+3"),
        ("--move-time nan", "1 to 3600"),
        ("--names Ann", "A,B"),
        ("--names Ann,Ann", "different"),
        ("--rule go", "renju"),
        ("--opening x", "swap2"),
        ("--opening long-pro --size 8", "9 to 26"),
        ("--lang fr", "zh"),
        ("--level 9", "1 to 8"),
        ("--level 1,2", "--watch"),
        ("--vs human --level 2", "--vs computer"),
        ("--engine no-such-engine", "no-such-engine"),
        ("--colour", "--help"),
        ("--size 4 --lang zh", "5 到 26"),
    ],
)
def test_a_bad_flag_gets_one_line_with_the_valid_values(capsys, flags, valid):
    assert exit_code("play", *flags.split()) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert valid in line


@pytest.mark.parametrize("command", [[], ["play"]])
def test_without_a_terminal_it_says_so(capsys, command):
    assert exit_code(*command) == 1
    assert "needs a terminal" in capsys.readouterr().err


@pytest.mark.parametrize(("flags", "assisted"), [([], True), (["--no-assists"], False)])
def test_no_assists_sets_up_an_unassisted_match(monkeypatch, flags, assisted):
    routes = []
    monkeypatch.setattr("gomoku_tui.cli.play.launch", lambda *given: routes.append(given[-1]))
    main(["play", *flags])
    assert routes[0].session.seats[0].latest.match.setup.assisted is assisted


def test_review_without_a_game_lets_the_user_choose_one(monkeypatch):
    routes = []
    monkeypatch.setattr("gomoku_tui.cli.review.launch", lambda *given: routes.append(given[-1]))
    main(["review"])
    assert routes == [Menu.REVIEW]


def test_nothing_to_resume(capsys):
    assert exit_code("resume") == 1
    assert "no unfinished match" in capsys.readouterr().err


def test_every_help_has_an_example_that_parses():
    actions = build_parser()._actions
    [commands] = [action.choices for action in actions if isinstance(action.choices, dict)]
    for name, parser in commands.items():
        example = parser.format_help().partition("Example: ")[2]
        assert f"gomoku {name}" in example
        if name != "completion":
            build_parser().parse_args(example.split()[1:])


def test_bash_completes_commands_and_choices(capsys):
    main(["completion", "bash"])
    script = capsys.readouterr().out
    press_tab = (
        'COMP_WORDS=(gomoku {words}); COMP_CWORD={index}; _shtab_gomoku; echo "${{COMPREPLY[@]}}"'
    )
    lines = [
        script,
        press_tab.format(words="pu", index=1),
        press_tab.format(words="play --rule re", index=3),
    ]
    bash = subprocess.run(["bash"], input="\n".join(lines), capture_output=True, text=True)
    assert bash.stdout == "puzzles\nrenju\n"


def test_version(capsys):
    assert exit_code("--version") == 0
    assert capsys.readouterr().out == f"gomoku {version('gomoku-tui')}\n"


def test_history_as_text_and_as_json(capsys, history):
    history.new_journal().save(play(new_match(wins=1), BLACK_WINS))
    main(["history"])
    expected = "2026-01-01 12:00  Freestyle  15x15  Finished    Ann [10:0] Bob\n"
    assert capsys.readouterr().out == expected
    main(["history", "--json"])
    assert json.loads(capsys.readouterr().out) == [
        {
            "id": 1,
            "date": "2026-01-01T12:00:00+00:00",
            "players": ["Ann", "Bob"],
            "rule": "freestyle",
            "size": 15,
            "score": [10, 0],
            "draws": 0,
            "finished": True,
            "winner": "Ann",
            "end": "score",
        }
    ]


@pytest.mark.parametrize("arguments", [["-m", "gomoku_tui", "--help"], ["-c", "import gomoku_tui"]])
def test_help_and_the_api_import_no_slow_library(arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "gomoku_tui.core" in imports
    for name in ("textual", "numba", "numpy"):
        assert name not in imports


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plya", "There is no command plya."),
        ("backup", "Missing: FILE.zip."),
        ("history {x}", "Not understood: {x}."),
        ("arena 1 2 --sprt -x", "as --sprt=VALUE"),
        ("export -o", "--output needs a value"),
        ("play --board pixels", "choose from auto"),
        ("puzzles --daily --run", "only one"),
        ("export --since 2024-02 --until 2024-01-31", "later than"),
        ("convert h8 -o game.doc", "--to: choose from sgf"),
    ],
)
def test_a_wrong_command_line_is_explained(capsys, line, cause):
    assert exit_code(*line.split()) == 2
    assert cause in capsys.readouterr().err


def test_the_headings_of_the_help_are_translated(capsys, monkeypatch):
    monkeypatch.setattr("gomoku_tui.i18n.arguments._", str.upper)
    assert exit_code("solve", "--help") == 0
    words = capsys.readouterr().out.split()
    assert {"USAGE:", "ARGUMENTS:", "OPTIONS:"} <= set(words)
