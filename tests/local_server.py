"""A server in the test's own process, on fake time."""

import asyncio
import json
import sqlite3
from contextlib import closing
from functools import cache, partial

import asyncssh

from gomoku_tui.client import ssh
from gomoku_tui.client.remote_lobby import RemoteLobby
from gomoku_tui.club.swiss import pair_swiss
from gomoku_tui.protocol.address import LOOPBACK, Address
from gomoku_tui.protocol.keys import load_or_create_key
from gomoku_tui.server.client_session import ClientSession
from gomoku_tui.server.club.club import Club
from gomoku_tui.server.limits import Limits
from gomoku_tui.server.ssh_server import SshServer
from gomoku_tui.storage.database import Database
from gomoku_tui.storage.history import History
from gomoku_tui.storage.schema import MIGRATIONS, migrate
from gomoku_tui.storage.server_store import ServerStore
from tests.in_process_link import InProcessLink


class LocalServer:
    def __init__(self, folder, fake_time, pool):
        self.folder = folder
        self.time = fake_time
        path = folder / "server.db"
        if not path.exists():
            path.write_bytes(_empty_database())
        self.history = History(Database(path, "NORMAL"), fake_time.today)
        self.address = Address(LOOPBACK, 0)
        self._pool = pool
        self._lobbies = []
        self._ssh_server = None
        self.club = None
        self.restart()

    def restart(self, max_message_rate=10_000, **other_limits):
        """As after a kill: nothing is saved first."""
        self.time.timers.clear()
        if self.club:
            self.club.tournaments.stop()
        limits = Limits(max_message_rate=max_message_rate, **other_limits)
        self.club = Club(ServerStore(self.history), self._pool, self.time, limits, _pair_at_once)
        self.registry = self.club.registry
        self.club.restore()

    async def advance(self, milliseconds, step=250):
        """The server's tasks get their turns meanwhile."""
        for _step in range(milliseconds // step):
            self.time.advance(step)
            for _turn in range(20):
                await asyncio.sleep(0)

    async def listen(self, run_app=None, authorized_keys=None, admin_keys=()):
        self._ssh_server = SshServer(self.club, run_app, authorized_keys, admin_keys)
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

    def bot(self, name, key=None, rejoin="", features=None, admin=False):
        """An empty key makes a guest. Without `features`, its `hello` is that of release 1.0."""
        if key is None:
            key = f"key of {name}"
        bot = Bot(self.club, name, key, admin)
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
            self.club.stop()
        self.history.database.close()

    async def _connect(self, name):
        if self._ssh_server:
            return await ssh.connect(self.address, name, self.folder / name)
        visitor = self.club.admission.admit(f"key of {name}", name, "", name == "admin")
        return InProcessLink(self.club, visitor)


@cache
def _empty_database():
    """Creating the tables would take longer than most tests of the server do."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        migrate(connection, 0, len(MIGRATIONS))
        return connection.serialize()


async def _pair_at_once(tournament):
    return pair_swiss(tournament)


class Bot:
    """Speaks the wire protocol, and gets its answers at once."""

    def __init__(self, club, name, key, admin=False):
        self.messages = []
        self.hung_up = False
        admit = partial(club.admission.admit, key, name, is_admin=admin)
        self.client_session = ClientSession(club, admit, self._receive, self._hang_up)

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

    async def request(self, kind, **fields):
        """A request of the club. Returns its value, or the reason of the refusal or `bye`."""
        known = len(self.messages)
        self.client_session.receive(json.dumps({"type": kind, "id": 2, **fields}).encode() + b"\n")
        for _turn in range(10_000):
            for message in self.messages[known:]:
                if message["type"] in ("result", "refused", "bye"):
                    return message.get("reason", message.get("value"))
            await asyncio.sleep(0)
        raise AssertionError(f"{kind} got no answer")

    def news(self, topic):
        return [each["value"] for each in self.messages if each.get("topic") == topic][-1]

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
