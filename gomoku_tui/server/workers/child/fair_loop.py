"""An event loop that shares the processor fairly among apps.

asyncio runs callbacks in the order in which they become ready, so one busy app delays all others.
Here each app has a queue of its own, and the app that has had the least time goes next.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextvars import Context, ContextVar, copy_context
from typing import Any, Final, TypeVarTuple

_MAX_PART_OF_CORE: Final = 0.25  # For one app, even if the others are idle.
_BURST_SECONDS: Final = 8.0  # So much unused allowance is kept.
_NEARLY_SPENT_SECONDS: Final = 1.0
_TURN_SECONDS: Final = 0.002
_HEAD_START_SECONDS: Final = 0.03  # For an app with input: about the cost of drawing a move.
_INPUT_IS_RECENT_SECONDS: Final = 0.25
_SEATED_WEIGHT: Final = 4

Arguments = TypeVarTuple("Arguments")
_Call = tuple[asyncio.Handle, Context, Callable[..., object], tuple[Any, ...]]


class CpuShare:
    """One app's use of the processor."""

    def __init__(self) -> None:
        self.is_seated = False  # A player goes before a watcher.
        self.weighted_seconds = -math.inf  # The lowest goes next.
        self.spent_until = 0.0  # The app waits until this time, if it is ahead.
        self.input_at = 0.0  # Of the latest key or message. Its answer goes before clocks' ticks.
        self.calls: deque[_Call] = deque()
        self._waiting_since: float | None = None
        self._waited_seconds = 0.0

    def is_nearly_spent(self, now: float) -> bool:
        return self.spent_until > now - _NEARLY_SPENT_SECONDS

    @property
    def weight(self) -> int:
        return _SEATED_WEIGHT if self.is_seated else 1

    def start_waiting(self, now: float) -> None:
        """For other apps' turns. A wait for its own allowance does not count."""
        self._waiting_since = now

    def stop_waiting(self, now: float) -> None:
        self._count_wait(now)
        self._waiting_since = None

    def take_waited_seconds(self, now: float) -> float:
        """Since the last call."""
        self._count_wait(now)
        seconds = self._waited_seconds
        self._waited_seconds = 0.0
        return seconds

    def _count_wait(self, now: float) -> None:
        if self._waiting_since is not None:
            self._waited_seconds += now - self._waiting_since
            self._waiting_since = now

    def charge(self, seconds: float, now: float) -> None:
        self.weighted_seconds += seconds / self.weight
        start = max(self.spent_until, now - _BURST_SECONDS)
        self.spent_until = start + seconds / _MAX_PART_OF_CORE


# The tasks that an app starts inherit it.
current_share: Final[ContextVar[CpuShare | None]] = ContextVar("share", default=None)


class FairLoop(asyncio.SelectorEventLoop):
    def __init__(self, processor_time: Callable[[], float] = time.thread_time) -> None:
        self._processor_time = processor_time
        self._active_shares: set[CpuShare] = set()  # Those that have calls, or are having a turn.
        self._ready_shares: list[CpuShare] = []
        self._weighted_now = 0.0
        self._is_turn_due = False
        self._own_context = Context()
        super().__init__()

    def call_soon(
        self,
        callback: Callable[[*Arguments], object],
        *args: *Arguments,
        context: Context | None = None,
    ) -> asyncio.Handle:
        """Every step of a task comes through here, with the task's context."""
        context = copy_context() if context is None else context
        share = context.get(current_share)
        if share is None:
            return super().call_soon(callback, *args, context=context)
        handle = asyncio.Handle(callback, args, self, context)
        share.calls.append((handle, context, callback, args))
        if share not in self._active_shares:
            self._active_shares.add(share)
            self._make_ready(share)
        return handle

    def _make_ready(self, share: CpuShare) -> None:
        if share.spent_until > self.time():
            self.call_at(share.spent_until, self._add_ready, share, context=self._own_context)
        else:
            self._add_ready(share)

    def _add_ready(self, share: CpuShare) -> None:
        earliest = self._weighted_now  # Being idle earns nothing.
        if self.time() - share.input_at < _INPUT_IS_RECENT_SECONDS:
            earliest -= _HEAD_START_SECONDS * share.weight
        share.weighted_seconds = max(share.weighted_seconds, earliest)
        share.start_waiting(self.time())
        self._ready_shares.append(share)
        self._schedule_turn()

    def _schedule_turn(self) -> None:
        if self._ready_shares and not self._is_turn_due:
            self._is_turn_due = True
            super().call_soon(self._give_turn, context=self._own_context)

    def _give_turn(self) -> None:
        self._is_turn_due = False
        share = min(self._ready_shares, key=lambda share: share.weighted_seconds)
        self._ready_shares.remove(share)
        share.stop_waiting(self.time())
        self._weighted_now = max(self._weighted_now, share.weighted_seconds)
        processor_time = self._processor_time()
        deadline = self.time() + _TURN_SECONDS
        while share.calls:
            self._call(*share.calls.popleft())
            if self.time() >= deadline:
                break
        share.charge(self._processor_time() - processor_time, self.time())
        if share.calls:
            self._make_ready(share)
        else:
            self._active_shares.remove(share)
        self._schedule_turn()

    def _call(
        self,
        handle: asyncio.Handle,
        context: Context,
        callback: Callable[..., object],
        arguments: tuple[Any, ...],
    ) -> None:
        if handle.cancelled():
            return
        try:
            context.run(callback, *arguments)
        except (Exception, asyncio.CancelledError) as error:
            self.call_exception_handler({"message": "A callback failed.", "exception": error})
