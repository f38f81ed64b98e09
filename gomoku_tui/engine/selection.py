"""Which moves get how much depth. A move's gap is how far its rank lies below the best's."""

from math import log
from typing import Final

import numpy as np

from gomoku_tui.engine import threats
from gomoku_tui.engine.evaluation import PROMISE_UNIT
from gomoku_tui.engine.jit import inner
from gomoku_tui.engine.state import PLY, State

_DEFENCE_COST: Final = 5  # The depth that an answer to an open three uses up.
_BEST_THREE_COST: Final = 6  # And an open three that is the first choice.

_MOVES_AT_ROOT: Final = 40
_EIGHTHS_OF_MOVES: Final = (34, 16)  # At a leaf, and more for each ply of depth.
_WIDEST_GAP: Final = (265, 41)  # Likewise.

_REDUCTIONS: Final = np.array(
    [[4 + 2.4 * log(plies + 1) * log(tried + 1) for tried in range(32)] for plies in range(32)],
    np.uint8,
)
_REDUCTION_PER_GAP_UNIT: Final = 7
_PRINCIPAL_RELIEF: Final = 4
_THREAT_RELIEF: Final = 7
_IDLE_FOUR_PENALTY: Final = 4  # A four that builds nothing only wastes a threat.


@inner
def cost_of(s: State, move: int, danger: int, tried: int) -> int:
    """The depth that a move uses up. Forced answers use less."""
    if danger >= threats.OPEN_FOUR:
        return 0 if danger == threats.FIVE else _DEFENCE_COST
    is_three = threats.QUIET < s.threats[s.to_move, move] < threats.FOUR
    return _BEST_THREE_COST if is_three and not tried else PLY


@inner
def is_late(depth: int, ply: int, tried: int, gap: int) -> bool:
    """Whether a move and all after it can be left out."""
    if not ply:
        return tried >= _MOVES_AT_ROOT
    enough = (_EIGHTHS_OF_MOVES[0] + _EIGHTHS_OF_MOVES[1] * depth // PLY) // 8
    return tried >= enough or gap > _WIDEST_GAP[0] + _WIDEST_GAP[1] * depth // PLY


@inner
def reduction_of(s: State, move: int, depth: int, tried: int, gap: int, principal: bool) -> int:
    """How much shallower a late move is searched at first."""
    reduction = _REDUCTIONS[max(0, min(depth // PLY, 31)), min(tried, 31)]
    reduction += min(gap, 8 * PROMISE_UNIT) * _REDUCTION_PER_GAP_UNIT // PROMISE_UNIT
    reduction -= _PRINCIPAL_RELIEF * principal
    threat = s.threats[s.to_move, move]
    if threat == threats.FOUR:
        reduction += _IDLE_FOUR_PENALTY
    elif threat != threats.QUIET:
        reduction -= _THREAT_RELIEF
    return max(0, reduction)
