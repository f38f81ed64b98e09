"""All that the engine guesses rather than proves: who stands better, and which move looks best.

An empty cell's features are the sum of four rows, one for its pattern along each line, clipped.
They rank it as a move, and their sum over the board feeds one hidden layer for the score.
The search knows only `catch_up`, `evaluate` and `promise`.
"""

from typing import Final

import numpy as np

from gomoku_tui.engine import weights
from gomoku_tui.engine.jit import jit
from gomoku_tui.engine.state import EMPTY, FEATURES, HIDDEN, NEIGHBOURS, PATTERN_CODES, SIGHT, State
from gomoku_tui.engine.vector import dot, set_features

PROMISE_UNIT: Final = 64  # A move with so much more promise is e times as likely to be best.
_PROMISE_DIVISOR: Final = weights.FEATURE_UNIT * weights.MOVE_WEIGHT_UNIT // PROMISE_UNIT
_OUTPUT_UNIT: Final = weights.FEATURE_UNIT * weights.HIDDEN_WEIGHT_UNIT * weights.OUTPUT_WEIGHT_UNIT
_SCORE_UNIT: Final = weights.SCORE_UNIT
_MOST: Final = 5000
_IN_SIGHT: Final = np.array([0, *NEIGHBOURS[: 8 * SIGHT]])


@jit
def catch_up(s: State) -> None:
    """Many moves are taken back unevaluated, so the features follow the board only on demand."""
    for index in range(s.change_count):
        changed = s.changes[index] >> 2
        for offset in _IN_SIGHT:
            cell = changed + offset
            mask = (PATTERN_CODES - 1) * (s.stones[cell] == EMPTY)
            set_features(
                s.features,
                cell,
                s.sums,
                s.rows,
                s.patterns[s.lines[cell, 0] & mask],
                s.patterns[s.lines[cell, 1] & mask],
                s.patterns[s.lines[cell, 2] & mask],
                s.patterns[s.lines[cell, 3] & mask],
            )
    s.change_count = 0


@jit
def evaluate(s: State) -> int:
    """For the side to move. With `s.noise`, each position is misjudged by its own amount."""
    catch_up(s)
    total = s.output_bias
    for unit in range(HIDDEN):
        weighted = dot(s.sums, 0, s.hidden_weights, (s.to_move * HIDDEN + unit) * FEATURES)
        total += max(0, weighted + s.hidden_biases[unit]) * s.output_weights[unit]
    error = ((s.key ^ s.salt) * 0x2545F4914F6CDD1D >> 56) * s.noise >> 7
    return max(-_MOST, min(total * _SCORE_UNIT // _OUTPUT_UNIT + error, _MOST))


@jit
def promise(s: State, cell: int) -> int:
    """How good a move looks to the side to move. Call `catch_up` first."""
    weighted = dot(s.features, cell * FEATURES, s.move_weights, s.to_move * FEATURES)
    return weighted // _PROMISE_DIVISOR
