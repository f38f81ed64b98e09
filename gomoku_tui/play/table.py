"""Owns one match and is its only writer."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Final

from gomoku_tui.core.actions import Action, Change, Command
from gomoku_tui.core.match import Match
from gomoku_tui.core.referee import apply
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.play.match_saver import MatchSaver
from gomoku_tui.play.seat import Mailbox, Seat, Update
from gomoku_tui.play.time_source import Timer, TimeSource
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.problems import ProblemKind

# A longer gap means that the process was stopped or the computer asleep. No clock is charged more.
_MAX_MISSED_HEARTBEATS: Final = 3


class Table:
    def __init__(
        self, match: Match, journal: Journal, time_source: TimeSource, heartbeat_ms: int = 1000
    ) -> None:
        """A running clock is saved at each heartbeat, so a killed process loses no more of it."""
        self.latest = Update(match)  # It may not be stored yet: show it only by `when_stored`.
        self.listeners: list[Callable[[Update], None]] = []
        self.on_unsaved_change: Callable[[], None] = lambda: None
        self.on_clock_change: Callable[[], None] = lambda: None  # At a hold, and at its end.
        self._mailboxes: list[Mailbox[Update]] = []
        self._heartbeat_ms = heartbeat_ms
        self._saver = MatchSaver(journal, time_source, self._on_wait_end, self._on_problem_change)
        self._time_source = time_source
        self._updated_at = time_source.now()
        self._timer: Timer | None = None
        self._closed = False
        self._clock_holds = 0

    def seat(self, number: int) -> Seat:
        mailbox = Mailbox[Update]()
        self._mailboxes.append(mailbox)
        return _LocalSeat(self, number, mailbox)

    @property
    def match_id(self) -> int | None:
        """The match's id in the history, once it is stored."""
        return self._saver.journal.match_id

    def now(self) -> int:
        """The match time."""
        if self._clock_holds or self._saver.is_waiting:
            return self.latest.match.time
        elapsed = self._time_source.now() - self._updated_at
        max_elapsed = _MAX_MISSED_HEARTBEATS * self._heartbeat_ms
        return self.latest.match.time + min(elapsed, max_elapsed)

    def act(self, seat: int, action: Action) -> Update:
        """Apply an action. The listeners hear of it now, and the seats once it is stored.

        Raises `Refusal`.
        """
        if self._closed:
            raise Refusal(Reason.TAKEN_OVER)
        match_time = self.now()
        match, event = apply(self.latest.match, seat, action, match_time)
        if event and event.change is Change.MATCH_STARTED:
            self._saver.start_rematch()
        self._saver.save(match, is_change=bool(event) or self.match_id is None)
        self.check_not_taken_over()
        self.latest = Update(match, event, self._saver.problem)
        self._updated_at = self._time_source.now()
        self._schedule_clock_check(match.until_deadline)
        if event:
            self._publish(self.latest)
        return self.latest

    def when_stored(self, callback: Callable[[], None]) -> None:
        """Call back once the match is stored, or marked as unsaved. No clock runs until then."""
        self._saver.when_stored(callback)

    def check_not_taken_over(self) -> None:
        """Raises `Refusal` if a save has found that another window now writes the match."""
        if self._is_taken_over:
            raise Refusal(Reason.TAKEN_OVER)

    @contextmanager
    def clock_held(self) -> Iterator[None]:
        """No match time passes meanwhile. Unlike a pause, this is not recorded in the match."""
        self._read_clocks()
        self._clock_holds += 1
        self.on_clock_change()
        try:
            yield
        finally:
            self._clock_holds -= 1
            self._updated_at = self._time_source.now()
            self._schedule_clock_check(self.latest.match.until_deadline)
            self.on_clock_change()

    @property
    def clock_is_held(self) -> bool:
        return bool(self._clock_holds)

    def refund(self, milliseconds: int) -> None:
        """Give time back to whoever is due. The next action stores that."""
        self._read_clocks()
        self.latest = replace(self.latest, match=self.latest.match.refunded(milliseconds))

    def _read_clocks(self) -> None:
        self.latest = replace(self.latest, match=self.latest.match.at(self.now()))
        self._updated_at = self._time_source.now()

    def save(self) -> None:
        """Read the clocks and store the match. Every action does so too."""
        with suppress(Refusal):  # The table is closed, and the seats' streams have ended.
            self.act(0, Command.CHECK_CLOCK)

    def close(self) -> None:
        """Save the clocks, and end every seat's stream."""
        if self.latest.match.clock_running:
            self.save()
        self._close_without_saving()

    @property
    def _is_taken_over(self) -> bool:
        problem = self._saver.problem
        return problem is not None and problem.kind is ProblemKind.MATCH_TAKEN_OVER

    def _on_wait_end(self) -> None:
        self._updated_at = self._time_source.now()

    def _on_problem_change(self) -> None:
        self.latest = replace(self.latest, event=None, unsaved=self._saver.problem)
        self.when_stored(partial(self._send_to_seats, self.latest))
        self.on_unsaved_change()
        if self._is_taken_over:
            self._close_without_saving()

    def _send_to_seats(self, update: Update) -> None:
        if not self._is_taken_over:
            for mailbox in self._mailboxes:
                mailbox.put(replace(update, unsaved=self._saver.problem))

    def _publish(self, update: Update) -> None:
        self.when_stored(partial(self._send_to_seats, update))
        for listener in self.listeners:
            listener(update)

    def _schedule_clock_check(self, time_left: int | None) -> None:
        self._cancel_timer()
        if time_left is not None and not self._closed:
            delay = min(time_left, self._heartbeat_ms)
            self._timer = self._time_source.call_later(delay, self.save)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _close_without_saving(self) -> None:
        self._closed = True
        self._cancel_timer()
        self._saver.journal.close()
        self.when_stored(self._end_streams)

    def _end_streams(self) -> None:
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
        update = self._table.act(self.number, action)
        is_stored = asyncio.Event()
        self._table.when_stored(is_stored.set)
        await is_stored.wait()
        self._table.check_not_taken_over()
        return replace(update, unsaved=self.latest.unsaved)

    def updates(self) -> AsyncIterator[Update]:
        return self._mailbox.stream()
