"""Seeded random keys, clicks, pastes and resizes. GOMOKU_EVENTS sets how many in all."""

import asyncio
import os
from random import Random

import pytest

from gomoku_tui.core.opening import Opening
from gomoku_tui.core.setup import Computer
from gomoku_tui.play.seat_requests import joining
from gomoku_tui.ui.routes import Menu, ServerLobby
from tests.helpers import BLACK_WINS, championship, new_match, play
from tests.server.club.helpers import members
from tests.ui.player import DOWN, ESCAPE, LEFT, RIGHT, UP

STARTS = ["home", "game", "computer", "review", "puzzles", "table", "lessons", "run", "renju"]
STARTS += ["club", "tournament"]
EVENTS = int(os.environ.get("GOMOKU_EVENTS", 900))
EVENTS_A_RUN = min(500, EVENTS // len(STARTS))
BURST = 20
KEYS = [
    *"\r\r\r\r\r  \t\x7fabcdeghijklmnopqrstuvwxyyz>?:/!=#*\x0eH8-1,.[]张",
    *'%_@|^{}&+;"\x05\x06\x07\x0c\x12\x13',
    *[UP, DOWN, LEFT, RIGHT] * 4,
]
KEYS += ["\x1b[5~", "\x1b[6~", "\x1b[H", "\x1b[F", "\x1b[Z", "\x1b[3~"]
PASTES = [
    BLACK_WINS,
    "H8\nI9\n",
    "(;SZ[9]AB[aa];W[bb](;B[cc])(;B[bb]))(;B[zz])",
    "[b]\x07" * 40,
    "",
]


def random_event(random, width, height):
    x, y = random.randint(1, width), random.randint(1, height)
    click = f"\x1b[<35;{x};{y}M\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"
    paste = f"\x1b[200~{random.choice(PASTES)}\x1b[201~"
    return random.choices([random.choice(KEYS), click, paste], [30, 6, 1])[0]


async def enter_a_tournament(server):
    players = members(server, "cy di ed flo")
    new = await players[0].request("tournament_new", system="arena", break_seconds=1)
    for player in players:
        await player.request("tournament_join", code=new["code"])
    await players[0].request("tournament_start", code=new["code"])


@pytest.mark.every_frame
@pytest.mark.parametrize("seed", range(-(-EVENTS // EVENTS_A_RUN)))
@pytest.mark.sample(seed=[0, 3, 5])
async def test_nothing_crashes_or_hangs(
    start, sealed, local_server, history, home, pool, monkeypatch, seed
):
    (home / "settings.toml").write_text("coach = true\nlevel_follows = true")
    for module, name in [
        ("study.reviewer", "_NODES"),
        ("study.reviewer", "_SECOND_LOOK_NODES"),
        ("learn.attempt", "_ADVICE_NODES"),
        ("learn.judge", "_PROOF_NODES"),
        ("learn.judge", "_OPINION_NODES"),
        ("study.tactics", "_PLAY_OUT_NODES"),
    ]:
        monkeypatch.setattr(f"gomoku_tui.{module}.{name}", 2000)
    pool.longest_ms, random = 50, Random(seed)
    history.new_journal().save(play(new_match(), f"{BLACK_WINS} next h8"))
    (bob := local_server.bot("bob")).ask(
        "create", listed=True, terms={"size": 5, "opening": "swap2"}
    )
    kind = STARTS[seed % len(STARTS)]
    first = {
        "game": {"size": 5, "opening": Opening.SWAP2},
        "computer": {"size": 7, "computers": (None, Computer(1))},
        "renju": championship(random.choice(["soosyrv-8", "taraguchi-10"])),
        "review": Menu.EMPTY_BOARD,
        "lessons": Menu.LESSONS,
        "run": Menu.PUZZLE_RUN,
        "puzzles": Menu.PUZZLES,
        "table": ServerLobby(
            lobby=await local_server.lobby("ann"),
            seat_request=joining(bob.table["code"]),
        ),
        "club": ServerLobby(await local_server.lobby("admin")),
        "tournament": ServerLobby(await local_server.lobby("cy")),
    }.get(kind)
    async with start(first) as player:
        player.app.exit = lambda *_result, **_options: None
        if kind == "tournament":
            await enter_a_tournament(local_server)
        for _burst in range(EVENTS_A_RUN // BURST):
            async with asyncio.timeout(30):
                if random.random() < 0.25:
                    await player.resize(random.randint(10, 110), random.randint(4, 36))
                events = "".join(random_event(random, *player.app.size) for _event in range(BURST))
                await player.send(events, *[ESCAPE] * (random.random() < 0.5))
            local_server.time.advance(1000)
            bob.place(f"{random.choice('abcde')}{random.randint(1, 5)}")
            bob.do(random.choice(["next_round", "rematch", "undo", "offer_draw"]))
        del player.app.exit
        assert player.app.is_running
        assert player.text.strip(), player.app.screen_stack
