"""What a stone on an empty cell would make along one line. The search only looks this up.

Here an arm is a string of the cells on one side, read outward: X own, O enemy, # wall, . empty.
"""

from functools import cache
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.patterns import all_arms, arm_codes
from gomoku_tui.engine.state import (
    BLACK,
    EMPTY,
    SHAPE_BITS,
    WALL,
    WHITE,
    opponent,
)
from gomoku_tui.engine.variant import Variant

# One more stone takes a shape to the next of its kind. An open shape leads to an open four, which
# no single stone stops; a wide one does so in more ways.
DEAD: Final = 0
ONE: Final = 1
OPEN_ONE: Final = 2
TWO: Final = 3
OPEN_TWO: Final = 4
WIDE_TWO: Final = 5
WIDEST_TWO: Final = 6
THREE: Final = 7
OPEN_THREE: Final = 8
WIDE_THREE: Final = 9
FOUR: Final = 10
OPEN_FOUR: Final = 11
FIVE: Final = 12
TWO_FOURS: Final = 13  # Only for Black in Renju, as is the next.
OVERLINE: Final = 14


class _ColourRule(NamedTuple):
    """How the rule treats one colour."""

    overline_wins: bool
    restricted: bool  # Black in Renju.
    is_caro: bool


def line_shapes(variant: Variant) -> NDArray[np.uint8]:
    """For every line code, Black's shape in the low bits and White's above it."""
    black_shapes = _shapes_of_codes(variant, BLACK)
    white_shapes = _shapes_of_codes(variant, WHITE)
    return np.asarray(black_shapes | (white_shapes << SHAPE_BITS), np.uint8)


def _shapes_of_codes(variant: Variant, colour: int) -> NDArray[np.uint8]:
    restricted = variant is Variant.RENJU and colour == BLACK
    needs_exactly_five = restricted or variant in (Variant.STANDARD, Variant.CARO)
    rule = _ColourRule(not needs_exactly_five, restricted, variant.is_caro)

    symbols = {EMPTY: ".", colour: "X", opponent(colour): "O", WALL: "#"}
    arms = ["".join(symbols[stone] for stone in arm) for arm in all_arms(variant.reach)]
    # Few arms differ once they are trimmed, so only pairs of those are classified.
    unique, index_of_code = np.unique([_trim(arm, rule) for arm in arms], return_inverse=True)
    unique_arms = unique.tolist()
    shapes = [[_shape(back, ahead, rule) for ahead in unique_arms] for back in unique_arms]
    back_codes, ahead_codes = arm_codes(variant.reach)
    return np.array(shapes, np.uint8)[index_of_code[back_codes], index_of_code[ahead_codes]]


def _trim(arm: str, rule: _ColourRule) -> str:
    """Cut an arm at its first enemy stone or wall. Only Caro needs to know which it was."""
    blocked_part = arm.lstrip("X.")
    open_part = arm.removesuffix(blocked_part)
    if rule.is_caro and blocked_part.startswith("O"):
        return open_part + "O"
    return open_part


def _arms_after(arm: str, symbol: str, rule: _ColourRule) -> list[str]:
    gaps = [index for index, cell in enumerate(arm) if cell == "."]
    return [_trim(arm[:gap] + symbol + arm[gap + 1 :], rule) for gap in gaps]


def _shapes_after(back: str, ahead: str, symbol: str, rule: _ColourRule) -> list[int]:
    """The line's shape after each way of adding one such stone to it."""
    shapes = [_shape(arm, ahead, rule) for arm in _arms_after(back, symbol, rule)]
    shapes += [_shape(back, arm, rule) for arm in _arms_after(ahead, symbol, rule)]
    return shapes


def _leading_own_stones(arm: str) -> int:
    return len(arm) - len(arm.lstrip("X"))


@cache
def _shape(back: str, ahead: str, rule: _ColourRule) -> int:
    """The shape that an own stone makes between two trimmed arms."""
    if back > ahead:  # A line and its mirror image share one cache entry.
        return _shape(ahead, back, rule)

    in_a_row = _leading_own_stones(back) + 1 + _leading_own_stones(ahead)
    if in_a_row > 5:
        if rule.overline_wins:
            return FIVE
        return OVERLINE if rule.restricted else DEAD
    if in_a_row == 5:
        blocked_at_both_ends = back.lstrip("X") == "O" and ahead.lstrip("X") == "O"
        return DEAD if blocked_at_both_ends else FIVE

    next_shapes = _shapes_after(back, ahead, "X", rule)
    if FIVE not in next_shapes:
        return _shape_below_four(next_shapes)
    can_be_stopped = any(shape < FOUR for shape in _shapes_after(back, ahead, "O", rule))
    if can_be_stopped:
        return FOUR
    return TWO_FOURS if rule.restricted and in_a_row != 4 else OPEN_FOUR


def _shape_below_four(next_shapes: list[int]) -> int:
    """A shape, from those that one more own stone would turn it into."""
    open_fours = next_shapes.count(OPEN_FOUR)
    if open_fours > 1:
        return WIDE_THREE
    if open_fours == 1:
        return OPEN_THREE
    if FOUR in next_shapes or TWO_FOURS in next_shapes:
        return THREE

    open_threes = next_shapes.count(OPEN_THREE) + next_shapes.count(WIDE_THREE)
    if open_threes > 3:
        return WIDEST_TWO
    if open_threes == 3:
        return WIDE_TWO
    if open_threes > 0:
        return OPEN_TWO
    if THREE in next_shapes:
        return TWO

    if any(shape in next_shapes for shape in (OPEN_TWO, WIDE_TWO, WIDEST_TWO)):
        return OPEN_ONE
    return ONE if TWO in next_shapes else DEAD
