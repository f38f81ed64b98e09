"""The table's only source of time, so that tests can supply their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class TimeSource:
    def now(self) -> int:
        """Milliseconds since an arbitrary moment."""
        return time.monotonic_ns() // 1_000_000

    def call_later(self, milliseconds: int, callback: Callable[[], None]) -> Timer:
        return asyncio.get_running_loop().call_later(milliseconds / 1000, callback)

    async def sleep(self, milliseconds: int) -> None:
        elapsed = asyncio.Event()
        self.call_later(milliseconds, elapsed.set)
        await elapsed.wait()
