"""Any Gomocup engine, by the standard commands alone."""

import asyncio
from typing import Final

from gomoku_tui.core.point import PASS
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.process import EngineProcess, split_command
from gomoku_tui.gomocup.request import MOVE_FORM, Request, SearchResult

_START_SECONDS: Final = 60  # It may have weights to load, or itself to compile.
_SETTLING_SECONDS: Final = 0.01  # Rapfi drops a command that follows its move at once.
_MEMORY_BYTES: Final = 350 << 20


class ExternalEngine:
    """It starts when first needed, and again after a failure or a cancelled search."""

    def __init__(self, command: str) -> None:
        self._command = command
        self._process: EngineProcess | None = None
        self._known: Position | None = None  # What it has on its board.
        self._fresh = False

    async def prepare(self, position: Position) -> None:
        """Do whatever must come before `think` and is not part of the engine's turn."""
        try:
            await asyncio.sleep(_SETTLING_SECONDS)
            if not self._fresh and not self._follows(position):
                self._process = self._process or await EngineProcess.start(
                    split_command(self._command)
                )
                # Some engines add BOARD's stones to those they have, so each BOARD gets a START.
                self._process.send(f"START {position.size}")
                await self._process.answer("OK.*", _START_SECONDS)
                self._process.send(f"INFO max_memory {_MEMORY_BYTES}")
                self._known, self._fresh = None, True
        except BaseException:
            await self._kill()
            raise

    async def think(self, request: Request) -> SearchResult:
        """Call `prepare` first."""
        assert self._process
        position, process = request.position, self._process
        process.send(*request.terms())
        if request.nodes:
            process.send(f"INFO max_node {request.nodes}")
        if self._fresh and request.threads > 1:  # In mid-game, this can empty an engine's board.
            process.send(f"INFO thread_num {request.threads}")
        if self._follows(position):
            process.send(f"TURN {request.written(position.moves[-1])}")
        elif position.stones:
            stones = (
                f"{request.written(point)},{1 if colour is position.to_move else 2}"
                for point, colour in position.stones.items()
            )
            process.send("BOARD", *stones, "DONE")
        else:
            process.send("BEGIN")
        try:
            found = await process.answer(f"(SUGGEST +)?{MOVE_FORM}", request.patience)
            if found[1]:
                process.send(f"PLAY {found['x']},{found['y']}")
                found = await process.answer(MOVE_FORM, request.grace_ms / 1000)
            move = request.checked(request.read(found["x"], found["y"]))
        except BaseException:
            await self._kill()
            raise
        self._known, self._fresh = position.play(move), False
        return SearchResult(move)

    async def close(self) -> None:
        try:
            if self._process:
                await self._process.dismiss()
        finally:
            await self._kill()

    async def _kill(self) -> None:
        process, self._process, self._known, self._fresh = self._process, None, None, False
        if process:
            await process.close()

    def _follows(self, position: Position) -> bool:
        moves = position.moves
        return bool(self._known and moves and moves[-1] != PASS and moves[:-1] == self._known.moves)
