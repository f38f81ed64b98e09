"""Correction history: adjusts the static evaluation by its recent error after the same move."""

from typing import Final

from gomoku_tui.engine.jit import jit_internal
from gomoku_tui.engine.state import (
    ONE_PLY,
    State,
)

# The history holds a moving average of error * _ERROR_SCALE, and is read divided by _DIVISOR.
_ERROR_SCALE: Final = 10
_DIVISOR: Final = 16
_MAX_ERROR: Final = 150
# A new error's weight in that average is its search's depth, out of _TOTAL_WEIGHT.
_MIN_WEIGHT: Final = ONE_PLY // 2
_MAX_WEIGHT: Final = 8 * ONE_PLY
_TOTAL_WEIGHT: Final = 27 * ONE_PLY


@jit_internal
def correction_at(state: State, ply: int) -> int:
    return state.correction_history[state.to_move, state.previous_move[ply]] // _DIVISOR


@jit_internal
def update_correction(state: State, ply: int, error: int, depth: int) -> None:
    target = _ERROR_SCALE * max(-_MAX_ERROR, min(error, _MAX_ERROR))
    weight = max(_MIN_WEIGHT, min(depth, _MAX_WEIGHT))
    move = state.previous_move[ply]
    old = state.correction_history[state.to_move, move]
    state.correction_history[state.to_move, move] = old + (target - old) * weight // _TOTAL_WEIGHT
