"""The network: a static evaluation of the position, and a policy score for each move.

An empty cell's features are the clipped sum of four rows, one for its pattern along each line.
Their sum over the board feeds two hidden layers. One gives the evaluation. The other, the context,
gives the weights by which each cell's features make its policy score.
"""

from typing import Final

import numpy as np

from gomoku_tui.engine import weights
from gomoku_tui.engine.jit import jit
from gomoku_tui.engine.state import (
    CELLS,
    CONTEXT_UNITS,
    EMPTY,
    FEATURES,
    HIDDEN_UNITS,
    NEIGHBOUR_OFFSETS,
    PATTERN_CODES,
    PATTERN_NEIGHBOURS,
    RECENT_MOVES,
    State,
)
from gomoku_tui.engine.vector import SCALE_UNIT, add_scaled, dot, set_features

_POLICY_DIVISOR: Final = weights.FEATURE_UNIT * weights.POLICY_WEIGHT_UNIT // weights.POLICY_UNIT
_OUTPUT_UNIT: Final = weights.FEATURE_UNIT * weights.HIDDEN_WEIGHT_UNIT * weights.OUTPUT_WEIGHT_UNIT
_CONTEXT_DIVISOR: Final = weights.FEATURE_UNIT * weights.HIDDEN_WEIGHT_UNIT // SCALE_UNIT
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
def update_policy(state: State) -> None:
    """Fit the policy's weights to the position: in attack other features count than in defence."""
    update_features(state)
    for feature in range(FEATURES):
        state.policy_weights[feature] = state.move_weights[state.to_move, feature]
    for unit in range(CONTEXT_UNITS):
        start = (state.to_move * CONTEXT_UNITS + unit) * FEATURES
        weighted_sum = dot(state.feature_sums, 0, state.context_weights, start)
        activation = max(0, weighted_sum + state.context_biases[unit]) // _CONTEXT_DIVISOR
        add_scaled(state.policy_weights, state.context_effects, start, activation)


@jit
def policy_score(state: State, cell: int, ply: int) -> int:
    """How good a move looks for the side to move. Call `update_policy` first."""
    score = dot(state.features, cell * FEATURES, state.policy_weights, 0) // _POLICY_DIVISOR
    for age in range(RECENT_MOVES):
        recent_move = state.previous_move[max(0, ply - age)]
        score += state.nearby_scores[age, CELLS + cell - recent_move]
    return score
