"""Stores a table's match, and holds back what would show a change until it is stored."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.play.time_source import Timer, TimeSource
from gomoku_tui.storage.journal import Journal
from gomoku_tui.storage.problems import StorageProblem

MAX_WAIT_MS: Final = 500


class MatchSaver:
    """After `MAX_WAIT_MS` or a failure the match is unsaved. Nothing waits until it is stored."""

    def __init__(
        self,
        journal: Journal,
        time_source: TimeSource,
        on_wait_end: Callable[[], None],
        on_problem_change: Callable[[], None],
    ) -> None:
        self.journal = journal
        self.problem: StorageProblem | None = None  # Why the match is unsaved.
        self._time_source = time_source
        self._on_wait_end = on_wait_end
        self._on_problem_change = on_problem_change
        self._change_count = 0
        self._wait_timer: Timer | None = None
        self._held_back: deque[Callable[[], None]] = deque()

    @property
    def is_waiting(self) -> bool:
        return self._wait_timer is not None

    def save(self, match: Match, *, is_change: bool) -> None:
        """Without `is_change`, only the clocks have been read, and nothing waits for that."""
        if is_change:
            self._change_count += 1
        if is_change and not self.problem and not self.is_waiting:
            self._wait_timer = self._time_source.call_later(MAX_WAIT_MS, self._on_timeout)
        self.journal.save_soon(match, partial(self._on_result, self._change_count))

    def start_rematch(self) -> None:
        self.journal.close()
        self.journal = self.journal.successor()

    def when_stored(self, callback: Callable[[], None]) -> None:
        """Callbacks run in order: now, or when the wait ends."""
        self._held_back.append(callback)
        self._run_held_back()

    def _on_timeout(self) -> None:
        self._end_wait(self.journal.stalled)

    def _on_result(self, change_count: int, problem: StorageProblem | None) -> None:
        if problem or change_count == self._change_count:
            self._end_wait(problem)

    def _end_wait(self, problem: StorageProblem | None) -> None:
        problem_changed = problem != self.problem
        self.problem = problem
        if self._wait_timer:
            self._wait_timer.cancel()
            self._wait_timer = None
            self._on_wait_end()
        if problem_changed:
            self._on_problem_change()
        self._run_held_back()

    def _run_held_back(self) -> None:
        while self._held_back and not self.is_waiting:  # A callback may begin another wait.
            self._held_back.popleft()()
