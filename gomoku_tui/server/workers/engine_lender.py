"""Lends the server's engines to one app in a worker, so that one limit holds for all visitors."""

import asyncio
from functools import partial
from typing import Final

from gomoku_tui.gomocup.own import OwnEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.gomocup.request import Line, Request, SolveRequest
from gomoku_tui.server.workers import frames

_PROGRESS_SECONDS: Final = 0.3

_AnyRequest = Request | SolveRequest


class EngineLender:
    def __init__(self, engines: EnginePool, send: frames.SendFrame) -> None:
        self._engines = engines
        self._send = send
        self._loans: dict[int, asyncio.Task[None]] = {}
        self._requests: dict[int, asyncio.Queue[_AnyRequest]] = {}

    def handle(self, frame: frames.EngineRequest) -> None:
        match frame:
            case frames.Borrow():
                requests = asyncio.Queue[_AnyRequest]()
                self._requests[frame.loan] = requests
                self._loans[frame.loan] = asyncio.create_task(self._lend(frame, requests))
            case frames.Think() | frames.Solve():
                self._requests[frame.loan].put_nowait(frame.request)
            case frames.GiveBack():
                del self._requests[frame.loan]
                self._loans.pop(frame.loan).cancel()

    def close(self) -> None:
        for loan in self._loans.values():
            loan.cancel()

    async def _lend(self, borrow: frames.Borrow, requests: asyncio.Queue[_AnyRequest]) -> None:
        """Until it is cancelled, or the engine fails."""
        progress = asyncio.create_task(self._report_progress(borrow))
        try:
            async with self._engines.engine(quick=borrow.quick) as engine:
                progress.cancel()
                self._send(frames.Lent(borrow.app, borrow.loan))
                while True:
                    await self._answer(borrow, engine, await requests.get())
        except EngineError as error:
            self._send(frames.EngineFailed(borrow.app, borrow.loan, error.kind, error.detail))
        finally:
            progress.cancel()

    async def _answer(self, borrow: frames.Borrow, engine: OwnEngine, request: _AnyRequest) -> None:
        if isinstance(request, SolveRequest):
            self._send(frames.Solved(borrow.app, borrow.loan, await engine.solve(request)))
        else:
            result = await engine.think(request, partial(self._send_line, borrow))
            self._send(frames.Searched(borrow.app, borrow.loan, result))

    def _send_line(self, borrow: frames.Borrow, line: Line) -> None:
        self._send(frames.LineFound(borrow.app, borrow.loan, line))

    async def _report_progress(self, borrow: frames.Borrow) -> None:
        reported = None
        while True:
            await asyncio.sleep(_PROGRESS_SECONDS)
            if self._engines.progress != reported:
                reported = self._engines.progress
                self._send(frames.Compiling(borrow.app, borrow.loan, reported))
