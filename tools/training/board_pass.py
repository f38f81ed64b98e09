"""The network's forward and backward pass over whole boards.

It is written out for Numba because it is nearly all gathering and scattering of short rows.
"""

from typing import Any, Final, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.state import (
    BLACK,
    CELLS,
    CONTEXT_UNITS,
    DIRECTIONS,
    EMPTY,
    FEATURE_LIMIT,
    FEATURES,
    HIDDEN_UNITS,
    NEIGHBOUR_OFFSETS,
    PATTERN_NEIGHBOURS,
    RECENT_MOVES,
    ROW_LENGTH,
    STONE_BITS,
    WHITE,
)
from gomoku_tui.engine.weights import FEATURE_UNIT, NEARBY_REACH
from tools.training.samples import Samples

Floats = NDArray[np.float32]

SUM_SCALE: Final = 1 / 16  # Keeps the hidden layer's inputs near 1.
_ZERO: Final = np.float32(0)  # A plain 0 would widen a sum to 64 bits.
_MAX_FEATURE: Final = np.float32(FEATURE_LIMIT / FEATURE_UNIT)
_POLICY_LOSS_WEIGHT: Final = 0.25  # The value loss has the weight 1.
_LOST_POSITION_WEIGHT: Final = 0.2  # The move in a lost position says little.


class Head(NamedTuple):
    """The parameters that come after the features, or their gradients."""

    hidden_weights: Floats
    hidden_biases: Floats
    output_weights: Floats
    output_bias: Floats
    policy_biases: Floats
    context_weights: Floats
    context_biases: Floats
    policy_weights: Floats
    nearby_scores: Floats


class EmptyBoard(NamedTuple):
    stones: NDArray[np.uint8]
    line_codes: NDArray[np.int32]


class PatternLookup(NamedTuple):
    pattern_of_code: NDArray[np.uint16]
    enemy_makes_five: NDArray[np.bool_]  # By pattern.


def _compile(function: Any) -> Any:
    return numba.njit(fastmath=True, error_model="numpy", nogil=True)(function)


@_compile
def _list_empty_cells(
    board: EmptyBoard, moves: Any, pattern_of_code: Any, cells: Any, patterns: Any
) -> int:
    """Fill `cells` and their `patterns`, with the side to move as Black. Returns their number."""
    stones = board.stones.copy()
    line_codes = board.line_codes.copy()
    for index, move in enumerate(moves):
        moves_ago = len(moves) - index
        stone = BLACK if moves_ago % 2 == 0 else WHITE
        stones[move] = stone
        for neighbour in range(PATTERN_NEIGHBOURS):
            slot, direction = divmod(neighbour, DIRECTIONS)
            slot_seen_from_there = slot ^ 1
            neighbour_cell = move + NEIGHBOUR_OFFSETS[neighbour]
            line_codes[neighbour_cell, direction] += stone << (STONE_BITS * slot_seen_from_there)
    count = 0
    for cell in range(len(stones)):
        if stones[cell] == EMPTY:
            cells[count] = cell
            for direction in range(DIRECTIONS):
                patterns[count, direction] = pattern_of_code[line_codes[cell, direction]]
            count += 1
    return count


@_compile
def _features_forward(patterns: Any, rows: Any, features: Any, sums: Any) -> None:
    """Fill each cell's `features`, and their `sums` over the board."""
    sums[:] = 0
    for cell in range(len(patterns)):
        row_0 = rows[patterns[cell, 0]]
        row_1 = rows[patterns[cell, 1]]
        row_2 = rows[patterns[cell, 2]]
        row_3 = rows[patterns[cell, 3]]
        for k in range(FEATURES):
            unclipped = row_0[k] + row_1[k] + row_2[k] + row_3[k]
            feature = min(max(unclipped, _ZERO), _MAX_FEATURE)
            features[cell, k] = feature
            sums[k] += feature * np.float32(SUM_SCALE)


@_compile
def _value_forward_and_backward(
    sums: Any, target: float, head: Head, head_gradients: Head, sums_gradient: Any
) -> float:
    """Returns the cross-entropy, and sets `sums_gradient` to its gradient by any one cell."""
    hidden = np.empty(HIDDEN_UNITS, np.float32)
    logit = head.output_bias[0]
    for unit in range(HIDDEN_UNITS):
        total = head.hidden_biases[unit]
        for k in range(FEATURES):
            total += head.hidden_weights[unit, k] * sums[k]
        hidden[unit] = max(total, 0)
        logit += hidden[unit] * head.output_weights[unit]
    win_chance = 1 / (1 + np.exp(-logit))
    win_chance = min(max(win_chance, 1e-6), 1 - 1e-6)  # Keeps the logarithms finite.

    error = np.float32(win_chance - target)
    head_gradients.output_bias[0] += error
    sums_gradient[:] = 0
    for unit in range(HIDDEN_UNITS):
        if hidden[unit] > 0:
            head_gradients.output_weights[unit] += error * hidden[unit]
            unit_gradient = error * head.output_weights[unit]
            head_gradients.hidden_biases[unit] += unit_gradient
            for k in range(FEATURES):
                head_gradients.hidden_weights[unit, k] += unit_gradient * sums[k]
                weight = head.hidden_weights[unit, k]
                sums_gradient[k] += unit_gradient * weight * np.float32(SUM_SCALE)
    return float(-target * np.log(win_chance) - (1 - target) * np.log(1 - win_chance))


@_compile
def _context_forward(sums: Any, head: Head, context: Any, move_weights: Any) -> None:
    move_weights[:] = head.policy_biases
    for unit in range(CONTEXT_UNITS):
        total = head.context_biases[unit]
        for k in range(FEATURES):
            total += head.context_weights[unit, k] * sums[k]
        context[unit] = max(total, 0)
        for k in range(FEATURES):
            move_weights[k] += context[unit] * head.policy_weights[unit, k]


@_compile
def _context_backward(
    sums: Any, context: Any, weights_gradient: Any, head: Head, gradients: Head, sums_gradient: Any
) -> None:
    """From the gradient by the policy's weights. It adds to `sums_gradient`."""
    gradients.policy_biases[:] += weights_gradient
    for unit in range(CONTEXT_UNITS):
        if context[unit] > 0:
            unit_gradient = _ZERO
            for k in range(FEATURES):
                gradients.policy_weights[unit, k] += context[unit] * weights_gradient[k]
                unit_gradient += head.policy_weights[unit, k] * weights_gradient[k]
            gradients.context_biases[unit] += unit_gradient
            for k in range(FEATURES):
                gradients.context_weights[unit, k] += unit_gradient * sums[k]
                weight = head.context_weights[unit, k]
                sums_gradient[k] += unit_gradient * weight * np.float32(SUM_SCALE)


@_compile
def _offset_sides(cell: int, move: int) -> tuple[int, int]:
    """The longer and the shorter."""
    across = abs(cell % ROW_LENGTH - move % ROW_LENGTH)
    down = abs(cell // ROW_LENGTH - move // ROW_LENGTH)
    return max(across, down), min(across, down)


@_compile
def _policy_forward(cells: Any, recent: Any, features: Any, move_weights: Any, head: Head) -> Any:
    """The chance of each cell, by a softmax."""
    logits = np.empty(len(cells), np.float32)
    for index, cell in enumerate(cells):
        logit = _ZERO
        for k in range(FEATURES):
            logit += features[index, k] * move_weights[k]
        for age, move in enumerate(recent):
            longer, shorter = _offset_sides(cell, move)
            if longer <= NEARBY_REACH:
                logit += head.nearby_scores[age, longer, shorter]
        logits[index] = logit
    exponentials = np.exp(logits - logits.max())
    return exponentials / exponentials.sum()


@_compile
def _policy_backward(
    cells: Any, recent: Any, features: Any, logit_gradients: Any, gradients: Head
) -> Any:
    """Returns the gradient by the policy's weights."""
    weights_gradient = np.zeros(FEATURES, np.float32)
    for index, cell in enumerate(cells):
        logit_gradient = logit_gradients[index]
        for k in range(FEATURES):
            weights_gradient[k] += logit_gradient * features[index, k]
        for age, move in enumerate(recent):
            longer, shorter = _offset_sides(cell, move)
            if longer <= NEARBY_REACH:
                gradients.nearby_scores[age, longer, shorter] += logit_gradient
    return weights_gradient


@_compile
def _features_backward(
    patterns: Any,
    features: Any,
    sums_gradient: Any,
    logit_gradients: Any,
    move_weights: Any,
    row_gradients: Any,
) -> None:
    cell_gradient = np.empty(FEATURES, np.float32)
    for cell in range(len(patterns)):
        logit_gradient = logit_gradients[cell]
        for k in range(FEATURES):
            feature = features[cell, k]
            gradient = sums_gradient[k] + logit_gradient * move_weights[k]
            is_unclipped = (feature > 0) & (feature < _MAX_FEATURE)
            cell_gradient[k] = gradient if is_unclipped else _ZERO
        for direction in range(DIRECTIONS):
            pattern = patterns[cell, direction]
            if pattern != 0:  # The empty pattern's row stays zero.
                for k in range(FEATURES):
                    row_gradients[pattern, k] += cell_gradient[k]


@_compile
def add_gradients(
    samples: Samples,
    indexes: Any,
    board: EmptyBoard,
    lookup: PatternLookup,
    tables: Any,
    head: Head,
    table_gradients: Any,
    head_gradients: Head,
) -> Any:
    """Add the gradients of the samples at `indexes`. `tables` is indexed by the side to move.

    Returns four totals: the positions used, the value loss, the policy loss, and the moves guessed.
    """
    cells = np.empty(CELLS, np.int64)
    pattern_buffer = np.empty((CELLS, DIRECTIONS), np.uint64)
    features = np.empty((CELLS, FEATURES), np.float32)
    context = np.empty(CONTEXT_UNITS, np.float32)
    move_weights = np.empty(FEATURES, np.float32)
    sums = np.empty(FEATURES, np.float32)
    sums_gradient = np.empty(FEATURES, np.float32)
    totals = np.zeros(4)
    for index in indexes:
        # Step 1. Set up the position. One with a forced move teaches nothing.
        start = samples.game_start[index]
        move_count = samples.move_count[index]
        moves = samples.cells[start : start + move_count]
        count = _list_empty_cells(board, moves, lookup.pattern_of_code, cells, pattern_buffer)
        patterns = pattern_buffer[:count]
        if lookup.enemy_makes_five[patterns.ravel()].any():
            continue
        side = move_count % len(tables)

        # Step 2. Compute the features and the value loss.
        _features_forward(patterns, tables[side], features, sums)
        target = samples.target[index]
        value_loss = _value_forward_and_backward(sums, target, head, head_gradients, sums_gradient)

        # Step 3. Compute the policy loss.
        played = np.searchsorted(cells[:count], samples.cells[start + move_count])
        recent = moves[::-1][:RECENT_MOVES].astype(np.int64)
        _context_forward(sums, head, context, move_weights)
        probabilities = _policy_forward(cells[:count], recent, features, move_weights, head)
        policy_loss = -np.log(probabilities[played] + 1e-9)
        guessed = 1.0 if probabilities.argmax() == played else 0.0
        totals += np.array([1.0, value_loss, policy_loss, guessed])

        # Step 4. Pass both losses' gradients back to the rows.
        logit_gradients = probabilities.copy()
        logit_gradients[played] -= 1
        position_weight = _LOST_POSITION_WEIGHT if samples.is_lost[index] else 1.0
        logit_gradients *= _POLICY_LOSS_WEIGHT * position_weight
        weights_gradient = _policy_backward(
            cells[:count], recent, features, logit_gradients, head_gradients
        )
        _context_backward(sums, context, weights_gradient, head, head_gradients, sums_gradient)
        _features_backward(
            patterns,
            features,
            sums_gradient,
            logit_gradients,
            move_weights,
            table_gradients[side],
        )
    return totals
