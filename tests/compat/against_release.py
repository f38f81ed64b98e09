"""Today's code against release 1.0 itself. `make compat` installs that, and runs this file."""

import doctest
import json
from contextlib import ExitStack

import pytest

import gomoku_tui
from gomoku_tui.cli import build_parser
from tools.compat.release import (
    OLD_GOMOKU,
    OLD_PYTHON,
    ROOT,
    SOURCE,
    output_of,
    serving,
    wait_for_pattern,
)
from tools.compat.wire_client import visiting
from tools.pty_session import GOMOKU, PtySession
from tools.server_process import ServerProcess


def join(gomoku, home, port, name, *code):
    (home / name).mkdir(exist_ok=True)
    return PtySession([*gomoku, "join", f"127.0.0.1:{port}", *code, "--name", name], home / name)


def open_table(app):
    """Returns its code."""
    app.wait_for("New table")
    app.send("n")
    app.wait_for("Wins needed")
    app.send("\r")
    app.wait_for("Waiting for an opponent")  # The board may come a frame before it.
    return wait_for_pattern(app, r"Code: (\w{6}) ")


def place(app, prompt, number, move):
    app.wait_until(lambda: prompt in app.text and "Waiting" not in app.text)
    app.send(f"{move.upper()}\r")
    app.wait_for(f"{number}. {move}")


def play(players, moves, first_number=1):
    """`players` holds the app and the name for each colour."""
    for number, move in enumerate(moves.split(), first_number):
        colour = "Black" if number % 2 else "White"
        app, name = players[colour]
        place(app, f"{name} ({colour}) to move", number, move)


def test_the_old_interpreter_runs_the_old_code(home):
    script = "import gomoku_tui.net.hall as module; print(module.__file__)"
    assert "site-packages" in output_of([*OLD_PYTHON, "-c", script], home)


@pytest.mark.parametrize(
    ("server", "client"),
    [
        pytest.param(GOMOKU, OLD_GOMOKU, id="old client, new server"),
        pytest.param(OLD_GOMOKU, GOMOKU, id="new client, old server"),
    ],
)
def test_a_round_is_played_and_the_next_begins(home, server, client):
    """Ann's version differs from the server's, and Bob's does not."""
    with (
        serving(server, home) as port,
        join(client, home, port, "Ann") as ann,
        join(server, home, port, "Bob", open_table(ann)) as bob,
    ):
        play({"Black": (ann, "Ann"), "White": (bob, "Bob")}, "h8 a1 i8 a3 j8 a5 k8 a7")
        ann.wait_for("Ann (Black) to move")
        ann.send("L8\r")
        for app in (ann, bob):
            app.wait_for("Ann wins")
            app.read_until_quiet(1)  # A dialog that comes unasked ignores keys at first.
            app.send("\r")
        for app in (ann, bob):
            app.wait_for("Round 2")
        play({"Black": (bob, "Bob"), "White": (ann, "Ann")}, "g7 f6")
        bob.wait_for("2. f6")
    [match] = json.loads(output_of([*client, "history", "--json"], home / "Ann"))
    assert (match["players"], match["score"]) == (["Ann", "Bob"], [10, 0])


def test_a_game_goes_on_after_the_server_and_a_player_upgrade(home):
    """The keys that 1.0 made, and the host key that it pinned, must all still hold."""
    with ExitStack() as apps:
        with serving(OLD_GOMOKU, home) as port, join(OLD_GOMOKU, home, port, "Ann") as ann:
            bob = apps.enter_context(join(OLD_GOMOKU, home, port, "Bob", open_table(ann)))
            play({"Black": (ann, "Ann"), "White": (bob, "Bob")}, "h8 h9")
        bob.wait_for("The connection is lost")
        with serving(GOMOKU, home, port), join(GOMOKU, home, port, "Ann") as ann:
            place(ann, "Ann (Black) to move", 3, "i8")
            bob.wait_for("3. i8")
            place(bob, "Bob (White) to move", 4, "i9")
            ann.wait_for("4. i9")


async def test_the_old_bot_wins_a_match_on_todays_server(home):
    with ServerProcess(home, "--max-message-rate", "10000") as server:
        async with visiting(server.port, "ann") as ann:
            await ann.ask("create", terms={"opening": "swap"})
            example = [*OLD_PYTHON, SOURCE / "docs/bot.py", ann.latest["table"]["code"]]
            with PtySession([*example, *server.ssh("bot")], home) as bot:
                await lose_to_the_bot(ann)
                assert bot.wait_for_exit() == 0
                assert bot.text.split()[-2:] == ["0", "20"]


async def lose_to_the_bot(client):
    """Plays scattered stones far from the first row, where the bot makes its five."""
    points = (f"{column}{row}" for row in (15, 13, 11) for column in "acegikmo")
    match = client.latest["table"]["match"]
    while match["winner"] is None:
        if match["rounds"][-1]["outcome"] and match["ready"] != 0:
            await client.ask("do", command="next_round")
        elif match["to_act"] == 0 and match["choices"]:
            await client.ask("choose", choice="white", turn=match["turn"])
        elif match["to_act"] == 0:
            await client.ask("place", move=next(points), turn=match["turn"])
        else:
            await client.receive()
        match = client.latest["table"]["match"]


def test_the_old_api_examples_give_the_same_results():
    results = doctest.testfile(str(SOURCE / "docs/python-api.md"), module_relative=False)
    assert results.attempted > 0
    assert results.failed == 0


def test_every_old_public_name_is_still_exported(home):
    script = "import gomoku_tui; print(*gomoku_tui.__all__)"
    old_names = output_of([*OLD_PYTHON, "-c", script], home).split()
    assert set(old_names) - set(gomoku_tui.__all__) == set()


def is_accepted(parser, line):
    try:
        parser.parse_args(line)
    except SystemExit as stop:  # --help and --version exit too.
        return stop.code == 0
    return True


def test_every_old_command_flag_and_choice_is_accepted(home):
    script = ROOT / "tools/compat/command_lines.py"
    lines = json.loads(output_of([*OLD_PYTHON, str(script)], home))
    assert ["play", "--opening", "swap2"] in lines
    parser = build_parser()
    assert [line for line in lines if not is_accepted(parser, line)] == []
