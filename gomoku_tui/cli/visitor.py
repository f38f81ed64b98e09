"""The app that a visitor's terminal gets, and the commands that can follow `ssh HOST`."""

import logging
from dataclasses import dataclass
from random import Random
from typing import Any, Final

from gomoku_tui.core.setup import Setup
from gomoku_tui.gomocup.pool import Pool
from gomoku_tui.net.address import Address
from gomoku_tui.net.hall import Hall
from gomoku_tui.net.identity import Visitor
from gomoku_tui.net.link import InnerLink
from gomoku_tui.net.remote_lobby import RemoteLobby
from gomoku_tui.net.session import Admit
from gomoku_tui.net.terminal import Terminal
from gomoku_tui.play.club import Club
from gomoku_tui.play.lobby import Lobby, NetworkError
from gomoku_tui.storage.history import History
from gomoku_tui.storage.visitors import VisitorHistory, VisitorSettings
from gomoku_tui.ui.hosted import HostedApp
from gomoku_tui.ui.online.lobby import Errand, LobbyScreen, creating, joining
from gomoku_tui.ui.services import Services
from gomoku_tui.words.language import _, locale_language, speak
from gomoku_tui.words.network import obstacle_text, rejoin_line
from gomoku_tui.words.terms import default_names

_OPTIONS: Final[dict[str, dict[str, Any]]] = {
    "--ascii": {"ascii_only": True},
    "--lang=en": {"language": "en"},
    "--lang=zh": {"language": "zh"},
}


@dataclass
class Reception:
    """The app gets its visitor's history and settings, the lobby, and our engine. Nothing else."""

    hall: Hall
    history: History
    pool: Pool
    address: Address

    async def run_app(self, terminal: Terminal, admit: Admit) -> int:
        speak(locale_language({"LANG": "C", **terminal.environment}))
        words = " ".join(terminal.command.lower().split()).replace("--lang ", "--lang=").split()
        options = {k: v for word in words for k, v in _OPTIONS.get(word, {}).items()}
        errand, rejoin_code = None, ""
        match [word for word in words if word not in _OPTIONS]:
            case []:
                pass
            case ["new"]:
                errand = creating(Setup(default_names()))
            case ["join", code]:
                errand = joining(code)
            case ["watch", code]:
                errand = lambda lobby: lobby.watch(code)  # noqa: E731
            case ["rejoin", rejoin_code]:
                pass
            case _:
                _say(terminal, _("The commands are: new, join CODE, watch CODE, rejoin CODE."))
                return 2
        try:
            visitor = admit(rejoin_code)
        except NetworkError as error:
            _say(terminal, obstacle_text(error))
            return 1
        if visitor.rejoin_code:  # It stays on the screen if the connection drops.
            _say(terminal, rejoin_line(visitor.rejoin_code))
        self.hall.door.count(visitor, +1)
        try:
            status = await self._show(terminal, visitor, errand, options)
        finally:
            self.hall.door.count(visitor, -1)
        self._see_off(terminal, visitor, status)
        return status

    async def _show(
        self, terminal: Terminal, visitor: Visitor, errand: Errand | None, options: dict[str, Any]
    ) -> int:
        async def link() -> InnerLink:
            return InnerLink(self.hall, visitor)

        async def open_lobby() -> Lobby:
            lobbies.append(RemoteLobby(link, self.hall.timekeeper, self.address.invitation))
            await lobbies[-1].open()
            return lobbies[-1]

        lobbies: list[RemoteLobby] = []
        services = Services(
            Club(
                VisitorHistory(self.history, visitor.id), self.hall.timekeeper, Random(), self.pool
            ),
            VisitorSettings(self.history.database, visitor.id),
            locale_language({"LANG": "C", **terminal.environment}),
            open_lobby=open_lobby,
            in_network_game=lambda: bool(self.hall.match_of(visitor)),
        )
        try:
            lobby = await open_lobby()
            app = HostedApp(terminal, services, lambda s: LobbyScreen(s, lobby, errand), **options)
            await app.run_async()
        finally:
            for each in lobbies:  # A crashed app may not have closed its own.
                each.close()
        if app.crash:
            logging.getLogger("gomoku").error("A visitor's app failed.", exc_info=app.crash)
        return app.return_code or 0

    def _see_off(self, terminal: Terminal, visitor: Visitor, status: int) -> None:
        if terminal.ended_by:
            _say(terminal, obstacle_text(NetworkError(terminal.ended_by)))
        elif status:
            _say(
                terminal,
                _("Something went wrong, and the server has logged it. Your game is saved."),
            )
        if visitor.rejoin_code and self.hall.room_of(visitor):
            command = self.address.ssh("rejoin", visitor.rejoin_code)
            _say(terminal, _("To return to your seat: {command}").format(command=command))


def _say(terminal: Terminal, text: str) -> None:
    terminal.write(f"{text}\r\n")
