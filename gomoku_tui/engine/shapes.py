"""What a stone on an empty cell would make along one line. The search only looks this up."""

from functools import cache
from itertools import product
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gomoku_tui.engine.state import BLACK, WHITE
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


class _Side(NamedTuple):
    """How the rule treats one colour."""

    overline_wins: bool
    restricted: bool
    caro: bool


def line_shapes(variant: Variant) -> NDArray[np.uint8]:
    """Both colours' shapes for every line code."""
    codes = np.arange(4 ** (2 * variant.reach), dtype=np.uint32)
    back, ahead = (
        sum((codes >> 4 * step + 2 * side & 3) << 2 * step for step in range(variant.reach))
        for side in (0, 1)
    )
    table = np.zeros(len(codes), np.uint8)
    for colour, signs, shift in ((BLACK, ".XO#", 0), (WHITE, ".OX#", 4)):
        side = _side(variant, colour)
        arms = [_cut("".join(arm[::-1]), side) for arm in product(signs, repeat=variant.reach)]
        distinct, kind = np.unique(arms, return_inverse=True)
        names = distinct.tolist()
        shapes = np.array([[_shape(a, b, side) for b in names] for a in names], np.uint8)
        table |= shapes[kind[back], kind[ahead]] << shift
    return table


def _side(variant: Variant, colour: int) -> _Side:
    restricted = variant is Variant.RENJU and colour == BLACK
    exact = restricted or variant in (Variant.STANDARD, Variant.CARO)
    return _Side(not exact, restricted, variant.caro)


def _cut(arm: str, side: _Side) -> str:
    """An arm reads outward: X own, O enemy, # wall. Nothing behind a blocker matters."""
    rest = arm.lstrip("X.")
    return arm.removesuffix(rest) + ("O" if side.caro and rest.startswith("O") else "")


def _with_one_more(back: str, ahead: str, sign: str, side: _Side) -> list[tuple[str, str]]:
    def filled(arm: str) -> list[str]:
        gaps = (index for index, cell in enumerate(arm) if cell == ".")
        return [_cut(arm[:gap] + sign + arm[gap + 1 :], side) for gap in gaps]

    return [(arm, ahead) for arm in filled(back)] + [(back, arm) for arm in filled(ahead)]


def _run(back: str, ahead: str) -> int:
    return 1 + sum(len(arm) - len(arm.lstrip("X")) for arm in (back, ahead))


@cache
def _shape(back: str, ahead: str, side: _Side) -> int:
    if back > ahead:
        return _shape(ahead, back, side)
    if (run := _run(back, ahead)) > 5:
        return FIVE if side.overline_wins else OVERLINE if side.restricted else DEAD
    if run == 5:
        return DEAD if back.lstrip("X") == ahead.lstrip("X") == "O" else FIVE

    next_shapes = [_shape(*line, side) for line in _with_one_more(back, ahead, "X", side)]
    if FIVE in next_shapes:
        if any(_shape(*line, side) < FOUR for line in _with_one_more(back, ahead, "O", side)):
            return FOUR
        return TWO_FOURS if side.restricted and run != 4 else OPEN_FOUR
    if open_fours := next_shapes.count(OPEN_FOUR):
        return OPEN_THREE if open_fours == 1 else WIDE_THREE
    if FOUR in next_shapes or TWO_FOURS in next_shapes:
        return THREE
    if open_threes := next_shapes.count(OPEN_THREE) + next_shapes.count(WIDE_THREE):
        return OPEN_TWO if open_threes <= 2 else WIDE_TWO if open_threes == 3 else WIDEST_TWO
    if THREE in next_shapes:
        return TWO
    if {OPEN_TWO, WIDE_TWO, WIDEST_TWO} & set(next_shapes):
        return OPEN_ONE
    return ONE if TWO in next_shapes else DEAD
