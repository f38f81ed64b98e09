"""The network's heads: a static evaluation of the position, and a policy score for each move.

The features' sum over the board feeds two hidden layers. One gives the evaluation. The other, the
context, gives the weights by which each cell's features make its policy score.
"""

from typing import Any, Final

from gomoku_tui.engine import vector, weights
from gomoku_tui.engine.features import update_features
from gomoku_tui.engine.jit import jit, jit_vectors
from gomoku_tui.engine.state import CELLS, RECENT_MOVES, State

_POLICY_DIVISOR: Final = weights.FEATURE_UNIT * weights.ACTIVATION_UNIT // weights.POLICY_UNIT
_MAX_EVALUATION: Final = 5000
_NOISE_MULTIPLIER: Final = 0x2545F4914F6CDD1D  # Mixes every bit of a key into the top byte.


@jit_vectors
def _layer(inputs: Any, layer_weights: Any, biases: Any, colour: int) -> Any:
    totals = vector.load(biases, colour)
    for pair in range(len(inputs) // 2):
        pair_weights = vector.load(layer_weights, colour, pair)
        pair_inputs = vector.load_pair(pair_weights, inputs, 2 * pair)
        totals = vector.add(totals, vector.multiply_pairs(pair_inputs, pair_weights))
    return vector.narrow(vector.shift_right(totals, weights.WEIGHT_BITS))


@jit
def evaluate(state: State) -> int:
    """The static evaluation, for the side to move."""
    update_features(state)
    hidden = _layer(state.feature_sums, state.hidden_weights, state.hidden_biases, state.to_move)
    products = vector.multiply_pairs(vector.maximum(hidden, 0), vector.load(state.output_weights))
    output: int = vector.total(products) + state.output_bias
    score = output * weights.SCORE_UNIT // weights.BIAS_UNIT

    # The noise comes from the key, so that a position gets the same error throughout a search.
    signed_byte = ((state.key ^ state.noise_seed) * _NOISE_MULTIPLIER) >> 56
    score += signed_byte * state.noise // 128
    return max(-_MAX_EVALUATION, min(score, _MAX_EVALUATION))


@jit
def update_policy(state: State) -> None:
    """Fit the policy's weights to the position: in attack other features count than in defence."""
    update_features(state)
    context = _layer(state.feature_sums, state.context_weights, state.context_biases, state.to_move)
    vector.store(vector.maximum(context, 0), state.context)
    move_weights = _layer(state.context, state.policy_weights, state.policy_biases, state.to_move)
    vector.store(move_weights, state.move_weights)


@jit
def policy_score(state: State, cell: int, ply: int) -> int:
    """How good a move looks for the side to move. Call `update_policy` first."""
    features = vector.widen(vector.load(state.features, cell))
    products = vector.multiply_pairs(features, vector.load(state.move_weights))
    score: int = vector.total(products) // _POLICY_DIVISOR
    for age in range(RECENT_MOVES):
        recent_move = state.previous_move[max(0, ply - age)]
        score += state.nearby_scores[age, CELLS + cell - recent_move]
    return score
