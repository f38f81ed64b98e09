"""Drives the compiled proof from Python: deepens it, and plays a win out to its five."""

from typing import Final, NamedTuple

import numpy as np

from gomoku_tui.engine import threats
from gomoku_tui.engine.game import Game
from gomoku_tui.engine.proof import NO_WIN, UNDECIDED, prove, proven_move
from gomoku_tui.engine.searcher import NO_NODE_LIMIT, Searcher
from gomoku_tui.engine.state import MAX_PLY, NO_CELL, opponent, point_at
from gomoku_tui.engine.variant import Variant

MAX_DEPTH: Final = MAX_PLY // 2
_TABLE_BYTES: Final = 8 << 20
_FORK_DEPTH: Final = 4  # A win with threes this short is preferred to a longer one by fours.


class Proof(NamedTuple):
    result: int  # As `prove` gives it.
    cells: tuple[int, ...] = ()  # For a win, the moves to the five. NO_CELL is a pass.

    @property
    def shows_no_win(self) -> bool:
        return self.result == NO_WIN


class Solver:
    """It has a searcher of its own, so that no search changes its answers, nor it a search's."""

    def __init__(self) -> None:
        self.searcher = Searcher(_TABLE_BYTES)
        self._state = self.searcher.state

    def set_board(self, game: Game, variant: Variant) -> None:
        self.searcher.set_board(game.width, game.height, variant)

    def solve(
        self, game: Game, attacker: int, *, weakest: int, max_depth: int, max_nodes: int
    ) -> Proof:
        """Call `set_board` first."""
        self._state.nodes = 0
        if weakest != threats.THREE:
            self._state.node_limit = max_nodes
            return self._solve_by(game, attacker, weakest, max_depth)
        self._state.node_limit = max_nodes // 2
        by_fours = self._solve_by(game, attacker, threats.FOUR, max_depth)
        if by_fours.cells:
            moves_by_fours = (len(by_fours.cells) + 1) // 2
            max_depth = min(moves_by_fours - 1, _FORK_DEPTH)
        self._state.node_limit = max_nodes
        by_threats = self._solve_by(game, attacker, threats.THREE, max_depth)
        wins = [proof for proof in (by_fours, by_threats) if proof.cells]
        return min(wins, key=lambda proof: len(proof.cells), default=by_threats)

    def _solve_by(self, game: Game, attacker: int, weakest: int, max_depth: int) -> Proof:
        self.searcher.set_position(game.stones, game.to_move)
        self.searcher.clear(_TABLE_BYTES)
        self._state.stop = 0
        if self.searcher.is_stopped:  # Tested after the line above, so that a stop is never lost.
            return Proof(UNDECIDED)
        result = self._deepen(attacker, weakest, max_depth)
        if result <= NO_WIN:
            return Proof(result)
        self._state.node_limit = NO_NODE_LIMIT
        return self._play_out(game, attacker, weakest)

    def _deepen(self, attacker: int, weakest: int, max_depth: int) -> int:
        result = UNDECIDED
        for depth in range(1, max_depth + 1):
            result = prove(self._state, self.searcher.table, attacker, weakest, depth, 0)
            if result != UNDECIDED or self._state.stop:
                break
        return result

    def _play_out(self, game: Game, attacker: int, weakest: int) -> Proof:
        """The table holds the proof. What has been overwritten in it is proven again."""
        stones = dict(game.stones)
        to_move = game.to_move
        cells = []
        plies_left = MAX_PLY
        while plies_left > 1:
            self.searcher.set_position(stones, to_move)
            plies_left = self._deepen(attacker, weakest, MAX_DEPTH)
            if plies_left <= NO_WIN or self._state.stop:
                return Proof(UNDECIDED)
            cell = proven_move(self._state, self.searcher.table) or self._hopeless_defence()
            cells.append(cell)
            if cell != NO_CELL:
                stones[cell] = to_move
            to_move = opponent(to_move)
        return Proof(len(cells), tuple(cells))

    def _hopeless_defence(self) -> int:
        """What a person would play: a block of the strongest threat that may be blocked."""
        attackers_threats = np.asarray(self._state.threats)[opponent(self._state.to_move)]
        threat_x, threat_y = point_at(int(attackers_threats.argmax()))

        def rank(cell: int) -> tuple[int, int]:
            x, y = point_at(cell)
            return -int(attackers_threats[cell]), abs(x - threat_x) + abs(y - threat_y)

        return min(self.searcher.legal_moves(), key=rank, default=NO_CELL)
