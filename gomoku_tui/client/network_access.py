"""What a local app can do beyond its own window: join a server, and host one."""

import asyncio
import getpass
import os
import re
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

from gomoku_tui.core.match import Match
from gomoku_tui.play.lobby import Lobby, NetworkError, NetworkErrorKind
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.storage import paths
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.history import History
from gomoku_tui.storage.problems import StorageError

if TYPE_CHECKING:
    from gomoku_tui.protocol.address import Address

_FOLDER: Final = Path(__file__).parents[2]  # Not the user's, which may hold an asyncssh.py.


class LocalNetworkAccess:
    """`net` is imported when it is needed: asyncssh is slow to load."""

    def __init__(self, history: History) -> None:
        self.files = Files()
        self._history = history
        self._address = ("", 0)
        self._server: asyncio.subprocess.Process | None = None

    @property
    def user_name(self) -> str:
        try:
            return getpass.getuser()
        except (KeyError, OSError):
            return "player"

    @property
    def is_hosting(self) -> bool:
        return bool(self._server)

    async def join(self, address: str, name: str) -> Lobby:
        from gomoku_tui.protocol.address import Address

        server = Address.parse(address)
        return await self._visit(server, server, name, own=False)

    async def host(self, name: str, *, local_network: bool) -> Lobby:
        from gomoku_tui.protocol.address import EVERY_INTERFACE, LOOPBACK, Address, reachable_as

        host = EVERY_INTERFACE if local_network else LOOPBACK
        if not (self._server and self._server.returncode is None and self._address[0] == host):
            self._address = host, await self._start_server(host)
        port = self._address[1]
        near, shown = Address(LOOPBACK, port), Address(reachable_as(host), port)
        return await self._visit(near, shown, name, own=True)

    async def close(self) -> None:
        """The server ends when its input does, so it cannot outlive even a killed app."""
        server, self._server = self._server, None
        if server and server.stdin:
            server.stdin.close()
            await server.communicate()

    async def _start_server(self, host: str) -> int:
        await self.close()
        self._server = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "gomoku_tui", "serve", "--for-app", "--host", host),
            *("--idle-seconds", str(10**7)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            cwd=_FOLDER,
            env={**os.environ, "GOMOKU_HOME": str(paths.data_folder().absolute())},
            start_new_session=True,  # It must see the app out, after a hang-up too.
        )
        assert self._server.stdout
        last = ""
        async for line in self._server.stdout:
            if re.fullmatch("[0-9]+", last := line.decode(errors="replace").strip()):
                return int(last)
        raise NetworkError(NetworkErrorKind.NOT_HOSTED, last.removeprefix("gomoku: "))

    async def _visit(self, address: "Address", shown: "Address", name: str, *, own: bool) -> Lobby:
        from gomoku_tui.client.remote_lobby import RemoteLobby
        from gomoku_tui.client.ssh import connect

        def keep(match: Match, label: str) -> None:
            with suppress(StorageError):  # The server has it, and the history says what is wrong.
                self._history.save_remote_match(match, f"{address} {label}")

        dial = partial(connect, address, name or self.user_name, paths.data_folder(), own=own)
        await (lobby := RemoteLobby(dial, TimeSource(), shown.invitation, keep)).open()
        return lobby
