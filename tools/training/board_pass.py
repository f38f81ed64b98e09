"""The network's forward and backward pass over whole boards.

It is written out for Numba because it is nearly all gathering and scattering of short rows.
"""

from typing import Any, Final

import numba
import numpy as np

from gomoku_tui.engine.state import (
    BLACK,
    EMPTY,
    FEATURE_LIMIT,
    FEATURES,
    HIDDEN,
    NEIGHBOURS,
    SIGHT,
    WHITE,
)
from gomoku_tui.engine.weights import FEATURE_UNIT

SUM_SCALE: Final = 1 / 16  # Keeps the hidden layer's inputs near 1.
_LIMIT: Final = np.float32(FEATURE_LIMIT / FEATURE_UNIT)
_MOVE_SHARE: Final = 0.25  # Of the loss, against 1 for the chances.
_LOST_SHARE: Final = 0.2


def _compiled(function: Any) -> Any:
    return numba.njit(fastmath=True, error_model="numpy", nogil=True)(function)


@_compiled
def _lay_out(board: Any, moves: Any, patterns: Any, places: Any, seen: Any) -> int:
    """Lists the empty cells and their patterns, with the side to move as Black."""
    stones, lines = board[0].copy(), board[1].copy()
    for number, cell in enumerate(moves):
        stones[cell] = stone = BLACK if (len(moves) - number) % 2 == 0 else WHITE
        for n in range(8 * SIGHT):
            lines[cell + NEIGHBOURS[n], n & 3] += stone << 2 * (n >> 2 ^ 1)
    count = 0
    for cell in range(len(stones)):
        if stones[cell] == EMPTY:
            places[count] = cell
            for direction in range(4):
                seen[count, direction] = patterns[lines[cell, direction]]
            count += 1
    return count


@_compiled
def _learn_chances(sums: Any, target: float, head: Any, slopes: Any, back: Any) -> float:
    weights, biases, output, output_bias, _moves = head
    hidden, logit = np.empty(HIDDEN, np.float32), output_bias[0]
    for j in range(HIDDEN):
        total = biases[j]
        for k in range(FEATURES):
            total += weights[j, k] * sums[k]
        hidden[j] = max(total, 0)
        logit += hidden[j] * output[j]
    chance = min(max(1 / (1 + np.exp(-logit)), 1e-6), 1 - 1e-6)
    error = np.float32(chance - target)
    slopes[3][0] += error
    back[:] = 0
    for j in range(HIDDEN):
        if hidden[j] > 0:
            slopes[2][j] += error * hidden[j]
            slope = error * output[j]
            slopes[1][j] += slope
            for k in range(FEATURES):
                slopes[0][j, k] += slope * sums[k]
                back[k] += slope * weights[j, k] * np.float32(SUM_SCALE)
    return float(-target * np.log(chance) - (1 - target) * np.log(1 - chance))


@_compiled
def learn(
    samples: Any, chosen: Any, board: Any, lookups: Any, tables: Any, head: Any, slopes: Any
) -> Any:
    """Adds to `slopes`: those of `tables`, by the side to move, and of `head`.

    Returns the positions used, both losses, and how often the move was guessed.
    """
    patterns, has_five = lookups
    places, seen = np.empty(1024, np.int64), np.empty((1024, 4), np.uint64)
    features, logits = np.empty((1024, FEATURES), np.float32), np.empty(1024, np.float32)
    sums, back = np.empty(FEATURES, np.float32), np.empty(FEATURES, np.float32)
    slope, move_weights, move_slopes = np.empty(FEATURES, np.float32), head[4], slopes[1][4]
    totals = np.zeros(4)
    for index in chosen:
        first, made = samples.first[index], samples.made[index]
        count = _lay_out(board, samples.cells[first : first + made], patterns, places, seen)
        if has_five[seen[:count].ravel()].any():  # The move is forced.
            continue
        side = made % len(tables)
        rows, row_slopes = tables[side], slopes[0][side]
        sums[:] = 0
        for n in range(count):
            a, b, c, d, logit = seen[n, 0], seen[n, 1], seen[n, 2], seen[n, 3], np.float32(0)
            for k in range(FEATURES):
                value = min(
                    max(rows[a, k] + rows[b, k] + rows[c, k] + rows[d, k], np.float32(0)), _LIMIT
                )
                features[n, k] = value
                sums[k] += value * np.float32(SUM_SCALE)
                logit += value * move_weights[k]
            logits[n] = logit
        chances_loss = _learn_chances(sums, samples.target[index], head, slopes[1], back)

        played = np.searchsorted(places[:count], samples.cells[first + made])
        odds = np.exp(logits[:count] - logits[:count].max())
        odds /= odds.sum()
        totals += np.array([1, chances_loss, -np.log(odds[played] + 1e-9), odds.argmax() == played])
        odds[played] -= 1
        odds *= _MOVE_SHARE * (_LOST_SHARE if samples.lost[index] else 1)
        for n in range(count):
            error = odds[n]
            for k in range(FEATURES):
                value = features[n, k]
                move_slopes[k] += error * value
                live = (value > 0) & (value < _LIMIT)
                slope[k] = back[k] + error * move_weights[k] if live else np.float32(0)
            for direction in range(4):
                pattern = seen[n, direction]
                if pattern:
                    for k in range(FEATURES):
                        row_slopes[pattern, k] += slope[k]
    return totals
