"""A server in the test's own process, on fake time."""

import json
from functools import partial

import asyncssh

from gomoku_tui.client import ssh
from gomoku_tui.client.remote_lobby import RemoteLobby
from gomoku_tui.protocol.address import LOOPBACK, Address
from gomoku_tui.protocol.keys import load_or_create_key
from gomoku_tui.server.client_session import ClientSession
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.room_registry import RoomRegistry
from gomoku_tui.server.ssh_server import SshServer
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.server_store import ServerStore
from tests.in_process_link import InProcessLink


class LocalServer:
    def __init__(self, folder, fake_time, pool):
        self.folder = folder
        self.time = fake_time
        self.history = History(Database(folder / "server.db", "NORMAL"), fake_time.today)
        self.address = Address(LOOPBACK, 0)
        self._pool = pool
        self._lobbies = []
        self._ssh_server = None
        self.restart()

    def restart(self, max_message_rate=10_000, **other_limits):
        """As after a kill: nothing is saved first."""
        self.time.timers.clear()
        limits = Limits(max_message_rate=max_message_rate, **other_limits)
        self.registry = RoomRegistry(ServerStore(self.history), self._pool, self.time, limits)
        self.registry.restore()

    async def listen(self, run_app=None, authorized_keys=None):
        self._ssh_server = SshServer(self.registry, run_app, authorized_keys)
        host_key = load_or_create_key(self.folder / "host_key")
        port = await self._ssh_server.listen(LOOPBACK, self.address.port, host_key)
        self.address = Address(LOOPBACK, port)
        return self._ssh_server

    async def lobby(self, name, **options):
        """Our own client. It connects over SSH if the server listens."""
        connect = partial(self._connect, name)
        lobby = RemoteLobby(connect, self.time, Address("example.org").invitation, **options)
        await lobby.open()
        self._lobbies.append(lobby)
        return lobby

    def ssh_connection(self, name="eve", client_keys=None):
        """A bare SSH connection. Without keys it is a guest's."""
        return asyncssh.connect(
            self.address.host,
            self.address.port,
            username=name,
            client_keys=client_keys,
            password="",
            known_hosts=None,
            agent_path=None,
            config=None,
        )

    def bot(self, name, key=None, rejoin="", features=None):
        """An empty key makes a guest. Without `features`, its `hello` is that of release 1.0."""
        if key is None:
            key = f"key of {name}"
        bot = Bot(self.registry, name, key)
        fields = {} if features is None else {"features": features}
        bot.ask("hello", version=1, rejoin=rejoin, **fields)
        return bot

    def pair(self, listed=False, features=None, **terms):
        """Ann and Bob at a new table."""
        ann = self.bot("ann", features=features)
        bob = self.bot("bob", features=features)
        assert ann.ask("create", terms=terms, listed=listed) == "ok"
        assert bob.ask("join", code=ann.table["code"].lower()) == "ok"
        return ann, bob

    async def close(self):
        for lobby in self._lobbies:
            lobby.close()
        if self._ssh_server:
            await self._ssh_server.stop()
        else:
            self.registry.stop()
        self.history.database.close()

    async def _connect(self, name):
        if self._ssh_server:
            return await ssh.connect(self.address, name, self.folder / name)
        visitor = self.registry.admission.admit(f"key of {name}", name, "")
        return InProcessLink(self.registry, visitor)


class Bot:
    """Speaks the wire protocol, and gets its answers at once."""

    def __init__(self, registry, name, key):
        self.messages = []
        self.hung_up = False
        admit = partial(registry.admission.admit, key, name)
        self.client_session = ClientSession(registry, admit, self._receive, self._hang_up)

    def last(self, kind):
        """The latest message of that type, or None."""
        for message in reversed(self.messages):
            if message["type"] == kind:
                return message
        return None

    @property
    def table(self):
        return self.last("table")

    @property
    def match(self):
        return self.table["match"]

    def ask(self, kind, **fields):
        """Returns "ok", or the reason of the refusal or `bye`."""
        line = json.dumps({"type": kind, "id": 1, **fields}) + "\n"
        self.client_session.receive(line.encode())
        answer = self.messages[-1]
        return answer.get("reason", answer["type"])

    def do(self, command):
        return self.ask("do", command=command)

    def place(self, move):
        return self.ask("place", move=move, turn=self.match["turn"])

    def answer(self, accept):
        return self.ask("answer", offer=self.match["offer"]["id"], accept=accept)

    def _receive(self, line):
        self.messages.append(json.loads(line))

    def _hang_up(self):
        self.hung_up = True


def alternate(first, second, moves):
    for number, move in enumerate(moves.split()):
        player = second if number % 2 else first
        assert player.place(move) == "ok"
