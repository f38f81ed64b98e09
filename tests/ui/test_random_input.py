"""Seeded random keys, clicks, pastes and resizes, starting from each screen and dialog in turn.

GOMOKU_EVENTS sets how many there are in all.
"""

import asyncio
import os
from math import ceil
from random import Random
from typing import NamedTuple

import pytest

from gomoku_tui import Position
from gomoku_tui.core.clock import TimeControl
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.setup import Computer, Start
from gomoku_tui.play.local_games import LocalGames
from gomoku_tui.play.seat_requests import joining
from gomoku_tui.ui.routes import Menu, ServerLobby
from tests.helpers import BLACK_WINS, championship, new_match, play, until
from tests.server.club.helpers import members
from tests.ui.pages import leaf_page_classes
from tests.ui.player import DOWN, ESCAPE, LEFT, RIGHT, UP, typed


class Click(NamedTuple):
    label: str


class Visitor(NamedTuple):
    """Starts in the lobby of the test's own server, or at Bob's table there."""

    name: str
    joins_bob: bool = False


ADMIN = Visitor("admin")
COMPUTER = {"computers": (None, Computer(1))}
FOUR = Position.from_stones(["h8", "i8", "j8", "k8"], ["g8", "a15", "o1"], to_move="black")
TOURNAMENT = [Click("Tournaments"), Click("Friday")]

# The page's class, where the app opens, and the keys and clicks that lead from there to the page.
STARTS = [
    ("HomeScreen", None),
    ("TwoPlayersForm", Menu.TWO_PLAYERS),
    ("ComputerForm", Menu.COMPUTER),
    ("SettingsScreen", Menu.SETTINGS),
    ("HistoryScreen", Menu.HISTORY),
    ("GameScreen", {"size": 5, "opening": Opening.SWAP2, "time": TimeControl(bank=5000)}),
    ("GameScreen", {"size": 7, **COMPUTER}),
    ("GameScreen", championship("rif"), typed("h8 h9 h7"), "b", typed("h6 g8")),
    ("ColourDialog", championship("taraguchi-10"), "h8\rwh9\rbi9\rwg7\r"),
    ("NumberDialog", championship("soosyrv-8"), typed("h8 h9 h7"), "b", typed("h6")),
    ("ResultDialog", {}, typed(BLACK_WINS)),
    ("ConfirmDialog", {"size": 19}, "\rr\r"),
    ("HelpDialog", {}, "?"),
    ("SideQuestion", {"start": Start.of(FOUR), **COMPUTER}, typed("c3")),
    ("LessonList", Menu.LESSONS),
    ("ExerciseScreen", Menu.LESSONS, "\r"),
    ("ExerciseScreen", Menu.PUZZLE_RUN),
    ("ThemeList", Menu.PUZZLES, "/"),
    ("ProgressScreen", Menu.PROGRESS),
    ("LatestGames", Menu.REVIEW),
    ("ReviewScreen", Menu.REVIEW, "\r"),
    ("PasteDialog", Menu.EMPTY_BOARD, "\x16"),
    ("FilePicker", Menu.EMPTY_BOARD, "\x0f"),
    ("GamePicker", Menu.EMPTY_BOARD, "\x0f", Click("games.sgf")),
    ("SaveForm", Menu.EMPTY_BOARD, typed("h8"), "\x13"),
    ("RuleForm", Menu.EMPTY_BOARD, "\x12"),
    ("AnalysisForm", Menu.EMPTY_BOARD, "\x05"),
    ("PlayOnForm", Menu.EMPTY_BOARD, typed("h8"), "p"),
    ("FilterForm", Menu.EXPLORER, "\x0c"),
    ("VisitList", Menu.EXPLORER, "\x07"),
    ("HostForm", Menu.HOST),
    ("JoinForm", Menu.JOIN),
    ("LobbyScreen", ADMIN),
    ("GameScreen", Visitor("ann", joins_bob=True)),
    ("GameScreen", Visitor("cy")),  # The tournament seats him.
    ("TextDialog", ADMIN, "c"),
    ("TableForm", ADMIN, "n"),
    ("InviteDialog", ADMIN, "n", "\r"),
    ("SlowInviteDialog", ADMIN, "n", f"{DOWN * 4}{RIGHT}\r"),
    ("PastGamesScreen", ADMIN, Click("History")),
    ("QuickGamePage", ADMIN, Click("Quick game")),
    ("TournamentListPage", ADMIN, Click("Tournaments")),
    ("TournamentForm", ADMIN, Click("Tournaments"), Click("New tournament")),
    ("TournamentPage", ADMIN, *TOURNAMENT),
    ("ResultsPage", ADMIN, *TOURNAMENT, Click("Every result")),
    ("PeoplePage", ADMIN, Click("People")),
    ("ProfilePage", ADMIN, Click("People"), Click("bob")),
    ("ChallengeForm", ADMIN, Click("People"), Click("bob"), Click("Challenge")),
    ("RatingsPage", ADMIN, Click("Ratings")),
    ("AccountPage", ADMIN, Click("Account")),
    ("AdminPage", ADMIN, Click("Admin")),
]

BURST = 20
MOST_BURSTS_A_RUN = 10
BURSTS = ceil(int(os.environ.get("GOMOKU_EVENTS", len(STARTS) * BURST)) / BURST)
BURSTS_A_RUN = min(MOST_BURSTS_A_RUN, ceil(BURSTS / len(STARTS)))
RUNS = [(seed, STARTS[seed % len(STARTS)]) for seed in range(ceil(BURSTS / BURSTS_A_RUN))]

KEYS = [
    *"\r\r\r\r\r  \t\x7fabcdeghijklmnopqrstuvwxyyz>?:/!=#*\x0eH8-1,.[]张",
    *'%_@|^{}&+;"\x05\x06\x07\x0c\x0f\x12\x13\x16\x19',
    *[UP, DOWN, LEFT, RIGHT] * 4,
    *["\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F", "\x1b[Z", "\x1b[3~"],
]
TREES = "(;SZ[9]AB[aa];W[bb](;B[cc])(;B[bb]))(;B[zz])"
PASTES = [BLACK_WINS, "H8\nI9\n", TREES, "[b]\x07" * 40, ""]
SEARCH_LIMITS = [
    "study.reviewer._NODES",
    "study.reviewer._SECOND_LOOK_NODES",
    "study.tactics._PLAY_OUT_NODES",
    "learn.attempt._ADVICE_NODES",
    "learn.judge._PROOF_NODES",
    "learn.judge._OPINION_NODES",
]


@pytest.fixture
def local_games(history, fake_time, pool):
    """Without other engines, or random text in the settings would be run as a command."""
    return LocalGames(history, fake_time, Random(1), pool)


@pytest.fixture
def furnished(home, history, pool, monkeypatch):
    """Something for each screen to show, and short searches."""
    (home / "settings.toml").write_text("coach = true\nlevel_follows = true")
    (home / "games.sgf").write_text(TREES)
    history.new_journal().save(play(new_match(), f"{BLACK_WINS} next h8"))
    pool.longest_ms = 50
    for name in SEARCH_LIMITS:
        monkeypatch.setattr(f"gomoku_tui.{name}", 2000)


async def start_a_tournament(server):
    players = members(server, "cy di ed flo")
    new = await players[0].request("tournament_new", name="Friday", system="arena", break_seconds=1)
    for player in players:
        await player.request("tournament_join", code=new["code"])
    await players[0].request("tournament_start", code=new["code"])
    await server.advance(2000)


async def arrive(player, page, steps):
    for step in steps:
        if isinstance(step, Click):
            await player.shown(step.label)
            await player.click(step.label)
        else:
            await player.send(step)
    await until(lambda: type(player.app.screen).__name__ == page)
    await player.settle()


def random_event(random, width, height):
    x, y = random.randint(1, width), random.randint(1, height)
    click = f"\x1b[<35;{x};{y}M\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"
    wheel = f"\x1b[<{random.choice([64, 65])};{x};{y}M"
    paste = f"\x1b[200~{random.choice(PASTES)}\x1b[201~"
    return random.choices([random.choice(KEYS), click, wheel, paste], [30, 6, 1, 1])[0]


async def send_a_burst(player, random):
    if random.random() < 0.25:
        await player.resize(random.randint(10, 110), random.randint(4, 36))
    await player.send("".join(random_event(random, *player.app.size) for _event in range(BURST)))
    if random.random() < 0.3:
        await player.send(ESCAPE)


def test_every_screen_and_dialog_is_a_start():
    assert {page.__name__ for page in leaf_page_classes()} <= {start[0] for start in STARTS}


@pytest.mark.every_frame
@pytest.mark.sample(seed=[6, 15, 20])
@pytest.mark.usefixtures("sealed", "furnished")
@pytest.mark.parametrize(("seed", "way"), RUNS, ids=[f"{seed}-{way[0]}" for seed, way in RUNS])
async def test_nothing_crashes_or_hangs(start, local_server, fake_time, seed, way):
    page, route, *steps = way
    random = Random(seed)
    bob = local_server.bot("bob")
    bob.ask("create", listed=True, terms={"size": 5, "opening": "swap2"})
    if isinstance(route, Visitor):
        await start_a_tournament(local_server)
        seat_request = joining(bob.table["code"]) if route.joins_bob else None
        route = ServerLobby(await local_server.lobby(route.name), seat_request)
    async with start(route) as player:
        await arrive(player, page, steps)
        player.app.exit = lambda *_result, **_options: None
        for _burst in range(BURSTS_A_RUN):
            async with asyncio.timeout(30):
                await send_a_burst(player, random)
            fake_time.advance(1000)
            bob.place(f"{random.choice('abcde')}{random.randint(1, 5)}")
            bob.do(random.choice(["next_round", "rematch", "undo", "offer_draw"]))
        del player.app.exit
        assert player.app.is_running
        assert player.text.strip(), player.app.screen_stack
