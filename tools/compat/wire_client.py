"""A client of the wire protocol that shares no code with the package."""

import asyncio
import hashlib
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import asyncssh
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from tools.compat.release import TIMEOUT_SECONDS

Message = dict[str, Any]

GUEST = "guest"  # The one user who connects without a key.


def key_of(name: str) -> asyncssh.SSHKey:
    """Derived from the name, so that the samples need no key file. It is no secret."""
    key = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(name.encode()).digest())
    text = key.private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.OpenSSH,
        serialization.NoEncryption(),
    )
    return asyncssh.import_private_key(text)


async def connect(port: int, name: str, key_owner: str = "") -> asyncssh.SSHClientConnection:
    keys = None if name == GUEST else [key_of(key_owner or name)]
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        client_keys=keys,
        password="",  # Without one, asyncssh does not try the method that lets a guest in.
        known_hosts=None,
        config=None,
        agent_path=None,
        connect_timeout=TIMEOUT_SECONDS,
    )


class WireClient:
    def __init__(self, process: asyncssh.SSHClientProcess[str]) -> None:
        self.latest: dict[str, Message] = {}  # By type.
        self._process = process

    def send(self, message: Message) -> None:
        self._process.stdin.write(json.dumps(message) + "\n")

    async def receive(self, seconds: float = TIMEOUT_SECONDS) -> Message:
        """Raises `TimeoutError`, or `EOFError` once the server has hung up."""
        async with asyncio.timeout(seconds):
            line = await self._process.stdout.readline()
        if not line:
            raise EOFError("The server has hung up.")
        message: Message = json.loads(line)
        self.latest[message["type"]] = message
        return message

    async def ask(self, kind: str, **fields: object) -> None:
        """Sends a request that must succeed, and reads up to its answer."""
        self.send({"type": kind, "id": 1, **fields})
        answer = await self.receive()
        while answer["type"] not in ("ok", "refused"):
            answer = await self.receive()
        assert answer["type"] == "ok", answer

    def hang_up(self) -> None:
        self._process.close()


async def open_client(connection: asyncssh.SSHClientConnection) -> WireClient:
    return WireClient(await connection.create_process(subsystem="gomoku"))


@asynccontextmanager
async def visiting(
    port: int, name: str, *, rejoin: str = "", key_owner: str = ""
) -> AsyncIterator[WireClient]:
    """A client that has said hello."""
    async with await connect(port, name, key_owner) as connection:
        client = await open_client(connection)
        await client.ask("hello", version=1, rejoin=rejoin)
        yield client
