"""The client of our own engine. With our extensions, each request carries the whole position."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Final, Self

from gomoku_tui.core.point import Move
from gomoku_tui.gomocup.process import EngineProcess
from gomoku_tui.gomocup.request import (
    MOVE_PATTERN,
    PROVEN_SCORE,
    Line,
    Request,
    SearchResult,
    Solution,
    SolveRequest,
    SolveResult,
)

COMMAND: Final = (sys.executable, "-m", "gomoku_tui.engine")
_WORKING_FOLDER: Final = Path(__file__).parents[2]  # Not the user's, which may hold a numpy.py.
_COMPILE_SECONDS: Final = 600
_REPLY_SECONDS: Final = 2  # For an answer that needs no search.
_PROGRESS_MESSAGE: Final = re.compile(r"MESSAGE preparing (?P<percent>\d+)%")
_LINE_MESSAGE: Final = re.compile(
    r"MESSAGE line (?P<rank>\d+) depth (?P<depth>\d+) nodes (?P<nodes>\d+)"
    r" (?P<kind>score|win|loss) (?P<value>-?\d+) moves (?P<moves>.*)"
)
_SOLUTION_PATTERN: Final = r"SOLVED (?P<result>win|none|unknown)(?P<moves>.*)"


class OwnEngine:
    def __init__(self, process: EngineProcess) -> None:
        self._process = process
        self._board_size = 0
        self._unread_answer: str | None = None  # The pattern that a cancelled request awaited.

    @classmethod
    async def start(cls, command: tuple[str, ...], on_progress: Callable[[int], None]) -> Self:
        """`on_progress` gets a percentage, if the engine has to be compiled."""

        def on_message(message: str) -> None:
            if match := _PROGRESS_MESSAGE.fullmatch(message):
                on_progress(int(match["percent"]))

        process = await EngineProcess.start(command, _WORKING_FOLDER)
        try:
            process.send("PREPARE")
            await process.expect("OK", _COMPILE_SECONDS, on_message)
        except BaseException:
            await process.close()
            raise
        return cls(process)

    async def think(
        self, request: Request, on_line: Callable[[Line], None] = lambda line: None
    ) -> SearchResult:
        """Cancelling stops the search. After an `EngineError`, close the engine."""
        line_of_rank: dict[int, Line] = {}

        def on_message(message: str) -> None:
            if match := _LINE_MESSAGE.fullmatch(message):
                line = _parse_line(match, request)
                line_of_rank[line.rank] = line
                on_line(line)

        await self._prepare(request.position.size, restart=request.repeatable)
        commands = [
            *_set_up_commands(request),
            "BALANCE" if request.balance else f"YXNBEST {request.lines}",
        ]
        answer = await self._ask(commands, MOVE_PATTERN, request.timeout_seconds, on_message)
        move = request.parse_legal_move(answer["x"], answer["y"])
        return SearchResult(move, _distinct_lines(line_of_rank))

    async def solve(self, request: SolveRequest) -> Solution:
        """It is cancelled, and fails, as `think` does."""
        search = request.search
        await self._prepare(search.position.size)
        commands = [*_set_up_commands(search), f"SOLVE {request.attacker[0]} {request.means}"]
        answer = await self._ask(commands, _SOLUTION_PATTERN, search.timeout_seconds)
        return Solution(SolveResult(answer["result"]), _parse_moves(answer["moves"], search))

    async def close(self) -> None:
        await self._process.close()

    async def _prepare(self, board_size: int, *, restart: bool = False) -> None:
        if self._unread_answer:
            await self._process.expect(self._unread_answer, _REPLY_SECONDS)
            self._unread_answer = None
        if restart or self._board_size != board_size:
            self._board_size = board_size
            await self._ask([f"START {board_size}"], "OK", _REPLY_SECONDS)

    async def _ask(
        self,
        commands: list[str],
        pattern: str,
        seconds: float,
        on_message: Callable[[str], None] = lambda message: None,
    ) -> re.Match[str]:
        self._unread_answer = pattern
        self._process.send(*commands)
        try:
            answer = await self._process.expect(pattern, seconds, on_message)
        except BaseException:
            self._process.send("YXSTOP")
            raise
        self._unread_answer = None
        return answer


def _set_up_commands(request: Request) -> list[str]:
    position = request.position
    # A colour is written as its first letter.
    stones = [
        f"{request.format_move(point)},{colour[0]}" for point, colour in position.stones.items()
    ]
    avoided = [request.format_move(point) for point in request.avoid]
    seed = "none" if request.seed is None else request.seed
    return [
        *request.info_commands(),
        f"INFO time_increment {request.increment_ms}",
        f"INFO max_node {request.nodes}",
        f"INFO thread_num {request.threads}",
        f"INFO hash_size {request.table_mb << 10}",
        f"INFO max_depth {request.depth}",
        f"INFO level {request.level}",
        f"INFO seed {seed}",
        " ".join(["POSITION", position.to_move[0], *stones]),
        " ".join(["AVOID", *avoided]),
    ]


def _parse_moves(text: str, request: Request) -> tuple[Move, ...]:
    points = [point.split(",") for point in text.split()]
    return tuple(request.parse_move(x, y) for x, y in points)


def _parse_line(match: re.Match[str], request: Request) -> Line:
    value = int(match["value"])
    if match["kind"] == "win":
        plies = value
        score = PROVEN_SCORE - value
    elif match["kind"] == "loss":
        plies = -value
        score = -(PROVEN_SCORE - value)
    else:
        plies = 0
        score = value
    return Line(
        rank=int(match["rank"]),
        depth=int(match["depth"]),
        nodes=int(match["nodes"]),
        score=score,
        plies=plies,
        moves=_parse_moves(match["moves"], request),
    )


def _distinct_lines(line_of_rank: dict[int, Line]) -> tuple[Line, ...]:
    """Best first. A search stopped between two ranks can leave one move in both."""
    line_of_move: dict[Move, Line] = {}
    for rank in sorted(line_of_rank):
        line = line_of_rank[rank]
        line_of_move.setdefault(line.moves[0], line)
    return tuple(line_of_move.values())
