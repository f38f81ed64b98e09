"""Further threads. Each searches the same position, and helps only by filling the hash table."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Final

from gomoku_tui.engine.searcher import MAX_DEPTH, NO_LIMIT, Searcher

MOST_THREADS: Final = 16


class HelperThreads:
    def __init__(self, leader: Searcher) -> None:
        self._leader = leader
        self._helpers: list[Searcher] = []

    @contextmanager
    def helping(self, threads: int, moves: list[int], lines: int) -> Iterator[None]:
        count = max(0, min(threads, MOST_THREADS) - 1)
        self._helpers += [Searcher(hash_bytes=0) for _new in range(count - len(self._helpers))]
        running = []
        for helper in self._helpers[:count]:
            helper.follow(self._leader)
            deepening = helper.deepen(moves, lines, MAX_DEPTH, NO_LIMIT)
            running.append((helper, thread := Thread(target=deque, args=[deepening, 0])))
            thread.start()
        try:
            yield
        finally:
            for helper, _thread in running:
                helper.halt()
            for _helper, thread in running:
                thread.join()
