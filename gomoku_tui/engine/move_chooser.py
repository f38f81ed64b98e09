"""Chooses a move: what must be played, what the level overlooks, and when to stop."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Final

from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.engine.game import Game
from gomoku_tui.engine.helper_threads import HelperThreads
from gomoku_tui.engine.inbox import Inbox
from gomoku_tui.engine.levels import FULL_STRENGTH, LEVELS
from gomoku_tui.engine.limits import Limits
from gomoku_tui.engine.searcher import HASH_BYTES, MAX_DEPTH, NO_LIMIT, Line, Searcher
from gomoku_tui.engine.state import BOTH, NO_CELL, WALL, WIN, cell_at, point_at
from gomoku_tui.engine.variant import Variant

Report = Callable[[Line], None]

_LEVEL_HASH_BYTES: Final = 2 << 20
_OPENING_STONES: Final = 8  # With a seed, even full strength varies its play this long.
_OPENING_NOISE: Final = 30
_FORCED_DEPTH: Final = 6  # On the clock, an only move needs a score, but no thought.
_BALANCE_TRIES: Final = 24
_BALANCE_NODES: Final = 10_000


class MoveChooser:
    def __init__(self, inbox: Inbox) -> None:
        self.limits = Limits()
        self.variant = Variant.FREESTYLE
        self.level = FULL_STRENGTH
        self.seed: int | None = None
        self._inbox = inbox
        self._searcher = Searcher()
        self._crew = HelperThreads(self._searcher)
        self._kept_hash_bytes = 0
        moves = self._sit_down(Game(DEFAULT_SIZE, DEFAULT_SIZE))
        list(self._searcher.deepen(moves, 1, 1, NO_LIMIT))  # Loading is then no part of a turn.

    def forget(self) -> None:
        self._kept_hash_bytes = 0

    def best(self, game: Game, lines: int, report: Report) -> Line:
        """The best line found. Its move is NO_CELL if there is no legal one."""
        searcher, level, random = self._searcher, LEVELS[self.level], self._random(game)
        moves = self._sit_down(game)
        if fives := [cell for cell in searcher.fives(game.to_move) if cell in moves]:
            report(five := Line(1, 1, 0, WIN - 1, (fives[0],)))
            return five
        if not game.stones:
            moves = _around([cell_at(game.width // 2, game.height // 2)], 0, moves)
        elif self.level > 1:
            moves = [cell for cell in searcher.blocks() if cell in moves] or moves

        if level.oversight:
            # It does not see whose these stones are, so it misses the threats that they make.
            overlooked = {c: WALL for c in sorted(game.stones) if random.random() < level.oversight}
            searcher.set_position(game.stones | overlooked, game.to_move)
            moves = _around(game.stones, 2, moves)
            report = _ignore  # Its lines are those of some other position.
        varied = self.seed is not None and len(game.stones) < _OPENING_STONES
        searcher.state.noise = max(level.noise, _OPENING_NOISE * varied)
        searcher.state.salt = random.getrandbits(62)
        self._set_hash(afresh=bool(level.nodes))

        best = None
        nodes = min(level.nodes or NO_LIMIT, self.limits.max_node or NO_LIMIT)
        hurried = len(moves) == 1 == lines and not self.limits.max_node
        depth = _FORCED_DEPTH if hurried else self.limits.max_depth or MAX_DEPTH
        threads = self.limits.thread_num if nodes == NO_LIMIT and not hurried else 1
        with self._on_the_clock() as enough, self._crew.helping(threads, moves, lines):
            for line in searcher.deepen(moves, lines, min(depth, MAX_DEPTH), nodes, enough):
                best = line if line.rank == 1 else best
                report(line)
        if not best:
            report(best := searcher.without_search(moves))
        return best

    def balancing_move(self, game: Game) -> int:
        """A move that leaves neither side better, for the stones of a Swap opening."""
        searcher, random, moves = self._searcher, self._random(game), self._sit_down(game)
        if not game.stones:
            moves = _around([cell_at(game.width // 2, game.height // 2)], 2, moves)
        else:
            moves = _around(game.stones, 2 if len(game.stones) == 1 else 5, moves)
        moves = random.sample(moves, min(len(moves), _BALANCE_TRIES))
        if len(game.stones) < 2:
            return moves[0] if moves else NO_CELL
        searcher.state.noise = 0
        self._set_hash(afresh=True)
        leads = dict.fromkeys(moves, WIN)
        with self._on_the_clock():
            for move in moves:
                searcher.set_position({**game.stones, move: game.to_move}, BOTH - game.to_move)
                for line in searcher.deepen(searcher.legal_moves(), 1, MAX_DEPTH, _BALANCE_NODES):
                    leads[move] = abs(line.score)
        return min(moves, key=leads.__getitem__, default=NO_CELL)

    def _sit_down(self, game: Game) -> list[int]:
        self._searcher.set_board(game.width, game.height, self.variant)
        self._searcher.set_position(game.stones, game.to_move)
        return [cell for cell in self._searcher.legal_moves() if cell not in game.avoided]

    def _random(self, game: Game) -> Random:
        return Random(None if self.seed is None else f"{self.seed} {sorted(game.stones.items())}")

    def _set_hash(self, *, afresh: bool) -> None:
        """A level starts each move afresh, so that its play depends on the position alone."""
        wanted = _LEVEL_HASH_BYTES if afresh else self.limits.hash_bytes(HASH_BYTES)
        if afresh or wanted != self._kept_hash_bytes:
            self._searcher.forget(wanted)
        self._kept_hash_bytes = 0 if afresh else wanted

    @contextmanager
    def _on_the_clock(self) -> Iterator[float]:
        """Stops the search when time is up. Gives the time after which to go no deeper."""
        (enough, most), asked = self.limits.seconds(), self._inbox.asked
        delay = min(asked + most - time.monotonic(), threading.TIMEOUT_MAX)
        self._searcher.resume()
        with self._inbox.interrupting(self._searcher.halt, delay):
            yield asked + enough


def _ignore(_line: Line) -> None:
    pass


def _around(cells: Iterable[int], steps: int, moves: list[int]) -> list[int]:
    """The moves within so many steps of the cells, or all of them if none is."""
    span = range(-steps, steps + 1)
    near = {cell_at(x + dx, y + dy) for x, y in map(point_at, cells) for dx in span for dy in span}
    return [cell for cell in moves if cell in near] or moves
