"""Makes tests/data/v1 by using release 1.0 as a player does. Run `make compat` first.

python -m tools.compat.make_samples FOLDER
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tools.compat import conversation
from tools.compat.release import OLD_GOMOKU, output_of, serving
from tools.compat.wire_client import GUEST, WireClient, connect, visiting
from tools.pty_session import PtySession

ENTER = "\r"
ESCAPE = "\x1b"
CLEAR = "\x05\x15"  # Ctrl+E, Ctrl+U.
CTRL_C = "\x03"
UP = "\x1b[A"
DOWN = "\x1b[B"
RIGHT = "\x1b[C"

# Black could have won with l8, and White wins instead.
GAME_TO_IMPORT = """(;GM[4]FF[4]CA[UTF-8]SZ[15]PB[Di]PW[李四]RE[W+]
;B[hh]C[From the file: 好棋];W[aa];B[ih];W[ab];B[jh];W[ac];B[kh];W[gh]
(;B[oo];W[ad];B[on];W[ae])
(;B[lh]C[This wins.]))
"""


def typed(moves: str) -> list[str]:
    return [f"{move.upper()}{ENTER}" for move in moves.split()]


def use_app(home: Path, arguments: str, *steps: tuple[list[str], str]) -> None:
    """Each step is the keys to press, and what the screen then shows."""
    with PtySession([*OLD_GOMOKU, *arguments.split()], home) as app:
        for keys, text in steps:
            for key in keys:
                app.send(key)
                app.read_until_quiet(0.25)
            app.wait_for(text)
        app.send(CTRL_C)
        assert app.wait_for_exit() == 0


def play_matches(home: Path) -> None:
    use_app(
        home,
        "play --names Ann,张三 --rule renju",
        ([], "to move"),
        (typed("h8 a1 i8 a3 j8 a5 k8 a7 l8"), "Ann wins"),
        ([ENTER, *typed("h8"), "s", *typed("i9"), "s", "s"], "Draw"),
        ([ENTER, *typed("g7"), "r", "y"], "Ann wins the match"),
    )
    use_app(
        home,
        "play --names Cy --vs computer --level 2 --seed 7 --rule standard --opening pro --size 13",
        ([], "Cy (Black)"),
        (typed("g7"), "2. "),
    )
    use_app(
        home,
        "play --names Bob,Ann --rule caro --opening swap2 --size 19 --wins 3 --first 2"
        " --keep-colours --clock 5+3 --move-time 120",
        ([], "Round 1"),
        ([*typed("h8 h9 i8"), DOWN, DOWN, ENTER, *typed("a1 j8"), "w", *typed("k8")], "6. k8"),
    )


def study(home: Path, samples: Path) -> None:
    game = samples / "imported.sgf"
    game.write_text(GAME_TO_IMPORT, "utf-8")
    output_of([*OLD_GOMOKU, "import", str(game)], home)
    use_app(
        home,
        "",
        ([], "History"),
        ([UP] * 4 + [ENTER, "/", "Renju", ENTER, ENTER], "2 mistakes"),
        ([RIGHT, "c", "天元 [b]best[/b]", ENTER], "best"),
        (typed("i9 j10"), "j10"),
    )
    # The review of the imported game leaves a puzzle: the win that Di missed.
    use_app(home, f"review {game}", ([], " mistakes"))
    use_app(
        home,
        "puzzles",
        ([], "Di missed this"),
        (typed("l8"), "Solved."),
        (["n", "s"], "The solution"),
    )
    analysis = output_of([*OLD_GOMOKU, "analyse", str(game), "--json"], home)
    (samples / "analysis.json").write_text(analysis)


def change_settings(home: Path) -> None:
    (home / "settings.toml").write_text('# My own comment.\nname = "张三"\n', "utf-8")
    terms = [RIGHT, RIGHT, DOWN, RIGHT, DOWN, CLEAR, "19", DOWN, CLEAR, "3", DOWN, RIGHT, DOWN]
    terms += [RIGHT, DOWN, "5+3", DOWN, "30", ENTER]
    use_app(
        home,
        "",
        ([], "Two players"),
        ([ENTER, "Ann", DOWN, "李四", DOWN, *terms], "Round 1"),
    )
    use_app(
        home, "", ([], "Two players"), ([DOWN, ENTER, RIGHT, DOWN, DOWN, RIGHT, ENTER], "Round 1")
    )
    use_app(
        home,
        "",
        ([], "Settings"),
        ([UP] * 3 + [ENTER, RIGHT, RIGHT, DOWN, DOWN, RIGHT, DOWN, RIGHT], "ASCII"),
        ([UP, UP, RIGHT, RIGHT], "语言"),
    )


async def play(black: WireClient, white: WireClient, moves: str) -> None:
    """At a new table, where the turn is the number of moves."""
    for turn, move in enumerate(moves.split()):
        player = white if turn % 2 else black
        await player.ask("place", move=move, turn=turn)
        await asyncio.sleep(0.1 * turn)  # So that the clocks differ.


async def choose_chinese(port: int, name: str) -> None:
    """In the settings of the app that the server runs for a terminal."""
    async with await connect(port, name) as connection:
        app = await connection.create_process(term_type="xterm-256color", term_size=(80, 24))
        await app.stdout.readuntil("Lobby")
        app.stdin.write(ESCAPE)
        await app.stdout.readuntil("Settings")
        app.stdin.write(UP * 3 + ENTER + DOWN + RIGHT * 2)
        await app.stdout.readuntil("语言")


async def open_tables(port: int) -> dict[str, object]:
    """Returns the guest's rejoin code, and what each table's first player was last told."""
    await asyncio.wait_for(choose_chinese(port, "dee"), 60)
    async with (
        visiting(port, "ann") as ann,
        visiting(port, "bob") as bob,
        visiting(port, "cy") as cy,
        visiting(port, "张三") as zhang,
        visiting(port, GUEST) as guest,
    ):
        await zhang.ask("create", terms={"wins": 1})
        await bob.ask("join", code=zhang.latest["table"]["code"])
        await play(zhang, bob, "h8 a1 i8 a3 j8 a5 k8 a7 l8")

        await cy.ask("create", terms={"opening": "swap2", "size": 19}, listed=True)

        await ann.ask("create", terms={"rule": "renju", "clock_ms": 300_000, "increment_ms": 3000})
        await guest.ask("join", code=ann.latest["table"]["code"])
        await play(ann, guest, "h8 h9 i8 pass j10")
        return {
            "rejoin": guest.latest["welcome"]["rejoin"],
            "finished": zhang.latest["table"],
            "waiting": cy.latest["table"],
            "under way": ann.latest["table"],
        }


def copy_database(source: Path, target: Path) -> None:
    """A killed server leaves its last writes in the log. The copy is one file with all of them."""
    target.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def as_json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent) + "\n"


def main(samples: Path, scratch: Path) -> None:
    samples.mkdir(parents=True)

    home = Path(tempfile.mkdtemp(dir=scratch))
    play_matches(home)
    study(home, samples)
    (samples / "history.json").write_text(output_of([*OLD_GOMOKU, "history", "--json"], home))
    copy_database(home / "games.db", samples / "games.db")

    home = Path(tempfile.mkdtemp(dir=scratch))
    change_settings(home)
    (samples / "settings.toml").write_bytes((home / "settings.toml").read_bytes())

    home = Path(tempfile.mkdtemp(dir=scratch))
    with serving(OLD_GOMOKU, home) as port:
        tables = asyncio.run(open_tables(port))
    (samples / "tables.json").write_text(as_json(tables, indent=2), "utf-8")
    copy_database(home / "server/games.db", samples / "server/games.db")

    home = Path(tempfile.mkdtemp(dir=scratch))
    with serving(OLD_GOMOKU, home) as port:
        entries = asyncio.run(conversation.record(port))
    (samples / "conversation.jsonl").write_text("".join(map(as_json, entries)), "utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).absolute(), Path(scratch))
