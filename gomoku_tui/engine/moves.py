"""Move generation and ordering. The moves of a ply are listed in `state.moves[ply]`.

`list_moves` leaves each as a ranked move: its rank in the high bits, and its cell in the low ones.
"""

from typing import Final

import numpy as np

from gomoku_tui.engine import threats
from gomoku_tui.engine.board import cross_at, next_threat_cell, shape_after, with_shape
from gomoku_tui.engine.evaluation import policy_score, update_policy
from gomoku_tui.engine.jit import jit, jit_internal
from gomoku_tui.engine.state import (
    CELLS,
    EMPTY,
    NEIGHBOUR_OFFSETS,
    NO_CELL,
    ONE_PLY,
    State,
    direction_of,
    opponent,
)

CELL_BITS: Final = 11
CELL_MASK: Final = (1 << CELL_BITS) - 1
ABOVE_ALL_MOVES: Final = 1 << 30  # Greater than any ranked move.
_BASE_RANK: Final = 1 << 16  # Keeps every rank positive.
_KILLER_BONUS: Final = 47

_HISTORY_LIMIT: Final = 8192
_HISTORY_RANK_SHIFT: Final = 6
_HISTORY_BONUS_PER_PLY: Final = 64
_HISTORY_PENALTY_PER_PLY: Final = 12
_HISTORY_MAX_DEPTH: Final = 16 * ONE_PLY

# Which neighbour lies at each offset from a cell. The index is CELLS + offset.
_NOT_IN_LINE: Final = len(NEIGHBOUR_OFFSETS)
_NEIGHBOUR_AT_OFFSET: Final = np.full(2 * CELLS, _NOT_IN_LINE, np.uint8)
_NEIGHBOUR_AT_OFFSET[CELLS + NEIGHBOUR_OFFSETS] = np.arange(len(NEIGHBOUR_OFFSETS))


@jit_internal
def _stops_all(state: State, move: int, threat: int, first_threat_cell: int) -> bool:
    """Whether the move leaves the opponent no cell on which to make that threat."""
    enemy = opponent(state.to_move)
    cell = first_threat_cell
    while cell != NO_CELL:
        if cell != move:
            neighbour = _NEIGHBOUR_AT_OFFSET[CELLS + move - cell]
            if neighbour >= state.neighbour_count:
                return False
            shape = shape_after(state, cell, enemy, neighbour, state.to_move)
            cross = with_shape(cross_at(state, cell, enemy), direction_of(neighbour), shape)
            if state.cross_threats[enemy, cross] >= threat:
                return False
        cell = next_threat_cell(state, enemy, threat, cell)
    return True


@jit
def list_defences(state: State, ply: int, threat: int) -> int:
    """List the cells that stop all the opponent's fives, or open fours. Returns their number."""
    threat_cell = next_threat_cell(state, opponent(state.to_move), threat, NO_CELL)
    neighbour_count = state.neighbour_count
    if threat == threats.FIVE and not state.is_caro:
        neighbour_count = 0  # Only in Caro can a five be stopped anywhere but on its own cell.

    # A defence is one of that cell's neighbours or, tried last, the cell itself.
    count = 0
    for neighbour in range(neighbour_count + 1):
        move = threat_cell
        if neighbour < neighbour_count:
            move += NEIGHBOUR_OFFSETS[neighbour]
        if state.stones[move] == EMPTY and _stops_all(state, move, threat, threat_cell):
            state.moves[ply, count] = move
            count += 1
    return count


@jit_internal
def rank_moves(state: State, ply: int, count: int) -> None:
    """Turn the cells that are listed into ranked moves."""
    update_policy(state)
    for index in range(count):
        cell = state.moves[ply, index]
        rank = _BASE_RANK + policy_score(state, cell, ply)
        rank += state.history[state.to_move, cell] >> _HISTORY_RANK_SHIFT
        if cell == state.killers[ply]:
            rank += _KILLER_BONUS
        state.moves[ply, index] = (rank << CELL_BITS) | cell


@jit_internal
def list_moves(state: State, ply: int, enemy_threat: int) -> int:
    """List and rank every move that does not lose to `enemy_threat`. Returns their number."""
    colour = state.to_move
    count = 0
    if enemy_threat >= threats.OPEN_FOUR:
        count = list_defences(state, ply, enemy_threat)
        if enemy_threat == threats.OPEN_FOUR:
            # A four answers an open three too. One that is also a defence is listed twice, with
            # the same rank, so `next_ranked_move` gives it once.
            four = next_threat_cell(state, colour, threats.FOUR, NO_CELL)
            while four != NO_CELL:
                state.moves[ply, count] = four
                count += 1
                four = next_threat_cell(state, colour, threats.FOUR, four)
    else:
        for index in range(state.board_cell_count):
            board_cell = state.board_cells[index]
            state.moves[ply, count] = board_cell  # Written in any case, which needs no branch.
            if state.stones[board_cell] == EMPTY:
                count += 1
    rank_moves(state, ply, count)
    return count


@jit_internal
def next_ranked_move(state: State, ply: int, count: int, previous: int) -> int:
    """The greatest ranked move below `previous`, or 0. Few are needed, so none are sorted."""
    best = np.int32(0)  # With 32 bits throughout, the loop compiles to vector instructions.
    for index in range(count):
        ranked_move = state.moves[ply, index]
        candidate = ranked_move if ranked_move < np.int32(previous) else 0
        best = max(best, np.int32(candidate))
    return int(best)


@jit_internal
def update_history(state: State, move: int, depth: int, caused_cutoff: bool) -> None:
    per_ply = _HISTORY_BONUS_PER_PLY if caused_cutoff else -_HISTORY_PENALTY_PER_PLY
    bonus = min(max(depth, 0), _HISTORY_MAX_DEPTH) * per_ply // ONE_PLY
    old = state.history[state.to_move, move]
    decay = old * abs(bonus) // _HISTORY_LIMIT  # Keeps the value within the limit.
    state.history[state.to_move, move] = old + bonus - decay
