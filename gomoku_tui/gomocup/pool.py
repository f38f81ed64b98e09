"""A bounded number of our own engine's processes, started when they are needed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Self

from gomoku_tui.gomocup.own import COMMAND, OwnEngine
from gomoku_tui.gomocup.process import EngineError


class EnginePool:
    """`size` engines for any search, and one more so that a quick search never waits for those."""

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
        self._quick_slot = asyncio.Semaphore(1)
        self._engines: set[OwnEngine] = set()
        self._idle: list[OwnEngine] = []
        self._launch_task: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    @asynccontextmanager
    async def engine(self, *, quick: bool = False) -> AsyncIterator[OwnEngine]:
        """Borrow an engine. Raises `EngineError` if none starts. One that fails is replaced."""
        async with self._quick_slot if quick else self._slots:
            while not self._idle:
                if self._launch_task is None or self._launch_task.done():
                    self._launch_task = asyncio.create_task(self._launch())
                    self._launch_task.add_done_callback(_retrieve_exception)
                # The launch goes on if the caller is cancelled, because it may be compiling.
                await asyncio.shield(self._launch_task)
            engine = self._idle.pop()
            try:
                yield engine
            except EngineError:
                self._engines.discard(engine)
                await engine.close()
                raise
            finally:
                if engine in self._engines:
                    self._idle.append(engine)

    async def warm_up(self) -> None:
        """Start an engine early. If that fails, the next call of `engine` raises the error."""
        with suppress(EngineError):
            async with self.engine(quick=True):
                pass

    async def close(self) -> None:
        if self._launch_task:
            self._launch_task.cancel()
            await asyncio.wait([self._launch_task])
        self._idle.clear()
        while self._engines:
            engine = self._engines.pop()
            await engine.close()

    async def _launch(self) -> None:
        def set_progress(percent: int) -> None:
            self.progress = percent

        try:
            engine = await OwnEngine.start(self._command, set_progress)
        finally:
            self.progress = None
        self._engines.add(engine)
        self._idle.append(engine)


def _retrieve_exception(task: asyncio.Task[None]) -> None:
    """Keeps asyncio from printing a failure that nobody waited for."""
    if not task.cancelled():
        task.exception()
