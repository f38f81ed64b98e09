"""The network's parameters.

Its tables of pattern rows are not learned entry by entry: most patterns are too rare for that. A
three-layer perceptron makes them from each pattern's arms and shapes, and only its rounded output
is shipped. It is added to `base_rows`: an earlier network's tables, or zeros in a new one.
"""

from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from gomoku_tui.engine import patterns, shapes, weights
from gomoku_tui.engine.state import (
    BLACK,
    CONTEXT_UNITS,
    FEATURES,
    FEATURES_PER_COLOUR,
    HIDDEN_UNITS,
    PATTERNS,
    RECENT_MOVES,
    SHAPE_BITS,
    SHAPE_MASK,
    STONE_KINDS,
    WHITE,
)
from gomoku_tui.engine.variant import Variant
from tools.training.board_pass import SUM_SCALE, Floats, Head

Parameters = dict[str, Floats]  # Or their gradients. A checkpoint has the same names.

_TABLE_COUNT: Final = 1 + max(max(numbers) for numbers in weights.TABLE_NUMBERS.values())
_FIRST_LAYER_UNITS: Final = 96
_SECOND_LAYER_UNITS: Final = 64
_ROW_LIMIT: Final = 63  # Two rows then add up within a byte.
_SUM_WEIGHT_UNIT: Final = SUM_SCALE * weights.BIAS_UNIT / weights.FEATURE_UNIT
# What stands for 1.0 in each array of the weights file, and its type.
_HEAD_UNITS: Final[dict[str, tuple[float, DTypeLike]]] = {
    "hidden_weights": (_SUM_WEIGHT_UNIT, np.int16),
    "hidden_biases": (weights.BIAS_UNIT, np.int32),
    "output_weights": (weights.WEIGHT_UNIT, np.int16),
    "output_bias": (weights.BIAS_UNIT, np.int32),
    "context_weights": (_SUM_WEIGHT_UNIT, np.int16),
    "context_biases": (weights.BIAS_UNIT, np.int32),
    "policy_weights": (weights.WEIGHT_UNIT, np.int16),
    "policy_biases": (weights.BIAS_UNIT, np.int32),
    "nearby_scores": (weights.POLICY_UNIT, np.int16),
}


class TablePass(NamedTuple):
    """One table, and the values from its forward pass that the backward pass needs."""

    number: int
    rows: Floats
    unrounded_rows: Floats
    first_layer: Floats
    second_layer: Floats


def head_of(parameters: Parameters) -> Head:
    return Head(**{name: parameters[name] for name in Head._fields})


def shapes_of_patterns() -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Black's and White's shape in each pattern."""
    both = np.zeros(PATTERNS, np.uint8)
    both[patterns.pattern_of_codes()] = shapes.line_shapes(Variant.FREESTYLE)
    return np.asarray(both & SHAPE_MASK, np.uint8), np.asarray(both >> SHAPE_BITS, np.uint8)


def _one_hot(values: NDArray[Any], count: int) -> NDArray[Any]:
    return np.asarray(np.eye(count)[values])


def _pattern_inputs() -> Floats:
    """The perceptron's input for each pattern. The arms are added, so their order is lost."""
    arms = np.array(patterns.ARMS)
    arm_identities = np.eye(len(arms))
    arm_stones = _one_hot(arms, STONE_KINDS).reshape(len(arms), -1)
    arm_inputs = np.hstack([arm_identities, arm_stones])
    both_arms = arm_inputs[patterns.arm_pairs()].sum(axis=1)
    shape_inputs = [_one_hot(each, 1 << SHAPE_BITS) for each in shapes_of_patterns()]
    return np.hstack([both_arms, *shape_inputs]).astype(np.float32)


def _row_maximums() -> Floats:
    """A cell with no stone near it gets no features, so that the board's size does not matter."""
    pattern_cells = np.array(patterns.ARMS)[patterns.arm_pairs()]
    has_stone = np.isin(pattern_cells, (BLACK, WHITE)).any(axis=(1, 2))
    return np.where(has_stone, _ROW_LIMIT, 0).astype(np.float32)[:, np.newaxis]


def _rounded(values: NDArray[Any], element_type: DTypeLike) -> NDArray[Any]:
    return np.round(values).astype(element_type)


class Model:
    def __init__(self, seed: int) -> None:
        self._inputs = _pattern_inputs()
        self._row_maximums = _row_maximums()
        self.base_rows = np.zeros((_TABLE_COUNT, PATTERNS, FEATURES_PER_COLOUR), np.int8)
        random = np.random.default_rng(seed)

        def normal(deviation: float, *shape: int) -> Floats:
            return random.normal(0, deviation, shape).astype(np.float32)

        self.parameters: Parameters = {
            "first": normal(0.25, self._inputs.shape[1], _FIRST_LAYER_UNITS),
            "views": normal(0, _TABLE_COUNT, _FIRST_LAYER_UNITS),  # Each table's own biases.
            "second": normal(0.12, _FIRST_LAYER_UNITS, _SECOND_LAYER_UNITS),
            "third": normal(0.04, _SECOND_LAYER_UNITS, FEATURES_PER_COLOUR),
            "hidden_weights": normal(0.05, HIDDEN_UNITS, FEATURES),
            "hidden_biases": normal(0.1, HIDDEN_UNITS),
            "output_weights": normal(0.1, HIDDEN_UNITS),
            "output_bias": normal(0, 1),
            "policy_biases": normal(0.2, FEATURES),
            "context_weights": normal(0.05, CONTEXT_UNITS, FEATURES),
            "context_biases": normal(0.1, CONTEXT_UNITS),
            "policy_weights": normal(0, CONTEXT_UNITS, FEATURES),
            "nearby_scores": normal(0, RECENT_MOVES, *[weights.NEARBY_REACH + 1] * 2),
        }

    def load_checkpoint(self, path: Path) -> None:
        self.parameters = dict(np.load(path))
        self.base_rows = self.parameters.pop("base_rows").astype(np.int8)

    def save_checkpoint(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, base_rows=self.base_rows, **self.parameters)

    def zeros(self) -> Parameters:
        return {name: np.zeros_like(values) for name, values in self.parameters.items()}

    def table_forward(self, number: int) -> TablePass:
        """The rows are rounded and clipped as the engine will have them."""
        parameters = self.parameters
        first = np.maximum(self._inputs @ parameters["first"] + parameters["views"][number], 0)
        second = np.maximum(first @ parameters["second"], 0)
        unrounded = second @ parameters["third"] * weights.FEATURE_UNIT + self.base_rows[number]
        rows = np.clip(np.round(unrounded), -_ROW_LIMIT, self._row_maximums)
        rows[0] = 0
        return TablePass(number, rows / weights.FEATURE_UNIT, unrounded, first, second)

    def table_backward(
        self, table: TablePass, row_gradients: Floats, gradients: Parameters
    ) -> None:
        """Add to the parameters' gradients, from those of a table's rows."""
        # Past a limit, only a gradient that leads back inside counts.
        pushed_above = (table.unrounded_rows > self._row_maximums) & (row_gradients < 0)
        pushed_below = (table.unrounded_rows < -_ROW_LIMIT) & (row_gradients > 0)
        gradient = np.where(pushed_above | pushed_below, 0, row_gradients)
        gradients["third"] += table.second_layer.T @ gradient

        gradient = np.where(table.second_layer > 0, gradient @ self.parameters["third"].T, 0)
        gradients["second"] += table.first_layer.T @ gradient

        gradient = np.where(table.first_layer > 0, gradient @ self.parameters["second"].T, 0)
        gradients["first"] += self._inputs.T @ gradient
        gradients["views"][table.number] += gradient.sum(axis=0)

    def quantised(self) -> dict[str, Any]:
        """The arrays of the engine's weights file."""
        tables = np.stack([self.table_forward(number).rows for number in range(_TABLE_COUNT)])
        arrays = {"rows": _rounded(tables * weights.FEATURE_UNIT, np.int8)}
        for name, (unit, element_type) in _HEAD_UNITS.items():
            arrays[name] = _rounded(self.parameters[name] * unit, element_type)
        arrays["policy_weights"] = arrays["policy_weights"].T  # Each output has a row.
        return arrays
