"""Numbers the patterns that the network knows: four cells each way along one line."""

from functools import cache
from itertools import combinations_with_replacement, product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.state import BLACK, BOTH, EMPTY, PATTERN_CODES, SIGHT, WALL, WHITE

Arm = tuple[int, ...]  # The cells on one side, outward.


def _walled(arm: Arm) -> Arm:
    length = arm.index(WALL) if WALL in arm else SIGHT
    return arm[:length] + (WALL,) * (SIGHT - length)


ARMS: Final = sorted({_walled(arm) for arm in product((EMPTY, BLACK, WHITE, WALL), repeat=SIGHT)})


@cache
def arm_pairs() -> NDArray[np.int64]:
    """Each pattern's two arms. A pattern and its mirror image are one, and 0 is the empty one."""
    return np.array(list(combinations_with_replacement(range(len(ARMS)), 2)))


def pattern_of_codes() -> NDArray[np.uint16]:
    every_arm = (arm[::-1] for arm in product(range(4), repeat=SIGHT))
    arms, codes = (
        np.array([ARMS.index(_walled(arm)) for arm in every_arm]),
        np.arange(PATTERN_CODES),
    )
    back, ahead = (
        arms[sum((codes >> 4 * step + 2 * side & 3) << 2 * step for step in range(SIGHT))]
        for side in (0, 1)
    )
    return np.asarray(_pattern_of_arms()[back, ahead])


def colours_swapped() -> NDArray[np.uint16]:
    """For each pattern, the one that it is from the other side."""
    swapped = (
        tuple(BOTH - cell if cell in (BLACK, WHITE) else cell for cell in arm) for arm in ARMS
    )
    back, ahead = np.array([ARMS.index(arm) for arm in swapped])[arm_pairs().T]
    return np.asarray(_pattern_of_arms()[back, ahead])


def _pattern_of_arms() -> NDArray[np.uint16]:
    table, (back, ahead) = np.zeros((len(ARMS), len(ARMS)), np.uint16), arm_pairs().T
    table[back, ahead] = table[ahead, back] = np.arange(len(back))
    return table
