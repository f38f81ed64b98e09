"""How much depth each move gets: its cost, late move reductions, and late move pruning.

`searched` counts the moves already searched at a node. `rank_gap` is how far a move's rank lies
below the best move's.
"""

from math import log
from typing import Final

import numpy as np

from gomoku_tui.engine import threats
from gomoku_tui.engine.jit import jit_internal
from gomoku_tui.engine.state import (
    ONE_PLY,
    State,
)
from gomoku_tui.engine.weights import POLICY_UNIT

_DEFENCE_COST: Final = 5  # Of an answer to an open three.
_FIRST_THREE_COST: Final = 6  # Of an open three that is searched first.

_MAX_ROOT_MOVES: Final = 40
_MOVE_LIMIT_BASE: Final = 34  # In eighths of a move, as is the next.
_MOVE_LIMIT_PER_PLY: Final = 16
_GAP_LIMIT_BASE: Final = 265
_GAP_LIMIT_PER_PLY: Final = 41

_TABLE_SIZE: Final = 32
_BASE_REDUCTIONS: Final = np.array(
    [
        [4 + 2.4 * log(plies + 1) * log(searched + 1) for searched in range(_TABLE_SIZE)]
        for plies in range(_TABLE_SIZE)
    ],
    np.uint8,
)
_MAX_REDUCING_GAP: Final = 8 * POLICY_UNIT
_REDUCTION_PER_POLICY_UNIT: Final = 7
_PV_NODE_BONUS: Final = 4
_THREAT_BONUS: Final = 7
_PLAIN_FOUR_PENALTY: Final = 4  # A four that builds nothing else only wastes a threat.


@jit_internal
def depth_cost(state: State, move: int, enemy_threat: int, searched: int) -> int:
    """The depth that a move uses up. Forced moves use less than a ply, which extends them."""
    if enemy_threat == threats.FIVE:
        return 0
    if enemy_threat == threats.OPEN_FOUR:
        return _DEFENCE_COST
    is_three = threats.NONE < state.threats[state.to_move, move] < threats.FOUR
    return _FIRST_THREE_COST if is_three and searched == 0 else ONE_PLY


@jit_internal
def can_prune_rest(depth: int, ply: int, searched: int, rank_gap: int) -> bool:
    """Whether a move and all after it can be left out."""
    if ply == 0:
        return searched >= _MAX_ROOT_MOVES
    move_limit = (_MOVE_LIMIT_BASE + _MOVE_LIMIT_PER_PLY * depth // ONE_PLY) // 8
    gap_limit = _GAP_LIMIT_BASE + _GAP_LIMIT_PER_PLY * depth // ONE_PLY
    return searched >= move_limit or rank_gap > gap_limit


@jit_internal
def late_move_reduction(
    state: State, move: int, depth: int, searched: int, rank_gap: int, is_pv_node: bool
) -> int:
    """How much shallower a move is searched at first."""
    if searched == 0:
        return 0
    row = max(0, min(depth // ONE_PLY, _TABLE_SIZE - 1))
    column = min(searched, _TABLE_SIZE - 1)
    for_gap = min(rank_gap, _MAX_REDUCING_GAP) * _REDUCTION_PER_POLICY_UNIT // POLICY_UNIT
    reduction = _BASE_REDUCTIONS[row, column] + for_gap
    if is_pv_node:
        reduction -= _PV_NODE_BONUS
    threat = state.threats[state.to_move, move]
    if threat == threats.FOUR:
        reduction += _PLAIN_FOUR_PENALTY
    elif threat != threats.NONE:
        reduction -= _THREAT_BONUS
    return max(0, reduction)
