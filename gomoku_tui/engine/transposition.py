"""The transposition table. Its length is a power of two, and each position takes two words.

The second word is the entry. The first is the position's key XOR the entry, so a pair that two
threads wrote at once matches no position, and the table needs no lock.
"""

from typing import Final

from gomoku_tui.engine.jit import TranspositionTable, jit_internal
from gomoku_tui.engine.state import (
    PROVEN,
    State,
)
from gomoku_tui.engine.vector import prefetch

NO_ENTRY: Final = 0

NO_BOUND: Final = 0
UPPER_BOUND: Final = 1
LOWER_BOUND: Final = 2
EXACT: Final = UPPER_BOUND | LOWER_BOUND

# An entry's fields. The move is lowest, and the score is highest so that it keeps its sign.
_MOVE_MASK: Final = 0xFFF
_BOUND_SHIFT: Final = 12
_DEPTH_SHIFT: Final = 16
_STATIC_EVAL_SHIFT: Final = 32
_SCORE_SHIFT: Final = 48
_FIELD_MASK: Final = 0xFFFF
_STATIC_EVAL_OFFSET: Final = 1 << 15  # Makes that field unsigned.


@jit_internal
def _index(table: TranspositionTable, key: int) -> int:
    even_index_mask = len(table) - 2
    return key & even_index_mask


@jit_internal
def prefetch_after(state: State, table: TranspositionTable, move: int) -> None:
    """Start to load the entry of the position after a move, while the move is being made."""
    key = state.key ^ state.zobrist[move, state.to_move]
    prefetch(table, _index(table, key))


@jit_internal
def probe(state: State, table: TranspositionTable) -> int:
    index = _index(table, state.key)
    entry = table[index + 1]
    stored_key = table[index] ^ entry
    return entry if stored_key == state.key + state.to_move else NO_ENTRY


@jit_internal
def store(
    state: State,
    table: TranspositionTable,
    ply: int,
    score: int,
    static_eval: int,
    depth: int,
    bound: int,
    move: int,
) -> None:
    # A forced result is stored by its distance from this position, not from the root.
    if score > PROVEN:
        score += ply
    elif score < -PROVEN:
        score -= ply
    entry = (
        (score << _SCORE_SHIFT)
        | ((static_eval + _STATIC_EVAL_OFFSET) << _STATIC_EVAL_SHIFT)
        | (max(0, depth) << _DEPTH_SHIFT)
        | (bound << _BOUND_SHIFT)
        | move
    )
    index = _index(table, state.key)
    table[index] = (state.key + state.to_move) ^ entry
    table[index + 1] = entry


@jit_internal
def score_of(entry: int, ply: int) -> int:
    score = entry >> _SCORE_SHIFT
    if score > PROVEN:
        return score - ply
    if score < -PROVEN:
        return score + ply
    return score


@jit_internal
def static_eval_of(entry: int) -> int:
    return ((entry >> _STATIC_EVAL_SHIFT) & _FIELD_MASK) - _STATIC_EVAL_OFFSET


@jit_internal
def depth_of(entry: int) -> int:
    return (entry >> _DEPTH_SHIFT) & _FIELD_MASK


@jit_internal
def bound_of(entry: int) -> int:
    return (entry >> _BOUND_SHIFT) & EXACT


@jit_internal
def move_of(entry: int) -> int:
    return entry & _MOVE_MASK


@jit_internal
def is_conclusive(bound: int, score: int, threshold: int) -> bool:
    """Whether a score with this bound shows on which side of the threshold the true score is."""
    needed = LOWER_BOUND if score >= threshold else UPPER_BOUND
    return (bound & needed) != 0
