"""Records a conversation with a server: every type of message, and every command.

Each entry names a `client`, and has one of `opens`, `sends`, `receives` and `closes`.
"""

import asyncio
from contextlib import AsyncExitStack, suppress
from itertools import cycle

from tools.compat.wire_client import GUEST, Message, WireClient, connect, open_client

_LOBBY_DELAY_SECONDS = 0.8  # Longer than the server gathers changes to its list.
_QUIET_SECONDS = 0.05
_ANN = "ann"
_CY = "cy"
_ZHANG = "张三"


class Recorder:
    def __init__(self, port: int, connections: AsyncExitStack) -> None:
        self.entries: list[Message] = []
        self._port = port
        self._connections = connections
        self._clients: dict[str, WireClient] = {}

    def latest(self, name: str, kind: str) -> Message:
        return self._clients[name].latest[kind]

    async def open(self, name: str) -> None:
        connection = await self._connections.enter_async_context(await connect(self._port, name))
        self._clients[name] = await open_client(connection)
        self.entries.append({"client": name, "opens": True})

    async def close(self, name: str) -> None:
        self._clients.pop(name).hang_up()
        self.entries.append({"client": name, "closes": True})
        await self._record_news()

    async def send(self, name: str, kind: str, **fields: object) -> None:
        message = {"type": kind, "id": len(self.entries), **fields}
        self._clients[name].send(message)
        self.entries.append({"client": name, "sends": message})
        await self.receive(name)
        await self._record_news()

    async def receive(self, name: str) -> None:
        self.entries.append({"client": name, "receives": await self._clients[name].receive()})

    async def take_turn(self, name: str, kind: str, **fields: object) -> None:
        await self.send(name, kind, turn=self.latest(name, "table")["match"]["turn"], **fields)

    async def play(self, names: list[str], moves: str) -> None:
        for name, move in zip(cycle(names), moves.split()):
            await self.take_turn(name, "place", move=move)

    async def do(self, name: str, *commands: str) -> None:
        for command in commands:
            await self.send(name, "do", command=command)

    async def answer(self, name: str, *, accept: bool) -> None:
        offer = self.latest(name, "table")["match"]["offer"]
        await self.send(name, "answer", offer=offer["id"], accept=accept)

    async def _record_news(self) -> None:
        await asyncio.sleep(_LOBBY_DELAY_SECONDS)
        for name, client in self._clients.items():
            with suppress(TimeoutError, EOFError):
                while True:
                    message = await client.receive(_QUIET_SECONDS)
                    self.entries.append({"client": name, "receives": message})


async def record(port: int) -> list[Message]:
    async with AsyncExitStack() as connections:
        recorder = Recorder(port, connections)
        await _be_turned_away(recorder)
        await _play_swap2(recorder)
        await _play_renju(recorder)
        await _sit_with_the_computer(recorder)
    return recorder.entries


async def _be_turned_away(recorder: Recorder) -> None:
    await recorder.open(_CY)
    await recorder.send(_CY, "browse")
    await recorder.send(_CY, "hello", version=0)
    await recorder.close(_CY)


async def _play_swap2(recorder: Recorder) -> None:
    for name in (_ANN, GUEST, _CY):
        await recorder.open(name)
        await recorder.send(name, "hello", version=1)
    await recorder.send(_ANN, "create", terms={"opening": "swap2", "wins": 1}, listed=True)
    code = recorder.latest(_ANN, "table")["code"]
    await recorder.play([_ANN], "h8")  # Not started.
    await recorder.send(_CY, "browse")
    await recorder.send(_CY, "watch", code=code)
    await recorder.send(GUEST, "join", code="000000")
    await recorder.send(GUEST, "join", code=code)
    await recorder.send(_CY, "join", code=code)
    await recorder.send(_CY, "say", text="A watcher may not speak.")
    await recorder.send(_CY, "leave")
    await recorder.send(_ANN, "say", text="你好 [b]good luck[/b]")

    await recorder.play([_ANN], "h8 h8 h9 i8")
    await recorder.take_turn(GUEST, "choose", choice="place-two")
    await recorder.play([GUEST], "a1 j8")
    await recorder.take_turn(_ANN, "choose", choice="black")

    rejoin = recorder.latest(GUEST, "welcome")["rejoin"]
    await recorder.close(GUEST)
    await recorder.do(_ANN, "claim", "pause")
    await recorder.open(GUEST)
    await recorder.send(GUEST, "hello", version=1, rejoin=rejoin)
    await recorder.send(GUEST, "join", code=code)

    await recorder.send(GUEST, "place", move="a3", turn=0)  # Stale.
    await recorder.play([GUEST, _ANN], "a3 k8 a5 l8")
    await recorder.do(_ANN, "rematch")
    await recorder.do(GUEST, "rematch", "leave the table")  # No such command.
    await recorder.send(GUEST, "leave")
    await recorder.close(GUEST)


async def _play_renju(recorder: Recorder) -> None:
    terms = {"rule": "renju", "size": 13, "first": 1, "keep_colours": True}
    await recorder.send(_ANN, "create", terms=terms, listed=True)
    await recorder.open(_ZHANG)
    await recorder.send(_ZHANG, "hello", version=1)
    await recorder.send(_ZHANG, "join", code=recorder.latest(_ANN, "table")["code"])
    await recorder.play([_ZHANG, _ANN], "h8 a1 h9 a3 f10 pass g10 a7 h10")  # A double three.
    await recorder.do(_ANN, "undo")
    await recorder.answer(_ZHANG, accept=True)
    await recorder.do(_ZHANG, "offer_draw")
    await recorder.answer(_ANN, accept=False)
    await recorder.do(_ANN, "offer_draw")
    await recorder.answer(_ZHANG, accept=True)
    for name in (_ANN, _ZHANG):
        await recorder.do(name, "next_round")
    await recorder.do(_ANN, "resign")
    await recorder.send(_CY, "browse")
    await recorder.send(_ZHANG, "leave")
    await recorder.close(_CY)


async def _sit_with_the_computer(recorder: Recorder) -> None:
    """Nobody moves, so neither the engine's choice nor the time taken is part of the record."""
    terms = {"computer": 2, "clock_ms": 300_000, "increment_ms": 3000, "move_ms": 120_000}
    await recorder.send(_ANN, "create", terms=terms)
    await recorder.do(_ANN, "pause", "resume", "restart_round", "restart_match")
    await recorder.send(_ANN, "leave")
