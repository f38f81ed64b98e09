"""The app that a visitor's terminal gets. Run as a program, this is one of a server's workers."""

import asyncio
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Final

from gomoku_tui.client.remote_lobby import RemoteLobby
from gomoku_tui.core.setup import Setup
from gomoku_tui.i18n.language import locale_language, use_language
from gomoku_tui.i18n.terms import default_names
from gomoku_tui.play.local_games import LocalGames
from gomoku_tui.play.seat_requests import SeatRequest, creating, joining, watching
from gomoku_tui.server.log import log, log_storage_problem
from gomoku_tui.server.workers.child.app_session import AppSession
from gomoku_tui.server.workers.child.main import run_worker
from gomoku_tui.server.workers.frames import Destination
from gomoku_tui.storage.database import open_database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.storage.visitors import VisitorHistory, VisitorSettings
from gomoku_tui.ui.app import GomokuApp
from gomoku_tui.ui.game.screen import GameScreen
from gomoku_tui.ui.routes import LocalGame, Route, ServerLobby
from gomoku_tui.ui.services import Services

_LAST_CALLBACKS_SECONDS: Final = 1  # An app that has ended may still have some due.


async def run_visitor_app(server_history: History, session: AppSession) -> int:
    """The app gets its visitor's history and settings, the lobby, and our engine. Nothing else."""
    start = session.start
    language = locale_language({"LANG": "C", **start.environment})
    use_language(language)
    history = VisitorHistory(server_history, start.visitor_id)

    async def open_lobby() -> RemoteLobby:
        keep = history.save_remote_match
        lobby = RemoteLobby(session.connect, session.time_source, start.address.invitation, keep)
        lobbies.append(lobby)
        await lobby.open()
        return lobby

    lobbies: list[RemoteLobby] = []
    services = Services(
        LocalGames(history, session.time_source, Random(), session.engines),
        await VisitorSettings.load(server_history.database, start.visitor_id),
        language,
        open_lobby=open_lobby,
        in_network_game=lambda: session.in_network_game,
        network_name=lambda: lobbies[-1].name if lobbies else "",
    )
    try:
        route = await _resume_local_game(services, start.destination)
        route = route or ServerLobby(await open_lobby(), _seat_request(start.destination))
        app = GomokuApp(
            services,
            route,
            terminal=session.terminal,
            language=start.display.language,
            ascii_only=start.display.ascii_only,
            board=start.display.board,
        )
        session.terminal.on_write = lambda: session.report_state(app.language, _local_match_id(app))
        await app.run_async()
    finally:
        session.terminal.on_write = lambda: None
        for lobby in lobbies:  # A crashed app may not have closed its own.
            lobby.close()
    if app.crash:
        log.error("A visitor's app failed.", exc_info=app.crash)
    asyncio.get_running_loop().call_later(_LAST_CALLBACKS_SECONDS, app.break_cycles)
    return app.return_code or 0


async def _resume_local_game(services: Services, destination: Destination) -> Route | None:
    if destination.kind == "local game":
        with suppress(StorageError):  # The history screen reports the problem.
            return LocalGame(await services.local_games.resume(destination.match_id))
    return None


def _seat_request(destination: Destination) -> SeatRequest | None:
    match destination.kind:
        case "new":
            return creating(Setup(default_names()))
        case "join":
            return joining(destination.code)
        case "watch":
            return watching(destination.code)
    return None


def _local_match_id(app: GomokuApp) -> int | None:
    """Of the game that is being played at a table in this process."""
    for screen in app.screen_stack:
        if isinstance(screen, GameScreen):
            return screen.unfinished_local_match_id
    return None


def main(database_path: Path) -> None:
    import_module("gomoku_tui.ui.online.lobby")  # Now, and not while the first visitor waits.
    with open_database(database_path, log_storage_problem, "NORMAL") as database:
        run_worker(partial(run_visitor_app, History(database)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
