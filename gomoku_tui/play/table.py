"""Owns one match and is its only writer."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Final

from gomoku_tui.core.actions import Action, Change, Command
from gomoku_tui.core.match import Match
from gomoku_tui.core.referee import apply
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.play.seat import Mailbox, Seat, Update
from gomoku_tui.play.time_source import Timer, TimeSource
from gomoku_tui.storage.journal import Journal, MatchTakenOver
from gomoku_tui.storage.problems import StorageError, StorageProblem

# A longer silence means that the process was stopped or the computer asleep: nobody's time.
_MOST_MISSED_BEATS: Final = 3


class Table:
    def __init__(
        self, match: Match, journal: Journal, time_source: TimeSource, heartbeat_ms: int = 1000
    ) -> None:
        """A running clock is saved at each heartbeat, so a killed process loses no more of it."""
        self.latest = Update(match)
        self.listeners: list[Callable[[Update | None], None]] = []  # None when it closes.
        self._heartbeat_ms = heartbeat_ms
        self._journal = journal
        self._time_source = time_source
        self._stamped = time_source.now()
        self._timer: Timer | None = None
        self._closed = False
        self._holds = 0

    def seat(self, number: int) -> Seat:
        mailbox = Mailbox[Update]()
        self.listeners.append(mailbox.put)
        return _LocalSeat(self, number, mailbox)

    @property
    def match_id(self) -> int | None:
        """In the history, once it is stored."""
        return self._journal.match_id

    def now(self) -> int:
        silence = 0 if self._holds else self._time_source.now() - self._stamped
        return self.latest.match.time + min(silence, _MOST_MISSED_BEATS * self._heartbeat_ms)

    def act(self, seat: int, action: Action) -> Update:
        """Stamp the time, apply, journal, re-arm the timer, then publish."""
        if self._closed:
            raise Refusal(Reason.TAKEN_OVER)
        now, stamped = self.now(), self._time_source.now()
        match, event = apply(self.latest.match, seat, action, now)
        if event and event.change is Change.MATCH_STARTED:
            self._journal = self._journal.successor()
        self.latest, self._stamped = Update(match, event, self._save(match)), stamped
        self._arm(match.time_left)
        if event:
            self._publish(self.latest)
        return self.latest

    @contextmanager
    def clock_held(self) -> Iterator[None]:
        """No time passes meanwhile. Unlike a pause, this is no part of the match."""
        if self.latest.match.clock_running:
            self._check_clock()
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self._stamped = self._time_source.now()

    def save(self) -> None:
        """Journal the match as it stands. Every action does so too."""
        self._check_clock()

    def close(self) -> None:
        """Save the clocks, and end every seat's stream."""
        if self.latest.match.clock_running or self.latest.unsaved:
            self.save()
        self._shut()

    def _save(self, match: Match) -> StorageProblem | None:
        try:
            self._journal.save(match)
        except StorageError as error:
            return error.problem
        except MatchTakenOver:
            self._shut()
            raise Refusal(Reason.TAKEN_OVER) from None
        return None

    def _arm(self, time_left: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        if time_left is not None:
            delay = min(time_left, self._heartbeat_ms)
            self._timer = self._time_source.call_later(delay, self._check_clock)

    def _check_clock(self) -> None:
        with suppress(Refusal):  # The seats learn of a closed table by their streams' end.
            self.act(0, Command.CHECK_CLOCK)

    def _shut(self) -> None:
        self._closed = True
        self._arm(None)
        self._publish(None)

    def _publish(self, update: Update | None) -> None:
        for listener in self.listeners:
            listener(update)


class _LocalSeat:
    def __init__(self, table: Table, number: int, mailbox: Mailbox[Update]) -> None:
        self.number = number
        self._table = table
        self._mailbox = mailbox

    @property
    def latest(self) -> Update:
        return self._table.latest

    def now(self) -> int:
        return self._table.now()

    async def submit(self, action: Action) -> Update:
        return self._table.act(self.number, action)

    def updates(self) -> AsyncIterator[Update]:
        return self._mailbox.stream()
