"""Numbers the patterns that the network knows: four cells each way along one line.

An arm is the cells on one side of a cell, read outward. A pattern is two arms, in either order.
"""

from functools import cache
from itertools import combinations_with_replacement, product
from typing import Final

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.state import (
    BLACK,
    EMPTY,
    PATTERN_REACH,
    STONE_BITS,
    STONE_KINDS,
    STONE_MASK,
    WALL,
    WHITE,
)

Arm = tuple[int, ...]


def all_arms(reach: int) -> list[Arm]:
    """Every arm of this length, in the order of the arm codes."""
    return [arm[::-1] for arm in product(range(STONE_KINDS), repeat=reach)]


def arm_codes(reach: int) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """For every line code, the code of the arm that points back, and of the one ahead."""
    line_codes = np.arange(STONE_KINDS ** (2 * reach), dtype=np.uint32)
    back = np.zeros_like(line_codes)
    ahead = np.zeros_like(line_codes)
    for step in range(reach):
        for arm, slot in ((back, 2 * step), (ahead, 2 * step + 1)):
            stones = (line_codes >> (STONE_BITS * slot)) & STONE_MASK
            arm |= stones << (STONE_BITS * step)
    return back, ahead


def _normalised(arm: Arm) -> Arm:
    """Whatever is behind a wall counts as wall."""
    length = arm.index(WALL) if WALL in arm else PATTERN_REACH
    return arm[:length] + (WALL,) * (PATTERN_REACH - length)


ARMS: Final = sorted({_normalised(arm) for arm in all_arms(PATTERN_REACH)})


@cache
def arm_pairs() -> NDArray[np.int64]:
    """Each pattern's two indexes into ARMS. Pattern 0 is the empty one."""
    return np.array(list(combinations_with_replacement(range(len(ARMS)), 2)))


def pattern_of_codes() -> NDArray[np.uint16]:
    """The pattern of every line code."""
    arm_of_code = np.array([ARMS.index(_normalised(arm)) for arm in all_arms(PATTERN_REACH)])
    back, ahead = arm_codes(PATTERN_REACH)
    return np.asarray(_pattern_of_arms()[arm_of_code[back], arm_of_code[ahead]])


def colours_swapped() -> NDArray[np.uint16]:
    """For each pattern, the one with its black and white stones exchanged."""
    swap = {EMPTY: EMPTY, BLACK: WHITE, WHITE: BLACK, WALL: WALL}
    swapped_arms = [tuple(swap[stone] for stone in arm) for arm in ARMS]
    swapped_index = np.array([ARMS.index(arm) for arm in swapped_arms])
    back, ahead = arm_pairs().T
    return np.asarray(_pattern_of_arms()[swapped_index[back], swapped_index[ahead]])


def _pattern_of_arms() -> NDArray[np.uint16]:
    back, ahead = arm_pairs().T
    patterns = np.arange(len(back))
    table = np.zeros((len(ARMS), len(ARMS)), np.uint16)
    table[back, ahead] = patterns
    table[ahead, back] = patterns
    return table
