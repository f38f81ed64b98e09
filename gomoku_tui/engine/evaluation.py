"""The network: a static evaluation of the position, and a policy score for each move.

An empty cell's features are the clipped sum of four rows, one for its pattern along each line.
They give its policy score, and their sum over the board feeds one hidden layer for the evaluation.
"""

from typing import Final

import numpy as np

from gomoku_tui.engine import weights
from gomoku_tui.engine.jit import jit
from gomoku_tui.engine.state import (
    EMPTY,
    FEATURES,
    HIDDEN_UNITS,
    NEIGHBOUR_OFFSETS,
    PATTERN_CODES,
    PATTERN_NEIGHBOURS,
    State,
)
from gomoku_tui.engine.vector import dot, set_features

POLICY_UNIT: Final = 64  # A move whose policy score is so much higher is e times as likely best.
_POLICY_DIVISOR: Final = weights.FEATURE_UNIT * weights.POLICY_WEIGHT_UNIT // POLICY_UNIT
_OUTPUT_UNIT: Final = weights.FEATURE_UNIT * weights.HIDDEN_WEIGHT_UNIT * weights.OUTPUT_WEIGHT_UNIT
_MAX_EVALUATION: Final = 5000
_NOISE_MULTIPLIER: Final = 0x2545F4914F6CDD1D  # Mixes every bit of a key into the top byte.
# A stone changes the features of its own cell, and of the neighbours whose patterns include it.
_AFFECTED_OFFSETS: Final = np.array([0, *NEIGHBOUR_OFFSETS[:PATTERN_NEIGHBOURS]])


@jit
def update_features(state: State) -> None:
    """Many moves are taken back unevaluated, so the features follow the board only on demand."""
    for index in range(state.change_count):
        changed_cell = state.changed_cells[index]
        for offset in _AFFECTED_OFFSETS:
            cell = changed_cell + offset
            # An occupied cell reads code 0, whose row is all zeros.
            code_mask = PATTERN_CODES - 1 if state.stones[cell] == EMPTY else 0
            set_features(
                state.features,
                cell,
                state.feature_sums,
                state.pattern_rows,
                state.pattern_of_code[state.line_codes[cell, 0] & code_mask],
                state.pattern_of_code[state.line_codes[cell, 1] & code_mask],
                state.pattern_of_code[state.line_codes[cell, 2] & code_mask],
                state.pattern_of_code[state.line_codes[cell, 3] & code_mask],
            )
    state.change_count = 0


@jit
def evaluate(state: State) -> int:
    """The static evaluation, for the side to move."""
    update_features(state)
    output = state.output_bias
    for unit in range(HIDDEN_UNITS):
        weights_start = (state.to_move * HIDDEN_UNITS + unit) * FEATURES
        weighted_sum = dot(state.feature_sums, 0, state.hidden_weights, weights_start)
        activation = max(0, weighted_sum + state.hidden_biases[unit])
        output += activation * state.output_weights[unit]
    score = output * weights.SCORE_UNIT // _OUTPUT_UNIT

    # The noise comes from the key, so that a position gets the same error throughout a search.
    signed_byte = ((state.key ^ state.noise_seed) * _NOISE_MULTIPLIER) >> 56
    score += signed_byte * state.noise // 128
    return max(-_MAX_EVALUATION, min(score, _MAX_EVALUATION))


@jit
def policy_score(state: State, cell: int) -> int:
    """How good a move looks for the side to move. Call `update_features` first."""
    weights_start = state.to_move * FEATURES
    weighted_sum = dot(state.features, cell * FEATURES, state.policy_weights, weights_start)
    return weighted_sum // _POLICY_DIVISOR
