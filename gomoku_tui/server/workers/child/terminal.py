"""A visitor's terminal, as the app in a worker sees it."""

import asyncio
import re
import time
from collections import deque
from collections.abc import Callable
from typing import Final

from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.server.limits import RateLimiter
from gomoku_tui.server.workers import frames
from gomoku_tui.server.workers.child.fair_loop import CpuShare

_MAX_KEYS_PER_SECOND: Final = 100
_LONGEST_KEY_BYTES: Final = 8
_MOUSE_MOTION: Final = re.compile(rb"(\x1b\[<35;\d+;\d+M)+")


class RemoteTerminal:
    encoding = "utf-8"

    def __init__(
        self, start: frames.Start, send: frames.SendFrame, share: CpuShare, time_source: TimeSource
    ) -> None:
        self.environment = start.environment
        self.size = start.size
        self.pixels = start.pixels
        self.is_gone = False
        self.has_output = False
        self.on_write: Callable[[], None] = lambda: None
        self._app = start.app
        self._send = send
        self._share = share
        self._time_source = time_source
        self._rate_limiter = RateLimiter(_MAX_KEYS_PER_SECOND, time_source)
        self._inputs: deque[frames.Input] = deque()
        self._changed = asyncio.Event()

    # For the app

    def write(self, text: str) -> None:
        if not self.is_gone:
            self._send(frames.Output(self._app, text.encode(errors="replace")))
            self.has_output = True
            self.on_write()

    async def read(self) -> bytes | None:
        """What was typed. It is empty after a resize, and None once the visit has ended."""
        while not self.is_gone:
            if not self._inputs:
                self._changed.clear()
                await self._changed.wait()
                continue
            taken = self._take_input()
            is_resize = (taken.size, taken.pixels) != (self.size, self.pixels)
            self.size = taken.size
            self.pixels = taken.pixels
            if taken.data or is_resize:
                return taken.data
        return None

    async def pace(self, keys: int) -> None:
        """Let other tasks run, and wait if the visitor types faster than the limit."""
        delay = self._rate_limiter.spend(keys)
        if delay:
            await self._time_source.sleep(delay)
        await asyncio.sleep(0)

    # For the worker

    def receive(self, frame: frames.Input) -> None:
        self._inputs.append(frame)
        self._changed.set()

    def end(self) -> None:
        self.is_gone = True
        self._changed.set()

    def _take_input(self) -> frames.Input:
        taken = self._inputs.popleft()
        count = 1
        while self._inputs and self._is_superseded(taken.data, self._inputs[0].data):
            taken = self._inputs.popleft()
            count += 1
        self._send(frames.InputTaken(self._app, count))
        return taken

    def _is_superseded(self, data: bytes, following: bytes) -> bool:
        """A slowed app skips these, or it would go on long after the key or the mouse stopped."""
        if not data:  # A resize. Every frame has the size.
            return True
        if _MOUSE_MOTION.fullmatch(data) and _MOUSE_MOTION.fullmatch(following):
            return True
        is_held_key = data == following and len(data) <= _LONGEST_KEY_BYTES
        return is_held_key and self._share.is_nearly_spent(time.monotonic())
