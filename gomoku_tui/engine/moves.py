"""Lists the moves worth trying, in `s.moves[ply]`. Each entry is a rank above a cell."""

from typing import Final

import numpy as np

from gomoku_tui.engine import threats
from gomoku_tui.engine.board import next_threat, shape_with
from gomoku_tui.engine.evaluation import catch_up, promise
from gomoku_tui.engine.jit import inner, jit
from gomoku_tui.engine.state import BOTH, CELLS, EMPTY, NEIGHBOURS, NO_CELL, PLY, State

CELL_BITS: Final = 11
CELL_MASK: Final = (1 << CELL_BITS) - 1
ABOVE_ALL: Final = 1 << 30
_BASE_RANK: Final = 1 << 16  # Keeps every rank positive.
_KILLER_RANK: Final = 47
_HISTORY_LIMIT: Final = 8192
_HISTORY_SHIFT: Final = 6
_REWARD: Final = 64  # For each ply of depth, as is the next.
_BLAME: Final = 12
_DEEPEST_CREDIT: Final = 16 * PLY

# Which neighbour lies at each offset. An offset that is out of line gives one past the last.
_NEIGHBOUR_AT: Final = np.full(2 * CELLS, len(NEIGHBOURS), np.uint8)
_NEIGHBOUR_AT[CELLS + NEIGHBOURS] = np.arange(len(NEIGHBOURS))


@inner
def _parries(s: State, move: int, target: int, threat: int) -> bool:
    """Whether the move spoils the opponent's threat at `target` and at every later cell."""
    you = BOTH - s.to_move
    while target:
        if target != move:
            neighbour = _NEIGHBOUR_AT[CELLS + move - target]
            if neighbour >= s.neighbour_count:
                return False
            shift = 4 * (neighbour & 3)
            shape = shape_with(s, target, you, neighbour, s.to_move)
            cross = s.crosses[you, target] & ~(15 << shift) | shape << shift
            if s.cross_threats[you, cross] >= threat:
                return False
        target = next_threat(s, you, threat, target)
    return True


@jit
def list_defences(s: State, ply: int, threat: int) -> int:
    """Every cell that stops all of the opponent's fives, or all of its open fours."""
    first = next_threat(s, BOTH - s.to_move, threat, NO_CELL)
    # Only in Caro can a five be stopped anywhere but on its own cell.
    neighbours = s.neighbour_count if s.caro or threat != threats.FIVE else 0
    count = 0
    for index in range(neighbours + 1):
        move = first + NEIGHBOURS[index] if index < neighbours else first
        if s.stones[move] == EMPTY and _parries(s, move, first, threat):
            s.moves[ply, count] = move
            count += 1
    return count


@inner
def list_moves(s: State, ply: int, danger: int) -> int:
    """No move is left out unless it loses to `danger`, the opponent's strongest threat."""
    me, count = s.to_move, 0
    if danger >= threats.OPEN_FOUR:
        count = list_defences(s, ply, danger)
        four = next_threat(s, me, threats.FOUR, NO_CELL) if danger < threats.FIVE else NO_CELL
        while four:  # One that is also a defence gets the same entry twice, and is picked once.
            s.moves[ply, count] = four
            count += 1
            four = next_threat(s, me, threats.FOUR, four)
    else:
        for index in range(s.point_count):
            s.moves[ply, count] = s.points[index]
            count += s.stones[s.points[index]] == EMPTY
    catch_up(s)
    for index in range(count):
        cell = s.moves[ply, index]
        rank = _BASE_RANK + promise(s, cell) + (s.history[me, cell] >> _HISTORY_SHIFT)
        s.moves[ply, index] = rank + _KILLER_RANK * (cell == s.killers[ply]) << CELL_BITS | cell
    return count


@inner
def best_below(s: State, ply: int, count: int, ceiling: int) -> int:
    """The next entry in order of rank, or 0. Most nodes need only a few, so nothing is sorted."""
    best = np.int32(0)
    for index in range(count):
        entry = s.moves[ply, index]
        best = max(best, np.int32(entry if entry < np.int32(ceiling) else 0))
    return int(best)


@inner
def credit(s: State, cell: int, depth: int, refutes: bool) -> None:
    """Remember whether a move refutes the one before. The record fades as it nears its limit."""
    bonus = min(max(depth, 0), _DEEPEST_CREDIT) * (_REWARD if refutes else -_BLAME) // PLY
    record = s.history[s.to_move, cell]
    s.history[s.to_move, cell] = record + bonus - record * abs(bonus) // _HISTORY_LIMIT
