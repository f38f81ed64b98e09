"""Runs the app in this terminal."""

import asyncio
import gc
import os
import signal
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Awaitable, Callable
from random import Random
from typing import TYPE_CHECKING, Final

from gomoku_tui.cli.common import Parser, User, fail
from gomoku_tui.cli.outside import ThisComputer
from gomoku_tui.engine import cache
from gomoku_tui.gomocup.guest import GuestEngine
from gomoku_tui.gomocup.pool import Pool
from gomoku_tui.play.club import Club, Sitting
from gomoku_tui.play.timekeeper import Timekeeper
from gomoku_tui.words.language import _, locale_language

if TYPE_CHECKING:  # Textual is slow to import: not for --help.
    from gomoku_tui.ui.app import FirstScreen
    from gomoku_tui.ui.services import Outside

_MOST_THREADS: Final = 4

# Does what must come before the app opens, and tells which screen goes above the home screen.
Arrival = Callable[["Outside"], Awaitable["FirstScreen"]]


def add_ascii_option(parser: Parser) -> None:
    text = _("draw with ASCII characters only")
    parser.add_argument("--ascii", action="store_true", default=SUPPRESS, help=text)


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        fail(_("This needs a terminal, and none is attached. Over SSH, use ssh -t."))


def open_club(user: User) -> Club:
    pool = Pool(2, threads=min(os.cpu_count() or 1, _MOST_THREADS))
    return Club(user.history, Timekeeper(), Random(), pool, GuestEngine)


def at_the_board(sitting: Sitting) -> Arrival:
    async def arrive(_outside: "Outside") -> "FirstScreen":
        from gomoku_tui.ui.screens.game import GameScreen

        return lambda services: GameScreen(services, sitting)

    return arrive


def launch(options: Namespace, user: User, club: Club, arrival: Arrival | None = None) -> None:
    require_terminal()
    gc.disable()  # Starting makes many objects and no garbage; collecting would only slow it.
    sys.exit(asyncio.run(_run(options, user, club, arrival)))


async def _run(options: Namespace, user: User, club: Club, arrival: Arrival | None) -> int | None:
    from gomoku_tui.ui.app import GomokuApp
    from gomoku_tui.ui.services import Services

    outside, loop = ThisComputer(user.history), asyncio.get_running_loop()
    speaks_utf8 = sys.stdout.encoding.lower().replace("-", "") == "utf8"
    app = GomokuApp(
        Services(club, user.settings, locale_language(os.environ), outside),
        await arrival(outside) if arrival else None,
        language=user.language,
        ascii_only=options.ascii or not speaks_utf8,
    )

    def stop(number: int, _frame: object) -> None:
        loop.call_soon_threadsafe(app.exit, None, 128 + number)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, stop)
    loop.call_later(1, gc.enable)
    compiling = asyncio.create_task(_compile_engine(club.pool))
    try:
        await app.run_async()
    finally:
        compiling.cancel()
        await club.pool.close()
        await outside.close()
    if app.crash:
        raise app.crash
    return app.return_code


async def _compile_engine(pool: Pool) -> None:
    await asyncio.sleep(0.5)  # After the first frame.
    if not cache.is_complete():
        await pool.warm_up()
