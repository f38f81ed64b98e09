"""The base of the widgets that show a running clock."""

import asyncio

from gomoku_tui.core.match import Match
from gomoku_tui.play.seat import Seat
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.ui.game.clock_reading import until_next_reading
from gomoku_tui.ui.widgets.match_view import MatchView


class TickingView(MatchView):
    """It wakes only when a reading changes, since a server does this for every visitor."""

    def __init__(self, match: Match, seat: Seat, time_source: TimeSource) -> None:
        super().__init__(match)
        self.seat = seat
        self._time_source = time_source
        self._ticking: asyncio.Task[None] | None = None

    @property
    def shows_running_clock(self) -> bool:
        return self.match.until_deadline is not None

    def on_mount(self) -> None:
        self._start_ticking()

    def on_unmount(self) -> None:
        self._stop_ticking()

    def watch_match(self) -> None:
        self._start_ticking()
        self.redraw()

    def _start_ticking(self) -> None:
        self._stop_ticking()
        if self.shows_running_clock:
            self._ticking = asyncio.create_task(self._tick())

    def _stop_ticking(self) -> None:
        if self._ticking:
            self._ticking.cancel()

    async def _tick(self) -> None:
        while True:
            await self._time_source.sleep(until_next_reading(self.match, self.seat))
            self.redraw()
