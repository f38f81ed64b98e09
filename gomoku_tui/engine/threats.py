"""What a stone on an empty cell would threaten, from its shapes in all four directions."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine import shapes
from gomoku_tui.engine.state import CROSSES

QUIET: Final = 0
THREE: Final = 1
DOUBLE_THREE: Final = 2
FOUR: Final = 3
FOUR_AND_MORE: Final = 4  # A four that also builds in another direction.
FOUR_THREE: Final = 5
OPEN_FOUR: Final = 6  # Or two fours.
FIVE: Final = 7

ALLOWED: Final = 0
DOUBTFUL: Final = 1  # Two threes: forbidden unless one proves false.
FORBIDDEN: Final = 2


def shapes_of_crosses() -> NDArray[np.int64]:
    """A row for each direction and a column for each cross."""
    return np.arange(CROSSES) >> np.arange(0, 16, 4)[:, None] & 15


def _count(*wanted: int) -> NDArray[np.int64]:
    return np.asarray(np.isin(shapes_of_crosses(), wanted).sum(axis=0))


def cross_fouls() -> NDArray[np.int64]:
    """Whether Renju lets Black play each cross."""
    fours = _count(shapes.FOUR, shapes.OPEN_FOUR)
    return np.select(
        [
            _count(shapes.FIVE) > 0,
            (fours > 1) | (_count(shapes.TWO_FOURS, shapes.OVERLINE) > 0),
            _count(shapes.OPEN_THREE, shapes.WIDE_THREE) > 1,
        ],
        [ALLOWED, FORBIDDEN, DOUBTFUL],
    )


def cross_threats(*, restricted: bool) -> NDArray[np.int64]:
    """For Black in Renju, no cross that could be forbidden counts as a sure win."""
    fours = _count(shapes.FOUR, shapes.OPEN_FOUR)
    threes = _count(shapes.OPEN_THREE, shapes.WIDE_THREE)
    more = _count(*range(shapes.OPEN_TWO, shapes.FOUR))
    sure = cross_fouls() == ALLOWED if restricted else np.True_
    conditions = {
        FIVE: _count(shapes.FIVE) > 0,
        OPEN_FOUR: sure & ((fours > 1) | (_count(shapes.OPEN_FOUR) > 0)),
        FOUR_THREE: sure & (fours > 0) & (threes > 0),
        FOUR_AND_MORE: (fours > 0) & (more > 0),
        FOUR: fours > 0,
        DOUBLE_THREE: sure & (threes > 1),
        THREE: threes > 0,
    }
    return np.select(list(conditions.values()), list(conditions), QUIET)
