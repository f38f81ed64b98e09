"""The network's parameters.

Its tables are not learned entry by entry: most patterns are too rare for that. A perceptron makes
them from each pattern's arms and shapes, and only its rounded output is shipped.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine import patterns, shapes, weights
from gomoku_tui.engine.state import BLACK, FEATURES, HIDDEN, PATTERNS, SIGHT, WHITE, WIDTH
from gomoku_tui.engine.variant import Variant
from tools.training.board_pass import SUM_SCALE

Floats = NDArray[np.float32]

VIEW_COUNT: Final = 1 + max(map(max, weights.VIEWS.values()))
HEAD: Final = ("hidden_weights", "hidden_biases", "output_weights", "output_bias", "move_weights")
_LAYERS: Final = (96, 64)
_ROW_LIMIT: Final = 63  # Two rows then add up within a byte.


def shapes_of_patterns() -> NDArray[np.uint8]:
    pairs = np.zeros(PATTERNS, np.uint8)
    pairs[patterns.pattern_of_codes()] = shapes.line_shapes(Variant.FREESTYLE)
    return pairs


class Model:
    def __init__(self, seed: int) -> None:
        random, cells, pairs = (
            np.random.default_rng(seed),
            np.array(patterns.ARMS),
            shapes_of_patterns(),
        )
        arms = np.hstack([np.eye(len(cells)), np.eye(4)[cells].reshape(len(cells), 4 * SIGHT)])
        both_arms = arms[patterns.arm_pairs()].sum(axis=1)
        self._inputs = np.hstack(
            [both_arms, np.eye(16)[pairs & 15], np.eye(16)[pairs >> 4]]
        ).astype(np.float32)
        # A cell with no stone in sight has no features, so the board's size does not matter.
        stoneless = ~np.isin(cells[patterns.arm_pairs()], (BLACK, WHITE)).any(axis=(1, 2))
        self._ceiling = np.where(stoneless, 0, _ROW_LIMIT).astype(np.float32)[:, None]

        def drawn(spread: float, *shape: int) -> Floats:
            return random.normal(0, spread, shape).astype(np.float32)

        self.parameters: dict[str, Floats] = {
            "first": drawn(0.25, self._inputs.shape[1], _LAYERS[0]),
            "views": drawn(0, VIEW_COUNT, _LAYERS[0]),
            "second": drawn(0.12, *_LAYERS),
            "third": drawn(0.04, _LAYERS[1], WIDTH),
            "hidden_weights": drawn(0.05, HIDDEN, FEATURES),
            "hidden_biases": drawn(0.1, HIDDEN),
            "output_weights": drawn(0.1, HIDDEN),
            "output_bias": drawn(0, 1),
            "move_weights": drawn(0.2, FEATURES),
        }

    def table(self, view: int) -> tuple[Floats, Any]:
        """The rounded rows, and a function that takes their slopes and adds to the parameters'."""
        p = self.parameters
        first = np.maximum(self._inputs @ p["first"] + p["views"][view], 0)
        second = np.maximum(first @ p["second"], 0)
        exact = second @ p["third"] * weights.FEATURE_UNIT
        rows = np.clip(np.round(exact), -_ROW_LIMIT, self._ceiling)
        rows[0] = 0

        def back(slope: Floats, slopes: dict[str, Floats]) -> None:
            # Past a limit, only a slope that leads back counts.
            slope = slope * ~(
                ((exact > self._ceiling) & (slope < 0)) | ((exact < -_ROW_LIMIT) & (slope > 0))
            )
            slopes["third"] += second.T @ slope
            slope = slope @ p["third"].T * (second > 0)
            slopes["second"] += first.T @ slope
            slope = slope @ p["second"].T * (first > 0)
            slopes["first"] += self._inputs.T @ slope
            slopes["views"][view] += slope.sum(axis=0)

        return rows / weights.FEATURE_UNIT, back

    def whole_numbers(self) -> dict[str, Any]:
        p, unit = self.parameters, weights.FEATURE_UNIT
        hidden_unit = weights.HIDDEN_WEIGHT_UNIT * unit
        scaled = {
            "rows": (np.stack([self.table(view)[0] for view in range(VIEW_COUNT)]) * unit, np.int8),
            "hidden_weights": (
                p["hidden_weights"] * SUM_SCALE * weights.HIDDEN_WEIGHT_UNIT,
                np.int16,
            ),
            "hidden_biases": (p["hidden_biases"] * hidden_unit, np.int32),
            "output_weights": (p["output_weights"] * weights.OUTPUT_WEIGHT_UNIT, np.int32),
            "output_bias": (p["output_bias"] * hidden_unit * weights.OUTPUT_WEIGHT_UNIT, np.int64),
            "move_weights": (
                np.clip(p["move_weights"] * weights.MOVE_WEIGHT_UNIT, -127, 127),
                np.int8,
            ),
        }
        return {name: np.round(values).astype(kind) for name, (values, kind) in scaled.items()}
