import json
import subprocess

import pytest

from gomoku_tui.server.commands.catalogue import COMMANDS
from gomoku_tui.server.commands.runner import CommandRunner
from tests.server.club.helpers import RATED, black_wins
from tools.server_process import ServerProcess


@pytest.fixture
def run(local_server):
    async def run(name, line, **environment):
        """Returns the exit status, the output, and the errors."""
        output, errors = [], []

        async def write(text):
            output.append(text)

        def admit(rejoin):
            return local_server.club.admission.admit(f"key of {name}", name, rejoin, name == "root")

        runner = CommandRunner(local_server.club, line, environment, write, errors.append)
        return await runner.run(admit), "".join(output), "".join(errors)

    return run


async def test_help_lists_every_command(run):
    status, output, _errors = await run("ann", "help")
    assert status == 0
    assert [
        command.words for command in COMMANDS if f"\n{command.words} " not in f"\n{output}"
    ] == []


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("tournament new --help", "usage: tournament new"),
        ("help challenge", "usage: challenge"),
        ("tournament --help", "tournament list"),
        ("help me", "whoami"),
    ],
)
async def test_help_keeps_to_what_was_asked_and_has_no_colours(run, monkeypatch, line, start):
    monkeypatch.setenv("FORCE_COLOR", "1")
    status, output, _errors = await run("ann", line)
    assert (status, output[: len(start)]) == (0, start)


async def test_tables_json_and_sgf(run, local_server):
    black_wins(*local_server.pair(**RATED))
    lines = (await run("ann", "ratings"))[1].splitlines()
    assert [line.split()[:3] for line in lines] == [
        ["name", "rule", "rating"],
        ["ann", "freestyle", "1662"],
        ["bob", "freestyle", "1338"],
    ]
    assert json.loads((await run("ann", "ratings --rule RENJU --json"))[1]) == []
    assert (await run("ann", "games"))[1].startswith("(;")
    profile = (await run("bob", "profile ann"))[1]
    assert "1662" in profile
    assert "ann - bob  1-0" in profile


async def test_a_bye_is_not_shown_as_a_win(run):
    code = json.loads((await run("ann", "tournament new --json"))[1])["code"]
    for name in ("ann", "bob", "cy"):
        await run(name, f"tournament join {code}")
    await run("ann", f"tournament start {code}")
    last_board = (await run("ann", f"tournament show {code}"))[1].splitlines()[-1]
    assert last_board.split() == ["1", "cy", "bye"]


async def test_a_tournaments_options(run):
    line = (
        "tournament new --system round-robin --rounds 3 --clock 3+2 --break 5 --rule renju"
        " --opening rif --name Ann's cup --start +10 --json"
    )
    summary = json.loads((await run("ann", line))[1])
    assert (summary["name"], summary["system"], summary["rounds"]) == (
        "Ann's cup",
        "round-robin",
        3,
    )
    terms = summary["terms"]
    assert (terms["clock_ms"], terms["increment_ms"], terms["opening"]) == (180_000, 2000, "rif")
    assert summary["starts"] == 1_767_269_400_000
    assert summary["code"] in (await run("bob", "tournament list"))[1]
    assert await run("bob", f"tournament games {summary['code']}") == (0, "", "")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("ban bob", 1, "Only an admin"),
        ("tournament join NONE", 1, "No tournament has that code"),
        ("tournament games NONE", 1, "No tournament has that code"),
        ("tournament", 2, "no command tournament."),
        ("tournament new --clock soon", 2, "5+3"),
        ("tournament new --rounds 0", 2, "rounds"),
        ("tournament new --start soon", 2, "19:30"),
        ("tournament new --system knockout", 2, "swiss"),
        ("challenge", 2, "NAME"),
        ('profile "a', 2, "quotation"),
        ("say " + "a" * 5000, 1, "too long"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_refusal_names_its_cause(run, line, status, cause):
    actual_status, output, errors = await run("ann", line)
    assert (actual_status, output) == (status, "")
    assert cause in errors


async def test_a_refusal_in_json_and_in_chinese(run):
    status, output, errors = await run("ann", "status --json", LANG="zh_CN.UTF-8")
    assert (status, json.loads(output)) == (1, {"refused": "not_an_admin"})
    assert errors == "只有管理员可以这样做。\n"


def test_a_club_by_openssh(home):
    subprocess.run(
        ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / "root.key"], check=True
    )
    (home / "club.toml").write_text('admin-key = "root.key.pub"\nmax_message_rate = 1000\n')
    with ServerProcess(home, "--config", str(home / "club.toml")) as server:

        def ssh(name, line):
            command = [*server.ssh(name, key=True), line, "--json"]
            finished = subprocess.run(command, capture_output=True, timeout=60, check=False)
            return finished.returncode, json.loads(finished.stdout)

        assert ssh("root", "whoami") == (0, {"name": "root", "admin": True, "guest": False})
        assert ssh("laptop", "link " + ssh("ann", "link")[1]["code"])[1]["name"] == "ann"
        code = ssh("root", "tournament new --system swiss --rounds 1 --clock 5+3")[1]["code"]
        for name in ("laptop", "bob"):
            assert ssh(name, f"tournament join {code}")[0] == 0
        assert ssh("root", f"tournament start {code}")[1]["round"] == 1
        assert ssh("root", "ban ann") == (0, {})
        assert ssh("laptop", "whoami") == (1, {"refused": "banned"})
        rows = ssh("bob", f"tournament standings {code}")[1]
        assert [(row["name"], row["points"]) for row in rows] == [("bob", 1), ("ann", 0)]
        assert "ban 'ann'" in server.log
        assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ('I am 6" tall', 'I am 6" tall'),
        ("it's 'great", "it's 'great"),
        ("- see --help for more --json", "- see --help for more"),
        ("'as a script quotes it'", "as a script quotes it"),
    ],
)
async def test_free_text_is_taken_as_typed(run, local_server, typed, said):
    await run("ann", f"say {typed}")
    assert [line.text for line in local_server.club.people.chat()] == [said]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tournament new --rounds x", "--rounds: give a whole number from 1 to 99"),
        ("tournament new --start 9999-12-31 23:59", "19:30"),
        ("tournament new --name " + "a" * 41, "NAME can have at most 40 characters."),
        ("say " + "a" * 201, "TEXT can have at most 200 characters."),
        ("challenge bob --size x", "--size: give a whole number from 5 to 26"),
        ("challenge bob --rated --clock 0", "A rated game needs a clock."),
        ("challenge bob --days 15", "--days: give a whole number from 0 to 14"),
        ("tournament result K7M2QX 1 bob 2-0", "1/2"),
    ],
    ids=lambda value: value[:30],
)
async def test_a_bad_value_is_named_with_the_right_ones(run, line, cause):
    status, _output, errors = await run("ann", line)
    assert (status, cause in errors) == (2, True), errors
