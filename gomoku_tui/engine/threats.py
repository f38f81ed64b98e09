"""What a stone on an empty cell would threaten, from its shapes in all four directions."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine import shapes
from gomoku_tui.engine.state import (
    CROSSES,
    DIRECTIONS,
    SHAPE_BITS,
    SHAPE_MASK,
)

# Threats, from the weakest to the strongest.
NONE: Final = 0
THREE: Final = 1
DOUBLE_THREE: Final = 2
FOUR: Final = 3
FOUR_AND_MORE: Final = 4  # A four, and an open two or better in another direction.
FOUR_THREE: Final = 5
OPEN_FOUR: Final = 6  # Or two fours.
FIVE: Final = 7

# Whether Renju lets Black play a cross.
ALLOWED: Final = 0
MAYBE_FORBIDDEN: Final = 1  # Two threes: forbidden unless one cannot become an open four.
FORBIDDEN: Final = 2


def cross_fouls() -> NDArray[np.int64]:
    """ALLOWED, MAYBE_FORBIDDEN or FORBIDDEN for every cross."""
    fours = _count(shapes.FOUR, shapes.OPEN_FOUR)
    threes = _count(shapes.OPEN_THREE, shapes.WIDE_THREE)
    conditions = {
        ALLOWED: _count(shapes.FIVE) > 0,
        FORBIDDEN: (fours > 1) | (_count(shapes.TWO_FOURS, shapes.OVERLINE) > 0),
        MAYBE_FORBIDDEN: threes > 1,
    }
    return _first_match(conditions, default=ALLOWED)


def cross_threats(*, restricted: bool) -> NDArray[np.int64]:
    """The threat of every cross. For Black in Renju, one that may be forbidden is no fork."""
    fours = _count(shapes.FOUR, shapes.OPEN_FOUR)
    threes = _count(shapes.OPEN_THREE, shapes.WIDE_THREE)
    twos_and_threes = _count(*range(shapes.OPEN_TWO, shapes.FOUR))
    allowed = (cross_fouls() == ALLOWED) if restricted else np.True_
    conditions = {
        FIVE: _count(shapes.FIVE) > 0,
        OPEN_FOUR: allowed & ((fours > 1) | (_count(shapes.OPEN_FOUR) > 0)),
        FOUR_THREE: allowed & (fours > 0) & (threes > 0),
        FOUR_AND_MORE: (fours > 0) & (twos_and_threes > 0),
        FOUR: fours > 0,
        DOUBLE_THREE: allowed & (threes > 1),
        THREE: threes > 0,
    }
    return _first_match(conditions, default=NONE)


def _count(*wanted_shapes: int) -> NDArray[np.int64]:
    """For every cross, how many of its directions have one of these shapes."""
    crosses = np.arange(CROSSES)
    counts = np.zeros(CROSSES, np.int64)
    for direction in range(DIRECTIONS):
        shape = (crosses >> (SHAPE_BITS * direction)) & SHAPE_MASK
        counts[np.isin(shape, wanted_shapes)] += 1
    return counts


def _first_match(conditions: dict[int, NDArray[np.bool_]], default: int) -> NDArray[np.int64]:
    """For every cross, the first key whose condition holds."""
    return np.select(list(conditions.values()), list(conditions.keys()), default)
