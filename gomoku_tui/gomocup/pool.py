"""A bounded number of our own engine's processes, started when they are needed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from gomoku_tui.gomocup.own import COMMAND, OwnEngine
from gomoku_tui.gomocup.process import EngineError


class EnginePool:
    def __init__(
        self,
        size: int,
        command: tuple[str, ...] = COMMAND,
        longest_ms: int = 10**9,
        threads: int = 1,
    ) -> None:
        self.longest_ms = longest_ms  # How long one search may keep an engine from others.
        self.progress: int | None = None  # In percent, while an engine is compiling.
        self.threads = threads  # For a search that is limited by time.
        self._command = command
        self._slots = asyncio.Semaphore(size)
        self._all: set[OwnEngine] = set()
        self._idle: list[OwnEngine] = []
        self._launching: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def engine(self) -> AsyncIterator[OwnEngine]:
        """Raises `EngineError` if none can start. One that fails is replaced the next time."""
        async with self._slots:
            while not self._idle:
                if not self._launching or self._launching.done():
                    self._launching = asyncio.create_task(self._launch())
                    self._launching.add_done_callback(_disregard)
                # One launch at a time, and it goes on if the caller gives up: it may be compiling.
                await asyncio.shield(self._launching)
            engine = self._idle.pop()
            try:
                yield engine
            except EngineError:
                self._all.discard(engine)
                await engine.close()
                raise
            finally:
                if engine in self._all:
                    self._idle.append(engine)

    async def warm_up(self) -> None:
        """A failure is left for whoever needs the engine to report."""
        with suppress(EngineError):
            async with self.engine():
                pass

    async def close(self) -> None:
        if self._launching:
            self._launching.cancel()
            await asyncio.wait([self._launching])
        self._idle.clear()
        while self._all:
            await self._all.pop().close()

    async def _launch(self) -> None:
        def note(percent: int) -> None:
            self.progress = percent

        try:
            engine = await OwnEngine.start(self._command, note)
        finally:
            self.progress = None
        self._all.add(engine)
        self._idle.append(engine)


def _disregard(task: asyncio.Task[None]) -> None:
    """Keeps asyncio from printing a failure that nobody waited for."""
    if not task.cancelled():
        task.exception()
