"""Who is at a server's table, and for how long a player has been missed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Final

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.play.room_state import CLAIM_SECONDS, RETURN_SECONDS
from gomoku_tui.play.time_source import Timer, TimeSource

PLAYER_SEATS: Final = (0, 1)

Send = Callable[[bytes], None]  # Sends a line to one client, and stands for that client.


@dataclass(slots=True)
class Client:
    seat: int
    follows_clock: bool  # It has the feature `clock_sync`.
    has_board: bool


class Attendance:
    def __init__(self, time_source: TimeSource, on_overdue: Callable[[int], None]) -> None:
        self.clients: dict[Send, Client] = {}
        self.empty_since: int | None = time_source.now()  # None while a player is connected.
        self.awaits_return = False  # From a failure of the server until the players are back.
        self.overdue: int | None = None  # The seat that kept the other waiting, until it returns.
        self._time_source = time_source
        self._on_overdue = on_overdue
        self._missed: int | None = None
        self._timer: Timer | None = None

    @property
    def watchers(self) -> int:
        return sum(client.seat == WATCHER for client in self.clients.values())

    def is_connected(self, seat: int) -> bool:
        return any(client.seat == seat for client in self.clients.values())

    def await_return(self, seat: int | None = None) -> None:
        """The clients of `seat` have lost their board, if they can say when it is back."""
        for client in self.clients.values():
            if client.seat == seat and client.follows_clock:
                client.has_board = False
        if not self.awaits_return:
            self.awaits_return = True
            self.stop()

    def update(self, taken: set[int]) -> None:
        """Call it after each change of the clients. An absence is timed only in `taken` seats."""
        players = [client for client in self.clients.values() if client.seat != WATCHER]
        if players:
            self.empty_since = None
        elif self.empty_since is None:
            self.empty_since = self._time_source.now()

        if self.awaits_return:
            players = [client for client in players if client.has_board]
        present = {client.seat for client in players}
        absent = taken - present
        if not absent:
            self.awaits_return = False
        if self.overdue in present:
            self.overdue = None
        # An absence is timed only while the other player waits.
        self._time_absence(min(absent) if present and absent else None)

    def stop(self) -> None:
        self._time_absence(None)

    def _time_absence(self, seat: int | None) -> None:
        if seat == self._missed:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = None
        self._missed = seat
        if seat is not None:
            delay = 1000 * (RETURN_SECONDS if self.awaits_return else CLAIM_SECONDS)
            self._timer = self._time_source.call_later(delay, partial(self._mark_overdue, seat))

    def _mark_overdue(self, seat: int) -> None:
        self._timer = None
        self.overdue = seat
        self.awaits_return = False
        self._on_overdue(seat)
