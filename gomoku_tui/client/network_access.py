"""What an app on the player's own computer can do on the network: join a server, and host one."""

import getpass
from functools import partial
from typing import TYPE_CHECKING

from gomoku_tui.client.server_subprocess import ServerSubprocess
from gomoku_tui.core.match import Match
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.storage import paths
from gomoku_tui.storage.history import History, OnStored

if TYPE_CHECKING:
    from gomoku_tui.protocol.address import Address
    from gomoku_tui.protocol.club_access import ClubLobby


class LocalNetworkAccess:
    """Its methods import the network's modules, because asyncssh would slow every start-up."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._server = ServerSubprocess()

    @property
    def user_name(self) -> str:
        try:
            return getpass.getuser()
        except (KeyError, OSError):
            return "player"

    @property
    def is_hosting(self) -> bool:
        return self._server.is_started

    async def join(self, address: str, name: str) -> "ClubLobby":
        from gomoku_tui.protocol.address import Address, split_name

        name_in_address, address = split_name(address)
        server = Address.parse(address)
        return await self._open_lobby(server, name_in_address or name, invite_to=server, own=False)

    async def host(self, name: str, *, local_network: bool, port: int = 0) -> "ClubLobby":
        from gomoku_tui.protocol.address import EVERY_INTERFACE, LOOPBACK, Address, reachable_as

        host = EVERY_INTERFACE if local_network else LOOPBACK
        port = await self._server.listen_on(host, port)
        invite_to = Address(reachable_as(host), port)
        return await self._open_lobby(Address(LOOPBACK, port), name, invite_to=invite_to, own=True)

    async def close(self) -> None:
        await self._server.stop()

    async def _open_lobby(
        self, address: "Address", name: str, *, invite_to: "Address", own: bool
    ) -> "ClubLobby":
        from gomoku_tui.client import ssh
        from gomoku_tui.client.remote_lobby import RemoteLobby

        def keep(match: Match, label: str, on_stored: OnStored) -> None:
            self._history.save_remote_match(match, f"{address} {label}", on_stored)

        name = name or self.user_name
        connect = partial(ssh.connect, address, name, paths.data_folder(), own=own)
        lobby = RemoteLobby(connect, TimeSource(), invite_to.invitation, keep)
        await lobby.open()
        return lobby
