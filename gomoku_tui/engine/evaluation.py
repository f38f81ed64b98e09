"""All that the engine guesses rather than proves: who stands better, and which move looks best.

The search knows only `evaluate` and `promise`.
"""

from itertools import combinations
from typing import Final

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.jit import inner, jit
from gomoku_tui.engine.state import BOTH, State
from gomoku_tui.engine.threats import ALLOWED, cross_fouls, shapes_of_crosses

# What an empty cell's cross is worth to its colour: when that colour is to move, when it is not,
# as a move, and as a move for the other colour to take first.
_MOVING, _WAITING, _ATTACK, _DEFENCE = range(4)
_FINE: Final = 4  # The table counts in quarters of a score point.

# For each shape: its own worth, and its factor in the worth of a pair of directions.
# fmt: off
_WEIGHTS: Final = {
    #           dead  one     two           three       four    five  fouls
    _MOVING:  ((0,    0, 1,   2, 5, 7, 8,   10, 30, 36, 30, 90, 0,    0, 0, 0),
               (0,    0, 0,   1, 2, 3, 3,   4, 12, 13,  13, 0,  0,    0, 0, 0)),
    _WAITING: ((0,    0, 1,   2, 5, 6, 7,   8, 20, 24,  20, 40, 0,    0, 0, 0),
               (0,    0, 0,   1, 2, 2, 2,   3, 7, 8,    8, 0,   0,    0, 0, 0)),
    _ATTACK:  ((0,    1, 3,   6, 18, 24, 28, 26, 60, 76, 30, 900, 2000, 0, 0, 0),
               (0,    0, 0,   1, 4, 5, 5,   5, 10, 11,  11, 0,  0,    0, 0, 0)),
    _DEFENCE: ((0,    1, 2,   4, 10, 14, 17, 14, 40, 54, 36, 200, 1000, 0, 0, 0),
               (0,    0, 0,   1, 2, 3, 3,   3, 8, 9,    10, 0,  0,    0, 0, 0)),
}
# fmt: on


def cross_worth(*, restricted: bool) -> NDArray[np.int16]:
    crosses = shapes_of_crosses()
    columns = []
    for alone, factors in _WEIGHTS.values():
        pairs = combinations(np.take(factors, crosses), 2)
        columns.append(np.take(alone, crosses).sum(axis=0) + sum(a * b for a, b in pairs))
    worth = np.stack(columns, axis=1).astype(np.int16)
    if restricted:
        worth[cross_fouls() != ALLOWED] = 0
    return worth


@inner
def evaluate(s: State) -> int:
    """For the side to move. With `s.noise`, each position is misjudged by its own amount."""
    me, you = s.to_move, BOTH - s.to_move
    total = 0
    for index in range(s.point_count):
        cell = s.points[index]
        total += s.worth[me, s.crosses[me, cell], _MOVING]
        total -= s.worth[you, s.crosses[you, cell], _WAITING]
    error = ((s.key ^ s.salt) * 0x2545F4914F6CDD1D >> 56) * s.noise >> 7
    return max(-5000, min(total // _FINE + error, 5000))


@jit
def promise(s: State, cell: int) -> int:
    """How good a move looks to the side to move, from 0 to about 10,000."""
    me, you = s.to_move, BOTH - s.to_move
    return s.worth[me, s.crosses[me, cell], _ATTACK] + s.worth[you, s.crosses[you, cell], _DEFENCE]
