"""A server in the test's own process, on fake time."""

import json
from functools import partial

from gomoku_tui.client import ssh as client
from gomoku_tui.client.remote_lobby import RemoteLobby
from gomoku_tui.protocol import keys
from gomoku_tui.protocol.address import Address
from gomoku_tui.server.client_session import ClientSession
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.link import InProcessLink
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.server.ssh_server import Server
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.server_store import ServerStore

ROOMY = {"max_message_rate": 10_000}


class LocalServer:
    def __init__(self, folder, fake_time, pool):
        self.folder, self.time, self._pool = folder, fake_time, pool
        self.history = History(Database(folder / "server.db", "NORMAL"), fake_time.today)
        self.address = Address("127.0.0.1", 0)
        self._lobbies, self._server = [], None
        self.restart()

    def restart(self, **limits):
        """As after a kill: nothing is saved on the way out."""
        self.time.timers.clear()
        self.registry = RoomRegistry(
            ServerStore(self.history), self._pool, self.time, Limits(**ROOMY | limits)
        )
        self.registry.restore()

    async def listen(self, run_app=None, allowed=None):
        self._server = Server(self.registry, run_app, allowed)
        port = await self._server.listen(*self.address, keys.own_key(self.folder / "host_key"))
        self.address = self.address._replace(port=port)
        return self._server

    async def lobby(self, name, **options):
        """Over SSH if the server listens."""

        async def link():
            return InProcessLink(
                self.registry, self.registry.admission.admit(f"key of {name}", name, "")
            )

        if self._server:
            link = partial(client.connect, self.address, name, self.folder / name)
        lobby = RemoteLobby(link, self.time, Address("example.org").invitation, **options)
        await lobby.open()
        self._lobbies.append(lobby)
        return lobby

    def bot(self, name, key=None, rejoin=""):
        return Bot(self.registry, name, f"key of {name}" if key is None else key, rejoin)

    def pair(self, listed=False, **terms):
        ann, bob = self.bot("ann"), self.bot("bob")
        assert ann.ask("create", terms=terms, listed=listed) == "ok"
        assert bob.ask("join", code=ann.table["code"].lower()) == "ok"
        return ann, bob

    async def close(self):
        for lobby in self._lobbies:
            lobby.close()
        await self._server.stop() if self._server else self.registry.stop()
        self.history.database.close()


class Bot:
    """Speaks the wire protocol, and gets its answers at once."""

    def __init__(self, registry, name, key, rejoin):
        self.heard, self.hung_up = [], False
        self.client_session = ClientSession(
            registry,
            partial(registry.admission.admit, key, name),
            lambda line: self.heard.append(json.loads(line)),
            partial(setattr, self, "hung_up", True),
        )
        self.ask("hello", version=1, rejoin=rejoin)

    def last(self, kind):
        return next((each for each in reversed(self.heard) if each["type"] == kind), None)

    @property
    def table(self):
        return self.last("table")

    @property
    def match(self):
        return self.table["match"]

    def ask(self, kind, **fields):
        self.client_session.receive(json.dumps({"type": kind, "id": 1, **fields}).encode() + b"\n")
        return self.heard[-1].get("reason", self.heard[-1]["type"])

    def do(self, command):
        return self.ask("do", command=command)

    def place(self, move):
        return self.ask("place", move=move, turn=self.match["turn"])

    def answer(self, accept):
        return self.ask("answer", offer=self.match["offer"]["id"], accept=accept)


def alternate(first, second, moves):
    for number, move in enumerate(moves.split()):
        assert (second if number % 2 else first).place(move) == "ok"
