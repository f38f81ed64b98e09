"""The one interface to a table, the same for a person, the computer and a remote player."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Final, Generic, Protocol, TypeVar

from gomoku_tui.core.actions import Action, Event
from gomoku_tui.core.match import Match
from gomoku_tui.play.room_state import RoomState
from gomoku_tui.storage.problems import StorageProblem

_MAILBOX_SIZE: Final = 16

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Update:
    """The whole match, and what just happened to it."""

    match: Match
    event: Event | None = None
    unsaved: StorageProblem | None = None
    room: RoomState | None = None  # At a server's table.


class Seat(Protocol):
    @property
    def number(self) -> int: ...

    @property
    def latest(self) -> Update: ...

    def now(self) -> int:
        """The match time, by which clocks tick between updates."""

    async def submit(self, action: Action) -> Update:
        """Returns the update that the action caused, or raises `Refusal`."""

    def updates(self) -> AsyncIterator[Update]:
        """Every later update. It ends when the table closes."""


class Mailbox(Generic[Item]):
    """A queue that never makes the sender wait.

    Each item holds a whole state, so a full mailbox drops its oldest.
    """

    def __init__(self) -> None:
        self._queue: asyncio.Queue[Item | None] = asyncio.Queue(_MAILBOX_SIZE)
        self._error: Exception | None = None

    def put(self, item: Item) -> None:
        self._append(item)

    def close(self, error: Exception | None = None) -> None:
        """End the stream. With an error, the stream raises it."""
        self._error = self._error or error
        self._append(None)

    async def stream(self) -> AsyncIterator[Item]:
        while (item := await self._queue.get()) is not None:
            yield item
        if self._error:
            raise self._error

    def _append(self, item: Item | None) -> None:
        if self._queue.full():
            self._queue.get_nowait()
        self._queue.put_nowait(item)
