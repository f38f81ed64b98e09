"""Runs the app in this terminal."""

import asyncio
import gc
import os
import sys
from argparse import SUPPRESS, Namespace
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import Final, get_args

from gomoku_tui.cli.common import Parser, User, fail
from gomoku_tui.client.network_access import LocalNetworkAccess
from gomoku_tui.engine import cache
from gomoku_tui.gomocup.external import ExternalEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.language import _, locale_language
from gomoku_tui.i18n.problems import dumb_terminal_text
from gomoku_tui.play.local_games import LocalGames
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.storage import paths
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.folder_lock import FolderInUse, shared_lock
from gomoku_tui.storage.settings import BoardStyle
from gomoku_tui.ui.routes import Route
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.terminal.interface import is_dumb

_MAX_THREADS: Final = 4

# The screen that goes above the home screen, or a way to get it that needs the network.
FirstRoute = Route | Callable[[LocalNetworkAccess], Awaitable[Route]]


def add_drawing_options(parser: Parser) -> None:
    text = _("draw the board as text, or as a picture by kitty's protocol or sixel")
    parser.add_choice("--board", get_args(BoardStyle), default=SUPPRESS, help=text)
    text = _("draw with ASCII characters only")
    parser.add_argument("--ascii", action="store_true", default=SUPPRESS, help=text)


def require_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        fail(_("This needs a terminal, and none is attached. Over SSH, use ssh -t."))
    if is_dumb(os.environ):
        fail(dumb_terminal_text())


def open_local_games(user: User) -> LocalGames:
    pool = EnginePool(2, threads=min(os.cpu_count() or 1, _MAX_THREADS))
    return LocalGames(user.history, TimeSource(), Random(), pool, ExternalEngine)


def launch(
    options: Namespace, user: User, local_games: LocalGames, first: FirstRoute | None = None
) -> None:
    require_terminal()
    gc.disable()  # Starting makes many objects and no garbage; collecting would only slow it.
    try:
        with shared_lock(paths.data_folder()):
            sys.exit(asyncio.run(_run(options, user, local_games, first)))
    except FolderInUse:
        fail(_("A backup is being restored. Try again when that has ended."))


async def _run(
    options: Namespace, user: User, local_games: LocalGames, first: FirstRoute | None
) -> int | None:
    # Textual is slow to import: not for --help.
    from gomoku_tui.cli.run_app import run_here
    from gomoku_tui.ui.app import GomokuApp

    loop = asyncio.get_running_loop()
    network = LocalNetworkAccess(user.history)
    services = Services(
        local_games,
        user.settings,
        locale_language(os.environ),
        network,
        Files(),
        network_name=lambda: user.settings.current.name or network.user_name,
    )
    route = await first(network) if callable(first) else first
    is_utf8 = sys.stdout.encoding.lower().replace("-", "") == "utf8"
    new_app = partial(
        GomokuApp,
        services,
        route,
        language=user.language,
        ascii_only=options.ascii or not is_utf8,
        board=options.board,
    )
    loop.call_later(1, gc.enable)
    compiling = asyncio.create_task(_compile_engine(local_games.pool))
    try:
        app = await run_here(new_app)
    finally:
        compiling.cancel()
        await local_games.pool.close()
        await network.close()
    if app.crash:
        raise app.crash
    return app.return_code


async def _compile_engine(pool: EnginePool) -> None:
    await asyncio.sleep(0.5)  # After the first frame.
    if not cache.is_complete():
        await pool.warm_up()
