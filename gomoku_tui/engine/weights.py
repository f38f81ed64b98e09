"""Loads the trained network from its file into a search's state."""

from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.patterns import colours_swapped
from gomoku_tui.engine.state import (
    BLACK,
    CELLS,
    FEATURES_PER_COLOUR,
    RECENT_MOVES,
    ROW_LENGTH,
    WHITE,
    State,
)
from gomoku_tui.engine.variant import Variant

FILE: Final = Path(__file__).with_name("weights.npz")
# The file has several tables of pattern rows. These are Black's and White's under each rule.
TABLE_NUMBERS: Final = {
    Variant.FREESTYLE: (0, 0),
    Variant.STANDARD: (1, 1),
    Variant.RENJU: (2, 3),
    Variant.CARO: (4, 4),
    Variant.LOOSE_CARO: (4, 4),
}
NEARBY_REACH: Final = 4
# The network is quantised. These integers stand for 1.0.
FEATURE_UNIT: Final = 32
ACTIVATION_UNIT: Final = 256  # Of a layer's inputs and outputs. The features' sums count as such.
WEIGHT_BITS: Final = 10
WEIGHT_UNIT: Final = 1 << WEIGHT_BITS
BIAS_UNIT: Final = ACTIVATION_UNIT * WEIGHT_UNIT
POLICY_UNIT: Final = 64  # A move whose policy score is so much higher is e times as likely best.
SCORE_UNIT: Final = 200  # The score at which a side wins e times as often as it loses.


@cache
def _read_file() -> dict[str, NDArray[Any]]:
    with np.load(FILE) as arrays:
        return dict(arrays)


def load_network(state: State, variant: Variant) -> None:
    arrays = _read_file()

    # Each table in the file takes its owner's stones to be black.
    black_table, white_table = TABLE_NUMBERS[variant]
    black_rows = arrays["rows"][black_table]
    white_rows = arrays["rows"][white_table][colours_swapped()]
    state.pattern_rows[:] = np.hstack([black_rows, white_rows])

    # The file has the features of the side to move first, and the state has Black's first.
    for colour, shift in ((BLACK, 0), (WHITE, FEATURES_PER_COLOUR)):
        for name in ("hidden", "context"):
            matrix = np.roll(arrays[f"{name}_weights"], shift, axis=1)
            _set_layer(state, name, colour, matrix, arrays[f"{name}_biases"])
        matrix = np.roll(arrays["policy_weights"], shift, axis=0)
        _set_layer(state, "policy", colour, matrix, np.roll(arrays["policy_biases"], shift))

    # The file has the score of a nearby cell by the longer and the shorter side of its offset.
    steps = range(-NEARBY_REACH, NEARBY_REACH + 1)
    for right, down in product(steps, steps):
        shorter, longer = sorted([abs(right), abs(down)])
        for age in range(RECENT_MOVES):
            score = arrays["nearby_scores"][age, longer, shorter]
            state.nearby_scores[age, CELLS + down * ROW_LENGTH + right] = score

    state.output_weights[:] = arrays["output_weights"]
    state.output_bias = int(arrays["output_bias"][0])


def _set_layer(
    state: State, name: str, colour: int, matrix: NDArray[Any], biases: NDArray[Any]
) -> None:
    """A row of the state's weights is for two inputs: their two weights for each output in turn."""
    output_count = len(matrix)
    by_input_pair = matrix.reshape(output_count, -1, 2).swapaxes(0, 1)
    getattr(state, f"{name}_weights")[colour] = by_input_pair.reshape(-1, 2 * output_count)
    getattr(state, f"{name}_biases")[colour] = biases + WEIGHT_UNIT // 2  # So that shifts round.
