"""Drives the compiled search from Python: sets up positions, and runs iterative deepening."""

import time
from collections.abc import Iterator, Mapping
from math import inf
from typing import Final, NamedTuple, cast

import numpy as np

from gomoku_tui.engine import threats
from gomoku_tui.engine.board import is_forbidden, set_cell
from gomoku_tui.engine.evaluation import policy_score, update_policy
from gomoku_tui.engine.features import reset_features
from gomoku_tui.engine.jit import TranspositionTable
from gomoku_tui.engine.limits import DEFAULT_TABLE_BYTES
from gomoku_tui.engine.moves import list_defences
from gomoku_tui.engine.search import search
from gomoku_tui.engine.state import (
    BLACK,
    EMPTY,
    FIRST_ROW_START,
    NO_CELL,
    ONE_PLY,
    PROVEN,
    ROW_LENGTH,
    STONE_KINDS,
    WALL,
    WIN,
    cell_at,
    new_state,
    opponent,
)
from gomoku_tui.engine.tables import set_rule
from gomoku_tui.engine.variant import Variant

MAX_DEPTH: Final = 99
NO_NODE_LIMIT: Final = 1 << 62
_WORD_BYTES: Final = 8
_MIN_TABLE_WORDS: Final = 2
_ASPIRATION_MARGIN: Final = 46
_ASPIRATION_GROWTH: Final = 3
_MIN_NODES_AT_DEPTH_1: Final = 2000  # So that the smallest limits still compare all the moves.
_DEPTHS_AFTER_PROOF: Final = 3  # They may find a quicker win, or a longer defence.


class Line(NamedTuple):
    """A principal variation. Rank 1 is the best."""

    rank: int
    depth: int
    nodes: int
    score: int
    cells: tuple[int, ...]


class Searcher:
    def __init__(self, table_bytes: int = DEFAULT_TABLE_BYTES) -> None:
        self.state = new_state()
        self._table_memory = np.zeros(max(_MIN_TABLE_WORDS, table_bytes // _WORD_BYTES), np.int64)
        self._table = self._table_memory  # A part of that memory, or another searcher's table.
        self._board: tuple[int, int, Variant] | None = None
        self._stones: dict[int, int] = {}
        self.is_stopped = False

    @property
    def table(self) -> TranspositionTable:
        return cast(TranspositionTable, self._table)

    def set_board(self, width: int, height: int, variant: Variant) -> None:
        if self._board == (width, height, variant):
            return
        self._board = (width, height, variant)
        self._stones = {}
        state = self.state
        set_rule(state, variant)

        # Begin with walls everywhere, then empty the board's cells one by one.
        line_of_walls = STONE_KINDS ** (2 * variant.reach) - 1
        state.stones[:] = WALL
        state.line_codes[:] = line_of_walls
        for array in (state.crosses, state.threats, state.features):
            array[:] = 0
        state.key = 0
        cells = [cell_at(x, y) for y in range(height) for x in range(width)]
        state.board_cells[: len(cells)] = cells
        state.board_cell_count = len(cells)
        state.board_end = FIRST_ROW_START + height * ROW_LENGTH
        for cell in cells:
            set_cell(state, cell, EMPTY)
        reset_features(state)
        self.clear(self._table.nbytes)

    def set_position(self, stones: Mapping[int, int], to_move: int) -> None:
        for cell in self._stones.keys() | stones.keys():
            if self._stones.get(cell) != stones.get(cell):
                set_cell(self.state, cell, stones.get(cell, EMPTY))
        reset_features(self.state)
        self._stones = dict(stones)
        self.state.to_move = to_move

    def prepare_as_helper(self, main: "Searcher") -> None:
        """Take the main searcher's position, and share its transposition table."""
        assert main._board
        self._table = self._table_memory  # `set_board` must not clear the shared table.
        self.set_board(*main._board)
        self.set_position(main._stones, main.state.to_move)
        self.state.noise = main.state.noise
        self.state.noise_seed = main.state.noise_seed
        self._table = main._table
        self.resume()

    def allocate(self, table_bytes: int) -> None:
        """Call `clear` next."""
        if table_bytes != self._table_memory.nbytes:
            self._table_memory = np.zeros(table_bytes // _WORD_BYTES, np.int64)

    def clear(self, table_bytes: int) -> None:
        """Forget earlier searches, and use a transposition table of at most this size."""
        words = table_bytes // _WORD_BYTES
        power_of_two = 1 << (words.bit_length() - 1)
        self._table = self._table_memory[:power_of_two]
        self._table[:] = 0
        self.state.history[:] = 0
        self.state.killers[:] = 0
        self.state.correction_history[:] = 0

    def legal_moves(self) -> list[int]:
        state = self.state
        cells: list[int] = np.flatnonzero(np.asarray(state.stones) == EMPTY).tolist()
        if state.is_renju and state.to_move == BLACK:
            return [cell for cell in cells if not is_forbidden(state, cell)]
        return cells

    def fives(self, colour: int) -> list[int]:
        """The cells on which the colour would make five."""
        cell_threats = np.asarray(self.state.threats)[colour]
        cells: list[int] = np.flatnonzero(cell_threats == threats.FIVE).tolist()
        return cells

    def blocks(self) -> list[int]:
        """The cells that stop the opponent's four or, if none does, its cells for five."""
        enemy_fives = self.fives(opponent(self.state.to_move))
        if not enemy_fives:
            return []
        count = list_defences(self.state, 0, threats.FIVE)
        defences = [int(self.state.moves[0, index]) for index in range(count)]
        return defences or enemy_fives

    def stop(self) -> None:
        """Stop searching until `resume`. Any thread may call it."""
        self.is_stopped = True
        self.state.stop = 1

    def resume(self) -> None:
        self.is_stopped = False

    def deepen(
        self,
        moves: list[int],
        *,
        line_count: int = 1,
        max_depth: int = MAX_DEPTH,
        max_nodes: int = NO_NODE_LIMIT,
        soft_deadline: float = inf,
    ) -> Iterator[Line]:
        """Search `moves` one depth after another, and yield each line as it is found.

        No new depth begins after `soft_deadline`, which is a time of `time.monotonic`.
        """
        state = self.state
        state.nodes = 0
        state.root_score = 0
        state.stop = 0
        if self.is_stopped:  # Tested after the line above, so that a call of `stop` is never lost.
            return
        score_of_rank: dict[int, int] = {}
        proven_depths = 0
        for depth in range(1, max_depth + 1):
            state.excluded_at_root[:] = True
            state.excluded_at_root[moves] = False
            state.node_limit = max_nodes if depth > 1 else max(max_nodes, _MIN_NODES_AT_DEPTH_1)
            for rank in range(1, min(line_count, len(moves)) + 1):
                line = None
                for line in self._aspiration_search(rank, depth, score_of_rank.get(rank)):
                    yield line
                if state.stop or line is None:
                    break
                state.excluded_at_root[line.cells[0]] = True  # The next rank takes another move.
                score_of_rank[rank] = line.score
            if all(abs(score) > PROVEN for score in score_of_rank.values()):
                proven_depths += 1
            if (
                state.stop
                or proven_depths > _DEPTHS_AFTER_PROOF
                or time.monotonic() > soft_deadline
            ):
                return

    def fallback_line(self, moves: list[int]) -> Line:
        """The move that looks best, for when there was no time or every move loses at once."""
        state = self.state
        update_policy(state)
        move = max(moves, key=lambda cell: policy_score(state, cell, 0), default=NO_CELL)
        score = int(state.root_score) if state.root_score < -PROVEN else 0
        return Line(rank=1, depth=0, nodes=int(state.nodes), score=score, cells=(move,))

    def _aspiration_search(self, rank: int, depth: int, last_score: int | None) -> Iterator[Line]:
        """Search with a window around the last score, and widen it until the score is inside."""
        state = self.state
        margin = _ASPIRATION_MARGIN
        alpha, beta = -WIN, WIN
        if last_score is not None and abs(last_score) < PROVEN:
            alpha, beta = last_score - margin, last_score + margin
        while True:
            score = search(state, self.table, alpha, beta, depth * ONE_PLY, 0)
            root_pv = np.asarray(state.pv)[0].tolist()
            if root_pv[0] != NO_CELL:  # Even a stopped search may have found a better move.
                cells = tuple(root_pv[: root_pv.index(NO_CELL)])
                yield Line(rank, depth, int(state.nodes), int(state.root_score), cells)
            if state.stop:
                return
            if alpha < score < beta:
                state.root_score = score
                return
            margin *= _ASPIRATION_GROWTH
            if score <= alpha:
                alpha = score - margin if abs(score) < PROVEN else -WIN
            else:
                beta = score + margin if abs(score) < PROVEN else WIN
