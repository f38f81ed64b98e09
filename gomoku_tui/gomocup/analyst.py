"""Another Gomocup engine as the analyst.

One that reports as Rapfi does gives lines and scores, and knows Yixin's commands. Any other gives
only its move.
"""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import Final

from gomoku_tui.core.point import PASS, on_board
from gomoku_tui.core.position import Position
from gomoku_tui.core.symmetry import SYMMETRIES, Symmetry
from gomoku_tui.gomocup import rapfi_messages
from gomoku_tui.gomocup.external import PAUSE_SECONDS, START_SECONDS, ExternalEngine
from gomoku_tui.gomocup.process import EngineError, EngineProcess, split_command
from gomoku_tui.gomocup.request import MOVE_PATTERN, Line, Request

# Its best moves lie on no axis of the board, so each shows how the engine's points are turned.
_PROBE: Final = Request(
    Position.from_stones(["d2", "e2", "f2"], ["n10", "n13", "k14"]), 200, grace_ms=30_000
)
_STOP_SECONDS: Final = 3
_FIRST_PLAIN_MS: Final = 500
_PLAIN_GROWTH: Final = 4


class Analyst:
    """Its process starts when it is first needed, and again after a failure."""

    def __init__(self, command: str) -> None:
        self.command = command
        self.gives_lines: bool | None = None  # None until it has been tried.
        self._symmetry: Symmetry | None = None  # From its messages' points to ours.
        self._process: EngineProcess | None = None
        self._plain = ExternalEngine(command)
        self._lock = asyncio.Lock()
        self._is_searching = False
        self._started_with: tuple[int, int, int] | None = None

    async def analyse(self, request: Request, on_line: Callable[[Line], None]) -> None:
        """Cancelling stops the search. Raises `EngineError`."""
        async with self._lock:
            try:
                if self.gives_lines is None:
                    await self._probe()
                if self.gives_lines:
                    await self._analyse_with_lines(request, on_line)
                else:
                    await self._analyse_plainly(request, on_line)
            except EngineError:
                await self._kill()
                raise

    async def close(self) -> None:
        await self._kill()
        await self._plain.close()

    async def _probe(self) -> None:
        messages: list[str] = []
        process = await EngineProcess.start(split_command(self.command))
        try:
            process.send(f"START {_PROBE.position.size}")
            await process.expect("OK.*", START_SECONDS)
            process.send(*_PROBE.info_commands(), *_PROBE.board_commands())
            answer = await process.expect(MOVE_PATTERN, _PROBE.timeout_seconds, messages.append)
        finally:
            await process.close()
        move = _PROBE.parse_move(answer["x"], answer["y"])
        reported = list(filter(None, map(rapfi_messages.best_move_in, messages)))
        for symmetry in SYMMETRIES:
            if reported and symmetry.apply(reported[-1], _PROBE.position.size) == move:
                self._symmetry = symmetry
        self.gives_lines = self._symmetry is not None

    async def _analyse_plainly(self, request: Request, on_line: Callable[[Line], None]) -> None:
        """Each search is longer than the last, so that there is soon a move to show."""
        ms_left = request.turn_ms
        turn_ms = _FIRST_PLAIN_MS
        while ms_left > 0:
            await self._plain.prepare(request.position)
            result = await self._plain.think(replace(request, turn_ms=min(turn_ms, ms_left)))
            on_line(Line(1, 0, 0, 0, 0, (result.move,), has_score=False))
            ms_left -= turn_ms
            turn_ms *= _PLAIN_GROWTH

    async def _analyse_with_lines(self, request: Request, on_line: Callable[[Line], None]) -> None:
        nodes = 0

        def on_message(message: str) -> None:
            nonlocal nodes
            nodes = rapfi_messages.parse_nodes(message) or nodes
            line = rapfi_messages.parse_line(message, nodes)
            line = line and self._on_our_board(line, request.position.size)
            if line and line.moves:
                on_line(line)

        process = await self._ready_process(request)
        process.send(*request.info_commands(), *request.board_commands("YXBOARD"), "YXBLOCKRESET")
        process.send("YXBLOCK", *map(request.format_move, request.avoid), "DONE")
        process.send(f"YXNBEST {request.lines}")
        self._is_searching = True
        try:
            await process.expect(MOVE_PATTERN, request.timeout_seconds, on_message)
        except asyncio.CancelledError:
            process.send("YXSTOP")
            raise
        self._is_searching = False

    def _on_our_board(self, line: Line, size: int) -> Line:
        assert self._symmetry
        given = takewhile(lambda move: move == PASS or on_board(move, size), line.moves)
        return replace(
            line, moves=tuple(self._symmetry.apply_to_move(each, size) for each in given)
        )

    async def _ready_process(self, request: Request) -> EngineProcess:
        if self._process and self._is_searching:
            await self._process.expect(MOVE_PATTERN, _STOP_SECONDS)
            self._is_searching = False
        await asyncio.sleep(PAUSE_SECONDS)
        wanted = (request.position.size, request.threads, request.table_mb)
        if self._process and self._started_with == wanted:
            return self._process
        await self._kill()
        process = await EngineProcess.start(split_command(self.command))
        self._process = process
        process.send("YXSHOWINFO", "INFO show_detail 2", f"INFO thread_num {request.threads}")
        process.send(f"INFO hash_size {request.table_mb << 10}", f"START {request.position.size}")
        await process.expect("OK.*", START_SECONDS)
        self._started_with = wanted
        return process

    async def _kill(self) -> None:
        process = self._process
        self._process = None
        self._started_with = None
        self._is_searching = False
        if process:
            await process.close()
