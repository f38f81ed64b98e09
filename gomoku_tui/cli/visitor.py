"""The app that a visitor's terminal gets, and the commands that can follow `ssh HOST`."""

import logging
import re
from dataclasses import dataclass
from random import Random
from typing import Any, Final, get_args

from gomoku_tui.client.remote_lobby import RemoteLobby
from gomoku_tui.core.setup import Setup
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.i18n.language import _, locale_language, use_language
from gomoku_tui.i18n.network import network_error_text, rejoin_line
from gomoku_tui.i18n.problems import dumb_terminal_text
from gomoku_tui.i18n.terms import default_names
from gomoku_tui.play.lobby import Lobby, NetworkError
from gomoku_tui.play.local_games import LocalGames
from gomoku_tui.play.seat_requests import SeatRequest, creating, joining, watching
from gomoku_tui.protocol.address import Address
from gomoku_tui.server.client_session import Admit
from gomoku_tui.server.identity import Visitor
from gomoku_tui.server.link import InProcessLink
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.server.terminal import Terminal
from gomoku_tui.storage.history import History
from gomoku_tui.storage.settings import BoardStyle
from gomoku_tui.storage.visitors import VisitorHistory, VisitorSettings
from gomoku_tui.ui.app import GomokuApp
from gomoku_tui.ui.routes import ServerLobby
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.terminal.interface import is_dumb

_OPTIONS: Final[dict[str, dict[str, Any]]] = {
    "--ascii": {"ascii_only": True},
    "--lang=en": {"language": "en"},
    "--lang=zh": {"language": "zh"},
    **{f"--board={style}": {"board": style} for style in get_args(BoardStyle)},
}


@dataclass
class VisitorAppFactory:
    """The app gets its visitor's history and settings, the lobby, and our engine. Nothing else."""

    registry: RoomRegistry
    history: History
    pool: EnginePool
    address: Address

    async def run_app(self, terminal: Terminal, admit: Admit) -> int:
        use_language(locale_language({"LANG": "C", **terminal.environment}))
        if is_dumb(terminal.environment):
            _say(terminal, dumb_terminal_text())
            return 2
        words, options = _split_command(terminal.command)
        seat_request = None
        rejoin_code = ""
        match words:
            case []:
                pass
            case ["new"]:
                seat_request = creating(Setup(default_names()))
            case ["join", code]:
                seat_request = joining(code)
            case ["watch", code]:
                seat_request = watching(code)
            case ["rejoin", rejoin_code]:
                pass
            case _:
                _say(terminal, _("The commands are: new, join CODE, watch CODE, rejoin CODE."))
                return 2
        try:
            visitor = admit(rejoin_code)
        except NetworkError as error:
            _say(terminal, network_error_text(error))
            return 1
        if visitor.rejoin_code:  # It stays on the screen if the connection drops.
            _say(terminal, rejoin_line(visitor.rejoin_code))
        self.registry.admission.add_connection(visitor)
        try:
            status = await self._show(terminal, visitor, seat_request, options)
        finally:
            self.registry.admission.remove_connection(visitor)
        self._say_goodbye(terminal, visitor, status)
        return status

    async def _show(
        self,
        terminal: Terminal,
        visitor: Visitor,
        seat_request: SeatRequest | None,
        options: dict[str, Any],
    ) -> int:
        async def link() -> InProcessLink:
            return InProcessLink(self.registry, visitor)

        async def open_lobby() -> Lobby:
            time_source = self.registry.time_source
            keep = history.save_remote_match
            lobby = RemoteLobby(link, time_source, self.address.invitation, keep)
            lobbies.append(lobby)
            await lobby.open()
            return lobby

        history = VisitorHistory(self.history, visitor.id)
        lobbies: list[RemoteLobby] = []
        services = Services(
            LocalGames(history, self.registry.time_source, Random(), self.pool),
            VisitorSettings(self.history.database, visitor.id),
            locale_language({"LANG": "C", **terminal.environment}),
            open_lobby=open_lobby,
            in_network_game=lambda: bool(self.registry.match_of(visitor)),
        )
        try:
            lobby = await open_lobby()
            route = ServerLobby(lobby, seat_request)
            app = GomokuApp(services, route, terminal=terminal, **options)
            await app.run_async()
        finally:
            for each in lobbies:  # A crashed app may not have closed its own.
                each.close()
        if app.crash:
            logging.getLogger("gomoku").error("A visitor's app failed.", exc_info=app.crash)
        return app.return_code or 0

    def _say_goodbye(self, terminal: Terminal, visitor: Visitor, status: int) -> None:
        if terminal.ended_by:
            _say(terminal, network_error_text(NetworkError(terminal.ended_by)))
        elif status:
            _say(
                terminal,
                _("Something went wrong, and the server has logged it. Your game is saved."),
            )
        if visitor.rejoin_code and self.registry.room_of(visitor):
            command = self.address.ssh("rejoin", visitor.rejoin_code, name=visitor.untagged_name)
            _say(terminal, _("To return to your seat: {command}").format(command=command))


def _split_command(command: str) -> tuple[list[str], dict[str, Any]]:
    """The words of the command, and the app's arguments that its options stand for."""
    words = []
    options: dict[str, Any] = {}
    for word in re.sub(r"(--lang|--board)\s+", r"\1=", command.lower()).split():
        if word in _OPTIONS:
            options |= _OPTIONS[word]
        else:
            words.append(word)
    return words, options


def _say(terminal: Terminal, text: str) -> None:
    terminal.write(f"{text}\r\n")
