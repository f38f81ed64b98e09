"""Our own engine, by its extensions: each request carries all that it needs to know."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Final, Self

from gomoku_tui.gomocup.process import EngineProcess
from gomoku_tui.gomocup.request import MOVE_FORM, Line, Request, SearchResult

COMMAND: Final = (sys.executable, "-m", "gomoku_tui.engine")
PROVEN_SCORE: Final = 30_000
_FOLDER: Final = Path(__file__).parents[2]  # Not the user's, which may hold a numpy.py.
_COMPILE_SECONDS: Final = 600
_STOP_SECONDS: Final = 2
_PROGRESS: Final = re.compile(r"MESSAGE preparing (\d+)%")
_LINE: Final = re.compile(
    r"MESSAGE line (\d+) depth (\d+) nodes (\d+) (score|win|loss) (-?\d+) moves (.*)"
)


class OwnEngine:
    def __init__(self, process: EngineProcess) -> None:
        self._process = process
        self._size = 0
        self._owed: str | None = None  # The form of an answer that a cancelled request awaited.

    @classmethod
    async def start(cls, command: tuple[str, ...], on_progress: Callable[[int], None]) -> Self:
        def hear(message: str) -> None:
            if found := _PROGRESS.fullmatch(message):
                on_progress(int(found[1]))

        process = await EngineProcess.start(command, _FOLDER)
        try:
            process.send("START 15")
            await process.answer("OK", _COMPILE_SECONDS, hear)
        except BaseException:
            await process.close()
            raise
        return cls(process)

    async def think(
        self, request: Request, on_line: Callable[[Line], None] = lambda line: None
    ) -> SearchResult:
        """Cancelling stops the search. After an `EngineError`, close the engine."""
        lines: dict[int, Line] = {}

        def hear(message: str) -> None:
            if line := _read_line(message, request):
                lines[line.rank] = line
                on_line(line)

        if self._owed:
            await self._process.answer(self._owed, _STOP_SECONDS)
        if self._size != request.position.size:
            self._size = request.position.size
            await self._ask([f"START {self._size}"], "OK", _STOP_SECONDS, hear)
        found = await self._ask(_commands(request), MOVE_FORM, request.patience, hear)
        move = request.checked(request.read(found["x"], found["y"]))
        # A search stopped between two ranks can leave one move in both.
        distinct = {line.moves[0]: line for _rank, line in sorted(lines.items(), reverse=True)}
        return SearchResult(move, tuple(sorted(distinct.values(), key=lambda line: line.rank)))

    async def close(self) -> None:
        await self._process.close()

    async def _ask(
        self, commands: list[str], form: str, seconds: float, hear: Callable[[str], None]
    ) -> re.Match[str]:
        self._owed = form
        self._process.send(*commands)
        try:
            found = await self._process.answer(form, seconds, hear)
        except BaseException:
            self._process.send("YXSTOP")
            raise
        self._owed = None
        return found


def _commands(request: Request) -> list[str]:
    position = request.position
    stones = (f"{request.written(point)},{colour[0]}" for point, colour in position.stones.items())
    return [
        *request.terms(),
        f"INFO time_increment {request.increment_ms}",
        f"INFO max_node {request.nodes}",
        f"INFO thread_num {request.threads}",
        f"INFO max_depth {request.depth}",
        f"INFO level {request.level}",
        f"INFO seed {'none' if request.seed is None else request.seed}",
        " ".join(["POSITION", position.to_move[0], *stones]),
        " ".join(["AVOID", *map(request.written, request.avoid)]),
        "BALANCE" if request.balance else f"YXNBEST {request.lines}",
    ]


def _read_line(message: str, request: Request) -> Line | None:
    if not (found := _LINE.fullmatch(message)):
        return None
    rank, depth, nodes, kind, number, points = found.groups()
    sign = {"score": 0, "win": 1, "loss": -1}[kind]
    score = sign * (PROVEN_SCORE - int(number)) if sign else int(number)
    moves = tuple(request.read(*point.split(",")) for point in points.split())
    return Line(int(rank), int(depth), int(nodes), score, sign * int(number), moves)
