"""The trained network, as it is shipped and as a search needs it."""

from functools import cache
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.patterns import colours_swapped
from gomoku_tui.engine.state import BLACK, WHITE, WIDTH, State
from gomoku_tui.engine.variant import Variant

FILE: Final = Path(__file__).with_name("weights.npz")
# Which table Black and White each see the lines by.
VIEWS: Final = {
    Variant.FREESTYLE: (0, 0),
    Variant.STANDARD: (1, 1),
    Variant.RENJU: (2, 3),
    Variant.CARO: (4, 4),
    Variant.LOOSE_CARO: (4, 4),
}
# What stands for 1.0 in each kind of whole number.
FEATURE_UNIT: Final = 32
MOVE_WEIGHT_UNIT: Final = 32
HIDDEN_WEIGHT_UNIT: Final = 2048
OUTPUT_WEIGHT_UNIT: Final = 1024
SCORE_UNIT: Final = 200  # A lead at which a side wins e times as often as it loses.


@cache
def _shipped() -> dict[str, NDArray[Any]]:
    with np.load(FILE) as arrays:
        return dict(arrays)


def load_network(s: State, variant: Variant) -> None:
    """The file has the side to move's features first, and its stones as black."""
    weights, (black, white) = _shipped(), VIEWS[variant]
    s.rows[:] = np.hstack([weights["rows"][black], weights["rows"][white][colours_swapped()]])
    for colour, shift in ((BLACK, 0), (WHITE, WIDTH)):
        s.hidden_weights[colour] = np.roll(weights["hidden_weights"], shift, axis=1)
        s.move_weights[colour] = np.roll(weights["move_weights"], shift)
    s.hidden_biases[:], s.output_weights[:] = weights["hidden_biases"], weights["output_weights"]
    s.output_bias = int(weights["output_bias"][0])
