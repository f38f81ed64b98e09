"""Opens tables, new or resumed, and hands out the seats at them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.match import Match
from gomoku_tui.core.setup import Computer, Setup, parse_time_control
from gomoku_tui.core.text import clean_text
from gomoku_tui.gomocup.external import ExternalEngine
from gomoku_tui.gomocup.pool import EnginePool
from gomoku_tui.play.computer import ComputerPlayer
from gomoku_tui.play.seat import Seat
from gomoku_tui.play.table import Table
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.storage.history import History
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.settings import Terms

Computers = tuple[Computer | None, Computer | None]


@dataclass(frozen=True, slots=True)
class GameSession:
    """The seats that one screen holds: two, for two people at one keyboard."""

    seats: tuple[Seat, ...]
    leave: Callable[[], None]
    computers: tuple[ComputerPlayer, ...] = ()  # They play while the screen runs them.
    match_id: Callable[[], int | None] = lambda: None

    def holds(self, number: int) -> bool:
        return any(seat.number == number for seat in self.seats)

    def seat_for(self, number: int) -> Seat:
        """The seat with that number if it is held here, or else the one that is."""
        return next((seat for seat in self.seats if seat.number == number), self.seats[0])


class LocalGames:
    def __init__(
        self,
        history: History,
        time_source: TimeSource,
        lots: Random,
        pool: EnginePool,
        hire: Callable[[str], ExternalEngine] | None = None,
    ) -> None:
        """Without `hire`, no other engine's command is ever run."""
        self._hire = hire
        self.history = history
        self.pool = pool
        self._time_source = time_source
        self._lots = lots

    def settle(
        self, terms: Terms, default_names: tuple[str, str], computers: Computers = (None, None)
    ) -> Setup:
        """Check the terms and draw lots. Raises `SetupError`."""
        first, second = map(clean_text, terms.names)
        return Setup(
            names=(first or default_names[0], second or default_names[1]),
            size=terms.size,
            wins=terms.wins,
            first=self._lots.randrange(2) if terms.first == "random" else int(terms.first) - 1,
            keep_colours=terms.keep_colours,
            time=parse_time_control(terms.clock, terms.move_time),
            rule=terms.rule,
            opening=terms.opening,
            computers=computers,
        )

    def start(self, setup: Setup) -> GameSession:
        return self._sit(Match.new(setup), self.history.new_journal())

    def resume(self, match_id: int) -> GameSession:
        """Raises `StorageError`."""
        match, journal = self.history.take_over(match_id)
        return self._sit(replace(match, paused=match.clock_running), journal)

    def _sit(self, match: Match, journal: Journal) -> GameSession:
        table = Table(match, journal, self._time_source)
        seats, computers = [], []
        for number, computer in enumerate(match.setup.computers):
            if computer:
                guest = self._hire(computer.command) if computer.command and self._hire else None
                computers.append(ComputerPlayer(table, number, self.pool, self._time_source, guest))
            else:
                seats.append(table.seat(number))
        held = tuple(seats or [table.seat(WATCHER)])
        return GameSession(held, table.close, tuple(computers), lambda: table.match_id)
