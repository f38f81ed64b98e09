"""The server's engines, as an app in a worker borrows them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count

from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Line, Request, SearchResult, Solution, SolveRequest
from gomoku_tui.server.workers import frames


class RemoteEnginePool(EnginePool):
    """It starts no process of its own."""

    def __init__(self, app: int, send: frames.SendFrame, longest_ms: int) -> None:
        super().__init__(0, longest_ms=longest_ms)
        self._app = app
        self._send = send
        self._loan_numbers = count()
        self._borrowed: dict[int, _RemoteEngine] = {}

    @asynccontextmanager
    async def engine(self, *, quick: bool = False) -> AsyncIterator[OwnEngine]:
        loan = next(self._loan_numbers)
        engine = _RemoteEngine(self._app, loan, self._send)
        self._borrowed[loan] = engine
        self._send(frames.Borrow(self._app, loan, quick))
        try:
            await self._wait_until_lent(engine)
            yield engine
        finally:
            del self._borrowed[loan]
            self._send(frames.GiveBack(self._app, loan))  # It also stops a search.

    def handle(self, frame: frames.EngineAnswer) -> None:
        if frame.loan in self._borrowed:
            self._borrowed[frame.loan].answers.put_nowait(frame)

    async def _wait_until_lent(self, engine: "_RemoteEngine") -> None:
        try:
            answer = await engine.next_answer()
            while isinstance(answer, frames.Compiling):
                self.progress = answer.percent
                answer = await engine.next_answer()
        finally:
            self.progress = None


class _RemoteEngine(OwnEngine):
    def __init__(self, app: int, loan: int, send: frames.SendFrame) -> None:
        self.answers: asyncio.Queue[frames.EngineAnswer] = asyncio.Queue()
        self._app = app
        self._loan = loan
        self._send = send

    async def think(
        self, request: Request, on_line: Callable[[Line], None] = lambda line: None
    ) -> SearchResult:
        """After cancelling it, give the engine back."""
        self._send(frames.Think(self._app, self._loan, request))
        while True:
            answer = await self.next_answer()
            if isinstance(answer, frames.Searched):
                return answer.result
            if isinstance(answer, frames.LineFound):
                on_line(answer.line)

    async def solve(self, request: SolveRequest) -> Solution:
        self._send(frames.Solve(self._app, self._loan, request))
        answer = await self.next_answer()
        assert isinstance(answer, frames.Solved)
        return answer.solution

    async def next_answer(self) -> frames.EngineAnswer:
        """Raises `EngineError`."""
        answer = await self.answers.get()
        if isinstance(answer, frames.EngineFailed):
            raise EngineError(answer.kind, answer.detail)
        return answer
