"""Drives the compiled search from Python: sets up positions, and deepens step by step."""

import time
from collections.abc import Iterator, Mapping
from math import inf
from typing import Final, NamedTuple, cast

import numpy as np

from gomoku_tui.engine import threats
from gomoku_tui.engine.board import is_forbidden, put
from gomoku_tui.engine.evaluation import catch_up, promise
from gomoku_tui.engine.jit import HashTable
from gomoku_tui.engine.moves import list_defences
from gomoku_tui.engine.search import search
from gomoku_tui.engine.state import (
    BLACK,
    BOTH,
    EMPTY,
    NO_CELL,
    PLY,
    PROVEN,
    REACH,
    ROW,
    WALL,
    WIN,
    cell_at,
    new_state,
)
from gomoku_tui.engine.tables import set_rule
from gomoku_tui.engine.variant import Variant

HASH_BYTES: Final = 32 << 20
MAX_DEPTH: Final = 99
NO_LIMIT: Final = 1 << 62
_WINDOW: Final = 46  # A search begins this close around the last score.
_NODES_FOR_DEPTH_1: Final = 2000  # So that the smallest limits still compare all the moves.
_DEPTHS_AFTER_PROOF: Final = 3  # They may find a quicker win, or a longer defence.


class Line(NamedTuple):
    rank: int
    depth: int
    nodes: int
    score: int
    cells: tuple[int, ...]


class Searcher:
    def __init__(self, hash_bytes: int = HASH_BYTES) -> None:
        self.state = new_state()
        self._memory = np.zeros(max(2, hash_bytes // 8), np.int64)
        self._table = self._memory
        self._terms: tuple[int, int, Variant] | None = None
        self._stones: dict[int, int] = {}
        self._halted = False

    def set_board(self, width: int, height: int, variant: Variant) -> None:
        if self._terms == (width, height, variant):
            return
        self._terms, self._stones, s = (width, height, variant), {}, self.state
        set_rule(s, variant)
        s.stones[:], s.lines[:] = WALL, 4 ** (2 * variant.reach) - 1
        s.crosses[:], s.threats[:], s.features[:], s.sums[:], s.change_count = 0, 0, 0, 0, 0
        cells = [cell_at(x, y) for y in range(height) for x in range(width)]
        s.points[: len(cells)] = cells
        s.point_count, s.end, s.key = len(cells), (REACH + height) * ROW, 0
        for cell in cells:
            put(s, cell, EMPTY)
        catch_up(s)
        self.forget(self._table.nbytes)

    def set_position(self, stones: Mapping[int, int], to_move: int) -> None:
        catch_up(self.state)
        for cell in {cell for cell, _stone in self._stones.items() ^ stones.items()}:
            put(self.state, cell, stones.get(cell, EMPTY))
        catch_up(self.state)
        self._stones = dict(stones)
        self.state.to_move = to_move

    def follow(self, leader: "Searcher") -> None:
        """Take its position, and share its hash table."""
        assert leader._terms
        self._table = self._memory
        self.set_board(*leader._terms)
        self.set_position(leader._stones, leader.state.to_move)
        self.state.noise, self.state.salt = leader.state.noise, leader.state.salt
        self._table, self._halted = leader._table, False

    def forget(self, hash_bytes: int) -> None:
        """Start afresh, with a hash table of at most this size."""
        self._table = self._memory[: 1 << (hash_bytes // 8).bit_length() - 1]
        self._table[:] = 0
        self.state.history[:], self.state.killers[:], self.state.corrections[:] = 0, 0, 0

    def legal_moves(self) -> list[int]:
        s = self.state
        cells: list[int] = np.flatnonzero(np.asarray(s.stones) == EMPTY).tolist()
        if s.renju and s.to_move == BLACK:
            return [cell for cell in cells if not is_forbidden(s, cell)]
        return cells

    def fives(self, colour: int) -> list[int]:
        cells: list[int]
        cells = np.flatnonzero(np.asarray(self.state.threats)[colour] == threats.FIVE).tolist()
        return cells

    def blocks(self) -> list[int]:
        """The cells that stop the opponent's four or, if none does, its cells for five."""
        if not (fives := self.fives(BOTH - self.state.to_move)):
            return []
        count = list_defences(self.state, 0, threats.FIVE)
        return [int(self.state.moves[0, index]) for index in range(count)] or fives

    def halt(self) -> None:
        """Stop searching until `resume`. Any thread may call it."""
        self._halted = True
        self.state.stop = 1

    def resume(self) -> None:
        self._halted = False

    def deepen(
        self, moves: list[int], lines: int, max_depth: int, nodes: int, enough: float = inf
    ) -> Iterator[Line]:
        """Ever better lines that begin with one of `moves`. `enough` is a monotonic time."""
        s, proofs = self.state, 0
        scores: dict[int, int] = {}
        s.nodes = s.stop = s.root_score = 0
        if self._halted:
            return
        for depth in range(1, max_depth + 1):
            s.barred[:] = 1
            s.barred[moves] = 0
            s.node_limit = nodes if depth > 1 else max(nodes, _NODES_FOR_DEPTH_1)
            for rank in range(1, min(lines, len(moves)) + 1):
                line = None
                for line in self._search_root(rank, depth, scores.get(rank)):
                    yield line
                if s.stop or not line:
                    break
                s.barred[line.cells[0]] = True
                scores[rank] = line.score
            proofs += all(abs(score) > PROVEN for score in scores.values())
            if s.stop or proofs > _DEPTHS_AFTER_PROOF or time.monotonic() > enough:
                return

    def without_search(self, moves: list[int]) -> Line:
        """The move that looks best, for when there was no time or every move loses at once."""
        catch_up(self.state)
        move = max(moves, key=lambda cell: promise(self.state, cell), default=NO_CELL)
        score = self.state.root_score if self.state.root_score < -PROVEN else 0
        return Line(1, 0, int(self.state.nodes), int(score), (move,))

    def _search_root(self, rank: int, depth: int, guess: int | None) -> Iterator[Line]:
        s, width = self.state, _WINDOW
        alpha, beta = -WIN, WIN
        if guess is not None and abs(guess) < PROVEN:
            alpha, beta = guess - width, guess + width
        while True:
            score = search(s, cast(HashTable, self._table), alpha, beta, depth * PLY, 0)
            cells = np.asarray(s.best_line)[0].tolist()
            if cells[0] != NO_CELL:  # Even a stopped search may have found a better move.
                line = tuple(cells[: cells.index(NO_CELL)])
                yield Line(rank, depth, int(s.nodes), int(s.root_score), line)
            if s.stop:
                return
            if alpha < score < beta:
                s.root_score = score
                return
            width *= 3
            if score <= alpha:
                alpha = score - width if abs(score) < PROVEN else -WIN
            else:
                beta = score + width if abs(score) < PROVEN else WIN
