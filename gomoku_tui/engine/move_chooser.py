"""Chooses a move: applies the level and the limits, and runs the search."""

import time
from collections.abc import Callable, Container, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from random import Random
from typing import Final

from gomoku_tui.core.point import DEFAULT_SIZE
from gomoku_tui.engine import solver
from gomoku_tui.engine.balance import most_even_move, score_of
from gomoku_tui.engine.command_reader import CommandReader
from gomoku_tui.engine.game import Game, cells_near
from gomoku_tui.engine.helper_threads import HelperThreads
from gomoku_tui.engine.levels import level_at, overlooked_stones
from gomoku_tui.engine.limits import DEFAULT_TABLE_BYTES
from gomoku_tui.engine.options import Options
from gomoku_tui.engine.searcher import MAX_DEPTH, NO_NODE_LIMIT, Line, Searcher
from gomoku_tui.engine.solver import Proof, Solver
from gomoku_tui.engine.state import (
    NO_CELL,
    WALL,
    win_in,
)

LineCallback = Callable[[Line], None]

_SMALL_TABLE_BYTES: Final = 2 << 20
_OPENING_STONES: Final = 8  # With a seed, even full strength varies its play this long.
_OPENING_NOISE: Final = 30
_ONLY_MOVE_DEPTH: Final = 6  # An only move is searched just to give it a score.
_VERDICT_NODES: Final = 300_000
_VERDICT_SHARE: Final = 1 / 3  # Of a turn's time. The rest is for the stones that follow.


class MoveChooser:
    def __init__(self, commands: CommandReader, options: Options) -> None:
        self._options = options
        self._limits = options.limits
        self._commands = commands
        self._searcher = Searcher()
        self._helpers = HelperThreads(self._searcher)
        # The size of the transposition table, if the next search may use what it holds.
        self._reusable_table_bytes: int | None = None

        # The first search loads code and tables. That must not count toward a turn.
        moves = self._set_up(Game(DEFAULT_SIZE, DEFAULT_SIZE))
        list(self._searcher.deepen(moves, max_depth=1))

    def forget_searches(self) -> None:
        self._reusable_table_bytes = None

    def best_line(
        self, game: Game, excluded: Container[int], line_count: int, on_line: LineCallback
    ) -> Line:
        """The best line found. Its move is NO_CELL if there is no legal one."""
        strength = self._options.level
        level = level_at(strength)
        random = self._random(game)
        moves = self._set_up(game, excluded)

        fives = [cell for cell in self._searcher.fives(game.to_move) if cell in moves]
        if fives:
            line = Line(rank=1, depth=1, nodes=0, score=win_in(1), cells=(fives[0],))
            on_line(line)
            return line

        sees_every_four = strength >= 2 or random.random() < strength - 1
        if not game.stones:
            moves = cells_near([game.centre], moves, distance=0)
        elif sees_every_four:
            blocks = [cell for cell in self._searcher.blocks() if cell in moves]
            moves = blocks or moves

        if level.overlook_chance:
            # With a wall in a stone's place, the search misses the threats that it makes.
            walls = dict.fromkeys(overlooked_stones(game, level.overlook_chance, random), WALL)
            self._searcher.set_position(game.stones | walls, game.to_move)
            moves = cells_near(game.stones, moves, distance=2)
            on_line = _ignore_line  # The lines belong to the altered position.

        noise = level.noise
        if self._options.seed is not None and len(game.stones) < _OPENING_STONES:
            noise = max(noise, _OPENING_NOISE)
        self._searcher.state.noise = noise
        self._searcher.state.noise_seed = random.getrandbits(62)

        if level.nodes:
            self._use_empty_table()
        else:
            self._use_kept_table()
        return self._search(moves, level.nodes, line_count, on_line)

    def random_move(self, game: Game, excluded: Container[int]) -> int:
        """Near the stones or the centre. In an opening, the next stone can balance any such."""
        moves = cells_near(game.stones or [game.centre], self._set_up(game, excluded), distance=2)
        return self._random(game).choice(moves or [NO_CELL])

    def balancing_move(self, game: Game, excluded: Container[int]) -> int:
        moves = cells_near(game.stones, self._set_up(game, excluded), distance=5)
        if len(game.stones) < 2 or not moves:
            return self.random_move(game, excluded)
        self._random(game).shuffle(moves)
        with self._impartial_search():
            return most_even_move(self._searcher, game, moves, self._max_nodes)

    def verdict(self, game: Game) -> int:
        """The score for the side to move, at full strength whatever the level."""
        self._set_up(game)
        with self._impartial_search(_VERDICT_SHARE):
            return score_of(self._searcher, min(_VERDICT_NODES, self._max_nodes))

    def solve(self, game: Game, attacker: int, *, weakest: int) -> Proof:
        limits = self._limits
        self._solver.set_board(game, self._options.variant)
        with self._time_limit(self._solver.searcher):
            return self._solver.solve(
                game,
                attacker,
                weakest=weakest,
                max_depth=min(limits.max_depth or solver.MAX_DEPTH, solver.MAX_DEPTH),
                max_nodes=self._max_nodes,
            )

    @cached_property
    def _solver(self) -> Solver:
        return Solver()

    def _search(
        self, moves: list[int], level_nodes: int, line_count: int, on_line: LineCallback
    ) -> Line:
        limits = self._limits
        max_nodes = min(level_nodes or NO_NODE_LIMIT, self._max_nodes)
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

    def _set_up(self, game: Game, excluded: Container[int] = ()) -> list[int]:
        """Give the searcher the game's position, and return the moves that it may play."""
        self._searcher.set_board(game.width, game.height, self._options.variant)
        self._searcher.set_position(game.stones, game.to_move)
        return [cell for cell in self._searcher.legal_moves() if cell not in excluded]

    def _random(self, game: Game) -> Random:
        """With a seed, its numbers depend only on the seed and the stones."""
        if self._options.seed is None:
            return Random()
        return Random(f"{self._options.seed} {sorted(game.stones.items())}")

    @property
    def _max_nodes(self) -> int:
        return self._limits.max_node or NO_NODE_LIMIT

    def _impartial_search(self, share: float = 1) -> AbstractContextManager[float]:
        self._searcher.state.noise = 0
        self._use_empty_table()
        return self._time_limit(self._searcher, share)

    def _use_empty_table(self) -> None:
        """For a search whose result must depend on the position alone."""
        self._searcher.clear(_SMALL_TABLE_BYTES)
        self._reusable_table_bytes = None

    def _use_kept_table(self) -> None:
        table_bytes = self._limits.table_bytes(has_compiler=self._options.has_compiler)
        if table_bytes != self._reusable_table_bytes:
            self._searcher.allocate(max(table_bytes, DEFAULT_TABLE_BYTES))
            self._searcher.clear(table_bytes)
            self._reusable_table_bytes = table_bytes

    @contextmanager
    def _time_limit(self, searcher: Searcher, share: float = 1) -> Iterator[float]:
        """Stop the search when its share of the turn is over. Yields the soft deadline."""
        budget = self._limits.time_budget()
        soft_deadline = self._commands.turn_start + budget.soft_seconds
        hard_deadline = self._commands.turn_start + share * budget.hard_seconds
        searcher.resume()
        with self._commands.stop_timer(searcher.stop, hard_deadline - time.monotonic()):
            yield soft_deadline


def _ignore_line(_line: Line) -> None:
    pass
