"""The client of any Gomocup engine. It uses only the standard commands."""

import asyncio
import re
from typing import Final

from gomoku_tui.core.point import PASS, Move
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.process import EngineError, EngineProcess, split_command
from gomoku_tui.gomocup.request import MOVE_PATTERN, Request, SearchResult

START_SECONDS: Final = 60  # It may have weights to load, or itself to compile.
PAUSE_SECONDS: Final = 0.01  # Rapfi drops a command that follows its move at once.
_SWAP2_PATTERN: Final = rf"SWAP|(?P<unknown>UNKNOWN.*)|(?:{MOVE_PATTERN}\s*){{1,3}}"
_MEMORY_BYTES: Final = 350 << 20


class ExternalEngine:
    """Its process starts when first needed, and again after a failure or a cancelled search."""

    def __init__(self, command: str) -> None:
        self._command = command
        self._process: EngineProcess | None = None
        self._engine_position: Position | None = None  # What it has on its board, after a move.
        self._new_game_size = 0  # After START, until it has moved.

    async def prepare(self, position: Position) -> None:
        """Do whatever must come before `think` and is not part of the engine's turn."""
        try:
            await asyncio.sleep(PAUSE_SECONDS)
            # Some engines add BOARD's stones to those they have, so each BOARD gets a START.
            is_ready = self._new_game_size == position.size or self._is_one_move_behind(position)
            if not is_ready:
                await self._start_game(position.size)
        except BaseException:
            await self._kill()
            raise

    async def think(self, request: Request) -> SearchResult:
        """Call `prepare` first."""
        process = self._process
        assert process
        process.send(*request.info_commands())
        if request.nodes:
            process.send(f"INFO max_node {request.nodes}")
        if self._new_game_size and request.threads > 1:  # Later, it can empty an engine's board.
            process.send(f"INFO thread_num {request.threads}")
        process.send(*self._move_commands(request))
        try:
            move = await _read_move(process, request)
        except BaseException:
            await self._kill()
            raise
        self._engine_position = request.position.play(move)
        self._new_game_size = 0
        return SearchResult(move)

    async def swap2(self, request: Request) -> tuple[Move, ...] | None:
        """The stones that it lays, none to swap, or None if it cannot. Call `prepare` first."""
        assert self._process
        stones = map(request.format_move, request.position.moves)
        self._process.send(*request.info_commands(), "SWAP2BOARD", *stones, "DONE")
        try:
            answer = await self._process.expect(_SWAP2_PATTERN, request.timeout_seconds)
        except EngineError:
            return None
        finally:
            await self._kill()  # One that lacks the command goes on to answer each line.
        if answer["unknown"]:
            return None
        return tuple(request.parse_move(x, y) for x, y in re.findall(MOVE_PATTERN, answer[0]))

    async def close(self) -> None:
        try:
            if self._process:
                await self._process.ask_to_exit()
        finally:
            await self._kill()

    async def _start_game(self, size: int) -> None:
        if self._process is None:
            self._process = await EngineProcess.start(split_command(self._command))
        self._process.send(f"START {size}")
        await self._process.expect("OK.*", START_SECONDS)
        self._process.send(f"INFO max_memory {_MEMORY_BYTES}")
        self._engine_position = None
        self._new_game_size = size

    def _move_commands(self, request: Request) -> list[str]:
        position = request.position
        if self._is_one_move_behind(position):
            return [f"TURN {request.format_move(position.moves[-1])}"]
        if position.stones:
            return request.board_commands()
        return ["BEGIN"]

    def _is_one_move_behind(self, position: Position) -> bool:
        """Whether TURN can bring the engine to this position."""
        if self._engine_position is None or not position.moves:
            return False
        return position.moves[-1] != PASS and position.undo() == self._engine_position

    async def _kill(self) -> None:
        process = self._process
        self._process = None
        self._engine_position = None
        self._new_game_size = 0
        if process:
            await process.close()


async def _read_move(process: EngineProcess, request: Request) -> Move:
    """An engine may only suggest its move, and then plays it when it is told to."""
    answer = await process.expect(f"(?P<suggest>SUGGEST +)?{MOVE_PATTERN}", request.timeout_seconds)
    if answer["suggest"]:
        process.send(f"PLAY {answer['x']},{answer['y']}")
        answer = await process.expect(MOVE_PATTERN, request.grace_ms / 1000)
    return request.parse_legal_move(answer["x"], answer["y"])
