"""Runs the app in this terminal."""

import asyncio
import gc
import os
import signal
import sys
from argparse import Namespace
from random import Random

from gomoku_tui.cli.common import User, fail
from gomoku_tui.engine import cache
from gomoku_tui.gomocup.pool import Pool
from gomoku_tui.play.club import Club, Sitting
from gomoku_tui.play.timekeeper import Timekeeper
from gomoku_tui.words.language import _, locale_language


def require_terminal() -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        fail(_("This needs a terminal, and none is attached. Over SSH, use ssh -t."))


def open_club(user: User) -> Club:
    return Club(user.history, Timekeeper(), Random(), Pool(1))


def launch(options: Namespace, user: User, club: Club, sitting: Sitting | None) -> None:
    require_terminal()
    gc.disable()  # Starting makes many objects and no garbage; collecting would only slow it.

    from gomoku_tui.ui.app import GomokuApp  # Textual is slow to import: not for --help.
    from gomoku_tui.ui.services import Services

    services = Services(club, user.settings, locale_language(os.environ))
    speaks_utf8 = sys.stdout.encoding.lower().replace("-", "") == "utf8"
    app = GomokuApp(
        services, sitting, language=user.language, ascii_only=options.ascii or not speaks_utf8
    )

    async def run() -> None:
        loop = asyncio.get_running_loop()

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

    asyncio.run(run())
    sys.exit(app.return_code)


async def _compile_engine(pool: Pool) -> None:
    await asyncio.sleep(0.5)  # After the first frame.
    if not cache.is_complete():
        await pool.warm_up()
