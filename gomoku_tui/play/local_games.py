"""Opens tables, new or resumed, and hands out the seats at them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from gomoku_tui.core.actions import WATCHER
from gomoku_tui.core.match import Match
from gomoku_tui.core.setup import Computer, Setup, parse_named_opening, parse_time_control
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
    close: Callable[[], None] = lambda: None
    computers: tuple[ComputerPlayer, ...] = ()  # They play while the screen runs them.
    match_id: Callable[[], int | None] = lambda: None  # In the history, once it is stored.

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
        random: Random,
        pool: EnginePool,
        external_engine: Callable[[str], ExternalEngine] | None = None,
    ) -> None:
        """Without `external_engine`, no other engine's command is ever run."""
        self.history = history
        self.pool = pool
        self.time_source = time_source
        self.random = random
        self._external_engine = external_engine

    def setup_from(
        self, terms: Terms, default_names: tuple[str, str], computers: Computers = (None, None)
    ) -> Setup:
        """Check the terms and draw lots. Raises `SetupError`."""
        first, second = map(clean_text, terms.names)
        starter = self.random.randrange(2) if terms.first == "random" else int(terms.first) - 1
        return Setup(
            names=(first or default_names[0], second or default_names[1]),
            size=terms.size,
            wins=terms.wins,
            first=starter,
            keep_colours=terms.keep_colours,
            time=parse_time_control(terms.clock, terms.move_time),
            rule=terms.rule,
            opening=terms.opening,
            computers=computers,
            assisted=terms.assisted,
            named_opening=parse_named_opening(terms.named_opening),
        )

    def start(self, setup: Setup) -> GameSession:
        return self._open_table(Match.new(setup), self.history.new_journal())

    async def resume(self, match_id: int) -> GameSession:
        """Raises `StorageError`."""
        match, journal = await self.history.thread.run(self.history.take_over, match_id)
        return self._open_table(replace(match, paused=match.clock_running), journal)

    def _open_table(self, match: Match, journal: Journal) -> GameSession:
        table = Table(match, journal, self.time_source)
        seats = []
        players = []
        for number, computer in enumerate(match.setup.computers):
            if computer:
                engine = self._engine_for(computer)
                players.append(ComputerPlayer(table, number, self.pool, self.time_source, engine))
            else:
                seats.append(table.seat(number))
        if not seats:
            seats.append(table.seat(WATCHER))
        return GameSession(tuple(seats), table.close, tuple(players), lambda: table.match_id)

    def _engine_for(self, computer: Computer) -> ExternalEngine | None:
        if computer.command and self._external_engine:
            return self._external_engine(computer.command)
        return None
