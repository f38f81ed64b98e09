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

# A longer gap means that the process was stopped or the computer asleep. No clock is charged more.
_MAX_MISSED_HEARTBEATS: Final = 3


class Table:
    def __init__(
        self, match: Match, journal: Journal, time_source: TimeSource, heartbeat_ms: int = 1000
    ) -> None:
        """A running clock is saved at each heartbeat, so a killed process loses no more of it."""
        self.latest = Update(match)
        self.listeners: list[Callable[[Update], None]] = []
        self._mailboxes: list[Mailbox[Update]] = []
        self._heartbeat_ms = heartbeat_ms
        self._journal = journal
        self._time_source = time_source
        self._updated_at = time_source.now()
        self._timer: Timer | None = None
        self._closed = False
        self._clock_holds = 0

    def seat(self, number: int) -> Seat:
        mailbox = Mailbox[Update]()
        self._mailboxes.append(mailbox)
        self.listeners.append(mailbox.put)
        return _LocalSeat(self, number, mailbox)

    @property
    def match_id(self) -> int | None:
        """The match's id in the history, once it is stored."""
        return self._journal.match_id

    def now(self) -> int:
        """The match time."""
        if self._clock_holds:
            return self.latest.match.time
        elapsed = self._time_source.now() - self._updated_at
        max_elapsed = _MAX_MISSED_HEARTBEATS * self._heartbeat_ms
        return self.latest.match.time + min(elapsed, max_elapsed)

    def act(self, seat: int, action: Action) -> Update:
        """Apply an action, store the match, and only then publish it. Raises `Refusal`."""
        if self._closed:
            raise Refusal(Reason.TAKEN_OVER)
        match_time = self.now()
        started_at = self._time_source.now()
        match, event = apply(self.latest.match, seat, action, match_time)
        if event and event.change is Change.MATCH_STARTED:
            self._journal = self._journal.successor()
        storage_problem = self._store(match)
        self.latest = Update(match, event, storage_problem)
        self._updated_at = started_at
        self._schedule_clock_check(match.time_left)
        if event:
            self._publish(self.latest)
        return self.latest

    @contextmanager
    def clock_held(self) -> Iterator[None]:
        """No match time passes meanwhile. Unlike a pause, this is not recorded in the match."""
        if self.latest.match.clock_running:
            self.save()
        self._clock_holds += 1
        try:
            yield
        finally:
            self._clock_holds -= 1
            self._updated_at = self._time_source.now()

    def save(self) -> None:
        """Read the clocks and store the match. Every action does so too."""
        with suppress(Refusal):  # The table is closed, and the seats' streams have ended.
            self.act(0, Command.CHECK_CLOCK)

    def close(self) -> None:
        """Save the clocks, and end every seat's stream."""
        if self.latest.match.clock_running or self.latest.unsaved:
            self.save()
        self._close_without_saving()

    def _store(self, match: Match) -> StorageProblem | None:
        try:
            self._journal.save(match)
        except StorageError as error:
            return error.problem
        except MatchTakenOver:
            self._close_without_saving()
            raise Refusal(Reason.TAKEN_OVER) from None
        return None

    def _publish(self, update: Update) -> None:
        for listener in self.listeners:
            listener(update)

    def _schedule_clock_check(self, time_left: int | None) -> None:
        self._cancel_timer()
        if time_left is not None:
            delay = min(time_left, self._heartbeat_ms)
            self._timer = self._time_source.call_later(delay, self.save)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _close_without_saving(self) -> None:
        self._closed = True
        self._cancel_timer()
        for mailbox in self._mailboxes:
            mailbox.close()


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
