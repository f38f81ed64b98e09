"""Chooses a move: applies the level and the limits, and runs the search."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from random import Random
from typing import Final

from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.engine import solver
from gomoku_tui.engine.command_reader import CommandReader
from gomoku_tui.engine.game import Game
from gomoku_tui.engine.helper_threads import HelperThreads
from gomoku_tui.engine.levels import FULL_STRENGTH, LEVELS
from gomoku_tui.engine.limits import Limits
from gomoku_tui.engine.searcher import DEFAULT_TABLE_BYTES, MAX_DEPTH, NO_NODE_LIMIT, Line, Searcher
from gomoku_tui.engine.solver import Proof, Solver
from gomoku_tui.engine.state import (
    NO_CELL,
    WALL,
    WIN,
    cell_at,
    opponent,
    point_at,
    win_in,
)
from gomoku_tui.engine.variant import Variant

LineCallback = Callable[[Line], None]

_SMALL_TABLE_BYTES: Final = 2 << 20
_OPENING_STONES: Final = 8  # With a seed, even full strength varies its play this long.
_OPENING_NOISE: Final = 30
_ONLY_MOVE_DEPTH: Final = 6  # An only move is searched just to give it a score.
_BALANCE_CANDIDATES: Final = 24
_BALANCE_NODES: Final = 10_000


class MoveChooser:
    def __init__(self, commands: CommandReader) -> None:
        self.limits = Limits()
        self.variant = Variant.FREESTYLE
        self.level = FULL_STRENGTH
        self.seed: int | None = None
        self._commands = commands
        self._searcher = Searcher()
        self._helpers = HelperThreads(self._searcher)
        # The size of the transposition table, if the next search may use what it holds.
        self._reusable_table_bytes: int | None = None

        # The first search loads code and tables. That must not count toward a turn.
        moves = self._set_up(Game(DEFAULT_SIZE, DEFAULT_SIZE))
        list(self._searcher.deepen(moves, max_depth=1))

    def new_game(self) -> None:
        self._reusable_table_bytes = None

    def best_line(self, game: Game, line_count: int, on_line: LineCallback) -> Line:
        """The best line found. Its move is NO_CELL if there is no legal one."""
        level = LEVELS[self.level]
        random = self._random(game)
        moves = self._set_up(game)

        fives = [cell for cell in self._searcher.fives(game.to_move) if cell in moves]
        if fives:
            line = Line(rank=1, depth=1, nodes=0, score=win_in(1), cells=(fives[0],))
            on_line(line)
            return line

        if not game.stones:
            moves = _moves_near([game.centre], moves, distance=0)
        elif self.level > 1:
            blocks = [cell for cell in self._searcher.blocks() if cell in moves]
            moves = blocks or moves

        if level.overlook_chance:
            self._overlook_stones(game, level.overlook_chance, random)
            moves = _moves_near(game.stones, moves, distance=2)
            on_line = _ignore_line  # The lines belong to the altered position.

        noise = level.noise
        if self.seed is not None and len(game.stones) < _OPENING_STONES:
            noise = max(noise, _OPENING_NOISE)
        self._searcher.state.noise = noise
        self._searcher.state.noise_seed = random.getrandbits(62)

        if level.nodes:
            self._use_empty_table()
        else:
            self._use_kept_table()
        return self._search(moves, line_count, on_line)

    def balancing_move(self, game: Game) -> int:
        """A move that leaves neither side better, for the stones of a Swap opening."""
        searcher = self._searcher
        moves = self._set_up(game)
        if not game.stones:
            moves = _moves_near([game.centre], moves, distance=2)
        elif len(game.stones) == 1:
            moves = _moves_near(game.stones, moves, distance=2)
        else:
            moves = _moves_near(game.stones, moves, distance=5)
        if not moves:
            return NO_CELL
        candidates = self._random(game).sample(moves, min(len(moves), _BALANCE_CANDIDATES))
        if len(game.stones) < 2:  # The third stone can balance any first two.
            return candidates[0]

        searcher.state.noise = 0
        self._use_empty_table()
        imbalance = dict.fromkeys(candidates, WIN)
        with self._time_limit(searcher):
            for move in candidates:
                searcher.set_position(game.stones | {move: game.to_move}, opponent(game.to_move))
                for line in searcher.deepen(searcher.legal_moves(), max_nodes=_BALANCE_NODES):
                    imbalance[move] = abs(line.score)
        return min(candidates, key=lambda move: imbalance[move])

    def solve(self, game: Game, attacker: int, *, weakest: int) -> Proof:
        limits = self.limits
        self._solver.set_board(game, self.variant)
        with self._time_limit(self._solver.searcher):
            return self._solver.solve(
                game,
                attacker,
                weakest=weakest,
                max_depth=min(limits.max_depth or solver.MAX_DEPTH, solver.MAX_DEPTH),
                max_nodes=limits.max_node or NO_NODE_LIMIT,
            )

    @cached_property
    def _solver(self) -> Solver:
        return Solver()

    def _search(self, moves: list[int], line_count: int, on_line: LineCallback) -> Line:
        limits = self.limits
        level_nodes = LEVELS[self.level].nodes
        max_nodes = min(level_nodes or NO_NODE_LIMIT, limits.max_node or NO_NODE_LIMIT)
        max_depth = min(limits.max_depth or MAX_DEPTH, MAX_DEPTH)
        # A search that is limited by nodes must be repeatable, which needs a single thread.
        thread_count = limits.thread_num if max_nodes == NO_NODE_LIMIT else 1
        if len(moves) == 1 and line_count == 1 and not limits.max_node:
            max_depth = _ONLY_MOVE_DEPTH
            thread_count = 1

        best = None
        with (
            self._time_limit(self._searcher) as soft_deadline,
            self._helpers.running(thread_count, moves, line_count),
        ):
            lines = self._searcher.deepen(
                moves,
                line_count=line_count,
                max_depth=max_depth,
                max_nodes=max_nodes,
                soft_deadline=soft_deadline,
            )
            for line in lines:
                if line.rank == 1:
                    best = line
                on_line(line._replace(nodes=line.nodes + self._helpers.nodes))
        if best is None:
            best = self._searcher.fallback_line(moves)
            on_line(best)
        return best

    def _set_up(self, game: Game) -> list[int]:
        """Give the searcher the game's position, and return the moves that it may play."""
        self._searcher.set_board(game.width, game.height, self.variant)
        self._searcher.set_position(game.stones, game.to_move)
        return [cell for cell in self._searcher.legal_moves() if cell not in game.avoided]

    def _overlook_stones(self, game: Game, chance: float, random: Random) -> None:
        """Turn some stones into walls, so that the search misses the threats that they make."""
        walls = {cell: WALL for cell in sorted(game.stones) if random.random() < chance}
        self._searcher.set_position(game.stones | walls, game.to_move)

    def _random(self, game: Game) -> Random:
        """With a seed, its numbers depend only on the seed and the stones."""
        if self.seed is None:
            return Random()
        return Random(f"{self.seed} {sorted(game.stones.items())}")

    def _use_empty_table(self) -> None:
        """For a search whose result must depend on the position alone."""
        self._searcher.clear(_SMALL_TABLE_BYTES)
        self._reusable_table_bytes = None

    def _use_kept_table(self) -> None:
        table_bytes = self.limits.table_bytes(DEFAULT_TABLE_BYTES)
        if table_bytes != self._reusable_table_bytes:
            self._searcher.allocate(max(table_bytes, DEFAULT_TABLE_BYTES))
            self._searcher.clear(table_bytes)
            self._reusable_table_bytes = table_bytes

    @contextmanager
    def _time_limit(self, searcher: Searcher) -> Iterator[float]:
        """Stop the search at the hard deadline. Yields the soft deadline."""
        budget = self.limits.time_budget()
        soft_deadline = self._commands.turn_start + budget.soft_seconds
        hard_deadline = self._commands.turn_start + budget.hard_seconds
        seconds_left = min(hard_deadline - time.monotonic(), threading.TIMEOUT_MAX)
        searcher.resume()
        with self._commands.stop_timer(searcher.stop, seconds_left):
            yield soft_deadline


def _ignore_line(_line: Line) -> None:
    pass


def _moves_near(cells: Iterable[int], moves: list[int], distance: int) -> list[int]:
    """The moves within that distance of the cells, or all the moves if none is."""
    offsets = range(-distance, distance + 1)
    near_cells: set[int] = set()
    for cell in cells:
        x, y = point_at(cell)
        near_cells.update(cell_at(x + dx, y + dy) for dx in offsets for dy in offsets)
    near_moves = [move for move in moves if move in near_cells]
    return near_moves or moves
