"""The network's first layer, which follows the board move by move.

An empty cell's features are the clipped sum of four rows, one for its pattern along each line.
Many moves are taken back unevaluated, so the features catch up only on demand. What they held
before is saved, because to copy it back is far cheaper than to compute it again.
"""

from typing import Any, Final

import numpy as np

from gomoku_tui.engine import vector
from gomoku_tui.engine.jit import jit, jit_internal, jit_vectors
from gomoku_tui.engine.state import (
    EMPTY,
    FEATURE_LIMIT,
    FEATURES,
    NEIGHBOUR_OFFSETS,
    PATTERN_CODES,
    PATTERN_NEIGHBOURS,
    State,
)

# A stone changes the features of its own cell, and of the neighbours whose patterns include it.
_AFFECTED_OFFSETS: Final = np.array([0, *NEIGHBOUR_OFFSETS[:PATTERN_NEIGHBOURS]])


@jit_vectors
def _pattern_row(state: State, cell: int, direction: int) -> Any:
    # An occupied cell reads code 0, whose row is all zeros.
    code_mask = PATTERN_CODES - 1 if state.stones[cell] == EMPTY else 0
    pattern = state.pattern_of_code[state.line_codes[cell, direction] & code_mask]
    return vector.load(state.pattern_rows, pattern)


@jit_vectors
def _features_at(state: State, cell: int) -> Any:
    # Two rows add up within a byte, so only the last addition has to saturate.
    straight = vector.add(_pattern_row(state, cell, 0), _pattern_row(state, cell, 1))
    diagonal = vector.add(_pattern_row(state, cell, 2), _pattern_row(state, cell, 3))
    unclipped = vector.add_saturating(straight, diagonal)
    return vector.minimum(vector.maximum(unclipped, 0), FEATURE_LIMIT)


@jit
def reset_features(state: State) -> None:
    """Compute them for the whole board. Call it after `set_cell`, when no move is made."""
    for feature in range(FEATURES):
        state.feature_sums[feature] = 0
    sums = vector.load(state.feature_sums)
    for index in range(state.board_cell_count):
        cell = state.board_cells[index]
        features = _features_at(state, cell)
        vector.store(features, state.features, cell)
        sums = vector.add(sums, vector.widen(features))
    vector.store(sums, state.feature_sums)


@jit_internal
def update_features(state: State) -> None:
    """Catch up with the moves that were made."""
    sums = vector.load(state.feature_sums)
    for number in range(state.applied_count, state.made_count):
        state.update_starts[number] = state.applied_count
        vector.store(sums, state.saved_sums, number)
        move = state.made_moves[number]
        for index in range(len(_AFFECTED_OFFSETS)):
            cell = move + _AFFECTED_OFFSETS[index]
            old = vector.load(state.features, cell)
            new = _features_at(state, cell)
            vector.store(old, state.saved_features, number, index)
            vector.store(new, state.features, cell)
            sums = vector.add(sums, vector.widen(vector.subtract(new, old)))
    vector.store(sums, state.feature_sums)
    state.applied_count = state.made_count


@jit_internal
def undo_last_update(state: State) -> None:
    """All its moves are undone, since each one's features were computed with the others made."""
    start = state.update_starts[state.applied_count - 1]
    for number in range(state.applied_count - 1, start - 1, -1):
        move = state.made_moves[number]
        for index in range(len(_AFFECTED_OFFSETS)):
            saved = vector.load(state.saved_features, number, index)
            vector.store(saved, state.features, move + _AFFECTED_OFFSETS[index])
    vector.store(vector.load(state.saved_sums, start), state.feature_sums)
    state.applied_count = start
