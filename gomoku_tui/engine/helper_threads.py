"""Lazy SMP: more threads search the same position, and share only the transposition table."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

from gomoku_tui.engine.limits import MAX_THREADS
from gomoku_tui.engine.searcher import Searcher


class HelperThreads:
    def __init__(self, main: Searcher) -> None:
        self._main = main
        self._searchers: list[Searcher] = []
        self._running: list[Searcher] = []

    @property
    def nodes(self) -> int:
        """Those of the running helpers."""
        return sum(int(helper.state.nodes) for helper in self._running)

    @contextmanager
    def running(self, thread_count: int, moves: list[int], line_count: int) -> Iterator[None]:
        """The helpers search until the block ends. `thread_count` includes the main thread."""
        helper_count = max(0, min(thread_count, MAX_THREADS) - 1)
        while len(self._searchers) < helper_count:
            self._searchers.append(Searcher(table_bytes=0))
        helpers = self._searchers[:helper_count]

        self._running = helpers
        threads = []
        for helper in helpers:
            helper.prepare_as_helper(self._main)
            helper.state.nodes = 0
            thread = Thread(target=_search_until_stopped, args=[helper, moves, line_count])
            thread.start()
            threads.append(thread)
        try:
            yield
        finally:
            for helper in helpers:
                helper.stop()
            for thread in threads:
                thread.join()


def _search_until_stopped(helper: Searcher, moves: list[int], line_count: int) -> None:
    for _line in helper.deepen(moves, line_count=line_count):
        pass
