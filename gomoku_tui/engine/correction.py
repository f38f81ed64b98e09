"""Corrects the network during a search, by how wrong it has lately been after the same move."""

from typing import Final

from gomoku_tui.engine.jit import inner
from gomoku_tui.engine.state import PLY, State

_UNIT: Final = 16  # A correction is kept in such parts of a point.
_SHARE: Final = 10  # It makes up for so many parts of each point of error.
_LARGEST_ERROR: Final = 150
_INERTIA: Final = 27 * PLY  # Against the depth of a new result.


@inner
def corrected(s: State, ply: int, judged: int) -> int:
    return judged + s.corrections[s.to_move, s.played[ply]] // _UNIT


@inner
def learn_error(s: State, ply: int, error: int, depth: int) -> None:
    wanted = _SHARE * max(-_LARGEST_ERROR, min(error, _LARGEST_ERROR))
    weight, old = max(PLY // 2, min(depth, 8 * PLY)), s.corrections[s.to_move, s.played[ply]]
    s.corrections[s.to_move, s.played[ply]] = old + (wanted - old) * weight // _INERTIA
