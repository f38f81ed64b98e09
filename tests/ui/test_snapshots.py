"""Pictures of every screen. Look at a changed one before you accept it with `make snapshots`."""

import unicodedata
from pathlib import Path
from unittest.mock import AsyncMock

import msgspec
import pytest

from gomoku_tui import Rule
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.formats.reading import read_games
from gomoku_tui.study.records import main_line_of
from gomoku_tui.study.review import VERSION, Mistake, MistakeKind, Review, fingerprint
from gomoku_tui.study.wins import Motif, Win
from gomoku_tui.ui.online.lobby import LobbyScreen
from gomoku_tui.ui.routes import GameFile, Menu
from tests.helpers import BLACK_WINS, WHITE_WINS, championship, new_match, play
from tests.server.club.helpers import black_wins, members
from tests.ui.learn.test_progress import fill_history
from tests.ui.player import CTRL_N, DOWN, RIGHT, Player, typed

MIDDLE = typed("h8 i9 h9 g7 h10 h11 g9 i8 i7 j6") + RIGHT * 2
ROUND_2 = typed(BLACK_WINS) + "\r"
HISTORY = "y"
SCENES = {
    "home": (None, ""),
    "setup": (None, f"2{DOWN * 2}{RIGHT * 2}"),
    "computer": (None, "1"),
    "host": (None, f"h{RIGHT}"),
    "join": (None, "g"),
    "settings": (None, "s"),
    "history": (None, HISTORY),
    "delete": (None, HISTORY + "x"),
    "puzzle": (None, "z"),
    "lessons": (None, "l"),
    "wrong_try": (None, "n" + typed("k8")),
    "latest_games": (None, "r"),
    "game": ({"time": TimeControl(300_000, 3000), "names": ("Ann", "张三")}, ROUND_2 + MIDDLE),
    "round_over": ({}, typed(BLACK_WINS)),
    "match_over": ({}, ROUND_2 + typed(WHITE_WINS)),
    "colour": ({"opening": Opening.SWAP2}, typed("h8 h9 i8")),
    "resign": ({}, MIDDLE + "r"),
    "restart": ({}, MIDDLE + CTRL_N),
    "quit": ({}, MIDDLE + "q"),
    "help": ({}, "?"),
}
DETAILS = {
    "themes": (None, "z/"),
    "hint_area": (None, "n!!"),
    "hint_line": ({}, typed("h8 a1 i8 a3 j8 a5") + "!!!"),
    "offer": ({}, MIDDLE + "="),
    "typing": ({}, MIDDLE + "k1"),
    "numbers": ({}, MIDDLE + "#"),
    "threats": ({}, typed("h8 i9 h9 j9 h10 k9 h11") + "t"),
    "foul": ({"rule": Rule.RENJU}, typed("h8 a1 h9 a3 g10 a5 f10 a7 h10") + RIGHT * 2),
    "pro": ({"opening": Opening.PRO}, typed("h8 h9")),
    "number": (championship("yamaguchi"), typed("h8 h9 i9")),
    "proposals": (championship("rif"), typed("h8 h9 h7") + "b" + typed("h6 g8 i7")),
    "explorer": (None, "r%" + typed("h8")),
    "board_20": ({"size": 20}, MIDDLE),
    "board_26": ({"size": 26}, MIDDLE),
}
ONLINE = {"lobby": "", "new_table": "n", "code": "c", "invite": "n\r", "table": "n\r"}
CLUB = {  # A v is the down key.
    "quick_game": "vvvv\r",
    "new_tournament": "vvvvv\r||\r",
    "tournament": "vvvvv\r||v\r",
    "ratings": "vvvvvvv\r",
    "profile": "vvvvvvv\r||v\r",
    "account": "vvvvvvvv\r",
    "admin": "vvvvvvvvv\r",
}
STUDY = {
    "summary": "",
    "review": DOWN,
    "keys": "?",
    "save": "\x13",
    "open": "\x0f",
    "collection": f"\x0f|{DOWN}\r",
    "play_on": "p",
    "analysis_settings": "\x05",
    "filter": "\x0c",
}
VIEWS = {
    "80x24": ((80, 24), {}),
    "120x40": ((120, 40), {}),
    "chinese": ((80, 24), {"language": "zh"}),
    "ascii": ((80, 24), {"ascii_only": True}),
}


@pytest.fixture
def compare(snap_compare, make_app, history, fake_time, pool):
    pool.warm_up = AsyncMock()  # The app's loop has closed by the time the pool is.
    history.new_journal().save(play(new_match(), f"{BLACK_WINS} next {WHITE_WINS}"))
    fake_time.advance(60_000)
    history.new_journal().save(play(new_match(names=("张三", "Ann"), rule=Rule.RENJU), "h8 i9 j8"))

    def matches_snapshot(scene, size=(80, 24), **options):
        terms, keys = (SCENES | DETAILS)[scene]

        async def arrive(pilot):
            # How a small board scrolls depends on when it was laid out, so there each line waits.
            bursts = keys.splitlines(keepends=True) if size == (40, 12) else [keys]
            await (player := Player(pilot)).send("", *bursts)
            if options.get("ascii_only"):
                assert not [c for c in player.text if unicodedata.east_asian_width(c) == "A"]

        return snap_compare(make_app(terms, **options), terminal_size=size, run_before=arrive)

    return matches_snapshot


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.sample(view=["80x24"])
@pytest.mark.sample(scene=["game"])
def test_screen(compare, scene, view):
    size, options = VIEWS[view]
    assert compare(scene, size, **options)


@pytest.mark.parametrize("scene", DETAILS)
@pytest.mark.sample(scene=["typing", "foul", "proposals", "explorer", "board_26"])
def test_detail(compare, scene):
    assert compare(scene)


@pytest.mark.parametrize("scene", ["home", "setup", "game", "match_over", "colour", "restart"])
@pytest.mark.sample(scene=["game"])
def test_smallest_terminal(compare, scene):
    assert compare(scene, (40, 12))


@pytest.mark.parametrize("view", [*VIEWS, "40x12"])
@pytest.mark.parametrize("scene", ONLINE)
@pytest.mark.sample(view=["80x24"])
def test_online(snap_compare, make_app, local_server, monkeypatch, scene, view):
    codes = iter(["K7M2QX", "AAAAAA", "CCCCCC"])
    monkeypatch.setattr("gomoku_tui.server.identity.new_code", lambda length: next(codes))
    size, options = VIEWS.get(view, ((40, 12), {}))

    async def arrive(pilot):
        await (player := Player(pilot)).settle()
        await pilot.app.push_screen(LobbyScreen(pilot.app.services, await local_server.lobby("Cy")))
        await player.send("", ONLINE[scene], "", "")
        if scene == "lobby":
            local_server.pair(listed=True, rule="renju", clock_ms=300_000)
            local_server.bot("张三").ask("create", listed=True)
        elif scene == "table":
            (bob := local_server.bot("bob")).ask("join", code="K7M2QX")
            await player.send("", "\r", "")
            bob.ask("say", text="Good luck, and have fun!")
            bob.client_session.end()
        local_server.time.advance(60_000)
        await player.send("", "")

    assert snap_compare(make_app(None, **options), terminal_size=size, run_before=arrive)


@pytest.mark.parametrize("view", ["80x24", "chinese", "45x30"])
@pytest.mark.parametrize("scene", CLUB)
@pytest.mark.sample(view=["80x24"])
def test_club(snap_compare, make_app, local_server, monkeypatch, scene, view):
    codes = (letter * 6 for letter in "ACDEFGH")
    monkeypatch.setattr("gomoku_tui.server.identity.new_code", lambda length: next(codes))
    size, options = VIEWS.get(view, ((45, 30), {}))

    async def arrive(pilot):
        await (player := Player(pilot)).settle()
        ann, bob, *_others = bots = members(local_server, "ann bob 张三 di")
        code = (await ann.request("tournament_new", name="Friday Swiss"))["code"]
        for bot in bots:
            await bot.request("tournament_join", code=code)
        await ann.request("tournament_start", code=code)
        await local_server.advance(1000)
        black_wins(ann, bob)
        lobby = await local_server.lobby("admin")
        await pilot.app.push_screen(LobbyScreen(pilot.app.services, lobby))
        await local_server.advance(2000)
        await player.send("", *CLUB[scene].replace("v", DOWN).split("|"), "", "")

    assert snap_compare(make_app(None, **options), terminal_size=size, run_before=arrive)


@pytest.mark.parametrize("view", [*VIEWS, "40x12"])
@pytest.mark.parametrize("scene", STUDY)
@pytest.mark.sample(view=["80x24"])
def test_study(snap_compare, make_app, history, monkeypatch, tmp_path_factory, scene, view):
    monkeypatch.chdir(folder := tmp_path_factory.mktemp("games"))
    (folder / "club night.sgf").write_text(
        "(;PB[Ann]PW[张三]RE[B+R];B[hh])(;B[zz])(;SZ[20];B[aa];W[bb])"
    )
    monkeypatch.setattr("gomoku_tui.ui.study.file_picker._as_folder", lambda path: "./")
    monkeypatch.setattr("gomoku_tui.storage.files.Files.path", lambda _self, text: Path(text))
    game = read_games(
        b"(;PB[Ann]PW[Bob]RU[0]C[A short one.];B[hh];W[hg];B[ih];W[ig];B[jh];W[gi];B[kh])"
    )
    win = Win(Motif.OPEN_FOUR, 2, ("k8", "g8", "l8"))
    mistake = Mistake(6, MistakeKind.LEFT_THREE, ("g8", "j9", "k8"), allowed=win)
    review = Review([0.6, 0.7, 0.65, 0.6, 0.5, 0.4, 1, 1], [mistake], version=VERSION)
    history.studies.save_review(
        fingerprint(main_line_of(game[0]())), msgspec.json.encode(review).decode()
    )
    size, options = VIEWS.get(view, ((40, 12), {}))

    async def arrive(pilot):
        await Player(pilot).send("", *STUDY[scene].split("|"), "")

    app = make_app(GameFile(game), **options)
    assert snap_compare(app, terminal_size=size, run_before=arrive)


@pytest.mark.parametrize("size", [(45, 30), (50, 40), (200, 60)], ids="{0[0]}x{0[1]}".format)
@pytest.mark.parametrize("scene", ["home", "game", "match_over"])
@pytest.mark.sample(scene=["game"], size=[(45, 30)])
def test_phone_and_large_terminal(compare, scene, size):
    assert compare(scene, size)


@pytest.mark.parametrize("view", [*VIEWS, "45x30"])
@pytest.mark.sample(view=["80x24"])
def test_progress(snap_compare, make_app, history, view):
    fill_history(history)
    size, options = VIEWS.get(view, ((45, 30), {}))

    async def arrive(pilot):
        await pilot.app.workers.wait_for_complete()
        await Player(pilot).settle()

    assert snap_compare(make_app(Menu.PROGRESS, **options), terminal_size=size, run_before=arrive)


def test_large_stones(compare):
    assert compare("game", (130, 50))


@pytest.mark.parametrize("theme", ["paper", "midnight", "contrast", "colourblind"])
@pytest.mark.exhaustive
def test_theme(compare, home, theme):
    (home / "settings.toml").write_text(f"theme = '{theme}'")
    assert compare("game")
