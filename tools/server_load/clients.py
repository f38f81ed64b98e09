"""Programs and terminals that connect to a server on loopback, as guests."""

import asyncio
import json
import re
from collections.abc import Callable
from typing import Any, Final, TypeVar

import asyncssh

_TIMEOUT_SECONDS: Final = 120
_OUTPUT_BYTES_KEPT: Final = 50_000
_ESCAPE_CODE: Final = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]")


class Client(asyncssh.SSHClientSession[bytes]):
    def __init__(self) -> None:
        self.connection: asyncssh.SSHClientConnection
        self.channel: asyncssh.SSHClientChannel[bytes]
        self._received = asyncio.Event()

    async def wait_until(
        self, condition: Callable[[], object], seconds: float = _TIMEOUT_SECONDS
    ) -> None:
        async with asyncio.timeout(seconds):
            while not condition():
                self._received.clear()
                await self._received.wait()


class Program(Client):
    def __init__(self) -> None:
        super().__init__()
        self.table: dict[str, Any] = {}  # The latest `table` message.
        self.rejoin_code = ""
        self._partial_line = b""

    @property
    def steps(self) -> list[str]:
        steps: list[str] = self.table["match"]["rounds"][0]["steps"]
        return steps

    @property
    def round_is_over(self) -> bool:
        return bool(self.table["match"]["rounds"][0]["outcome"])

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        lines = (self._partial_line + data).split(b"\n")
        self._partial_line = lines.pop()
        for message in map(json.loads, lines):
            if message["type"] == "table":
                self.table = message
            elif message["type"] == "welcome":
                self.rejoin_code = message["rejoin"]
        self._received.set()

    def send(self, kind: str, **fields: object) -> None:
        self.channel.write(json.dumps({"type": kind, **fields}).encode() + b"\n")


class Terminal(Client):
    def __init__(self) -> None:
        super().__init__()
        self._output = b""

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._output = (self._output + data)[-_OUTPUT_BYTES_KEPT:]
        self._received.set()

    def type(self, keys: str) -> None:
        self.channel.write(keys.encode())

    def forget_output(self) -> None:
        self._output = b""

    async def wait_for(self, text: str, seconds: float = _TIMEOUT_SECONDS) -> None:
        wanted = text.encode()
        await self.wait_until(lambda: wanted in _ESCAPE_CODE.sub(b"\0", self._output), seconds)


_Client = TypeVar("_Client", bound=Client)


async def _connect(client: _Client, port: int, name: str, **session_options: Any) -> _Client:
    client.connection = await asyncssh.connect(
        "127.0.0.1",
        port,
        username=name,
        known_hosts=None,
        client_keys=None,
        agent_path=None,
        config=None,
        kbdint_auth=True,
        password="",
    )
    client.channel, _session = await client.connection.create_session(
        lambda: client, encoding=None, **session_options
    )
    return client


async def open_program(port: int, name: str) -> Program:
    program = await _connect(Program(), port, name, subsystem="gomoku")
    program.send("hello", version=1)
    return program


async def open_terminal(port: int, name: str, command: str, first_text: str) -> Terminal:
    terminal = await _connect(
        Terminal(), port, name, command=command, term_type="xterm-256color", term_size=(80, 24)
    )
    await terminal.wait_for(first_text)
    return terminal
