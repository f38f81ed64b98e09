"""Stops a table's time while a failure of the server keeps a player from the board."""

from contextlib import ExitStack, suppress
from typing import Final

from gomoku_tui.core.actions import Command
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.play.seat import Update
from gomoku_tui.play.table import Table

_TIME_TO_READ_THE_BOARD_MS: Final = 10_000


class Interruption:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._clock_hold: ExitStack | None = None
        # A pause from before a restart is the server's, unless the player could have chosen it.
        match = table.latest.match
        self._has_paused = match.paused and not match.setup.policy.pause
        table.listeners.append(self._on_update)

    @property
    def can_resume(self) -> bool:
        """Whether it is over, and the match is still under the pause that it made."""
        return self._has_paused and not self._clock_hold

    def begin(self, seat: int | None, lost_ms: int) -> None:
        """`seat`, if it is one player only, has been without the board for `lost_ms`."""
        if seat is not None and self._table.latest.match.is_waiting_for(seat):
            self._table.refund(lost_ms)
        if not self._clock_hold:
            self._clock_hold = ExitStack()
            self._clock_hold.enter_context(self._table.clock_held())
        match = self._table.latest.match
        if match.until_deadline is not None:
            self._table.refund(max(0, _TIME_TO_READ_THE_BOARD_MS - match.until_deadline))

    def end(self) -> None:
        if self._clock_hold:
            self._clock_hold.close()
        self._clock_hold = None

    def pause(self) -> None:
        """A hold alone would let the player who is back move, and a 1.0 client cannot see one."""
        match = self._table.latest.match
        if match.until_deadline is None or not match.awaits_step:
            return
        with suppress(Refusal):  # The table has closed itself, since its match was deleted.
            self._table.act(0, Command.SUSPEND)
        self._has_paused = self._table.latest.match.paused

    def _on_update(self, update: Update) -> None:
        if not update.match.paused:
            self._has_paused = False
