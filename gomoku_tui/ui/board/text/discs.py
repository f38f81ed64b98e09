"""Makes a round shape out of characters, by giving each the glyph that differs least from it."""

import unicodedata
from collections.abc import Callable
from functools import cache
from math import hypot
from typing import Final, NamedTuple

from gomoku_tui.ui.board.text.cell import Cell, Glyphs

# Places within a character, from its top left corner. 24 rows suit both eighths and thirds.
_SAMPLES: Final = [((x + 0.5) / 8, (y + 0.5) / 24) for x in range(8) for y in range(24)]
_WEDGES: Final = [chr(code) for code in range(0x1FB3C, 0x1FB52)]  # Filled below a diagonal.
_ACROSS: Final = {"LEFT": 0, "CENTRE": 1 / 2, "RIGHT": 1}
_DOWN: Final = {"UPPER": 0, "UPPER MIDDLE": 1 / 3, "LOWER MIDDLE": 2 / 3, "LOWER": 1}


class Piece(NamedTuple):
    character: str
    inverted: bool  # The shape is the character's background.


OUTSIDE: Final = Piece(" ", inverted=False)
INSIDE: Final = Piece(" ", inverted=True)

# In columns. At these radii the edges of neighbouring glyphs meet best.
_RADII: Final = {
    Cell(2, "blocks"): 1.4,
    Cell(2, "smooth"): 1.45,
    Cell(3, "smooth"): 2.3,
    Cell(4, "smooth"): 3.4,
}


@cache
def disc(cell: Cell) -> list[list[Piece]]:
    radius = _RADII.get(cell, cell.height - 0.5)
    return [
        [_nearest_piece(cell, radius, column, row) for column in range(cell.own_width)]
        for row in range(cell.height)
    ]


def _nearest_piece(cell: Cell, radius: float, column: int, row: int) -> Piece:
    left = column - cell.own_width / 2
    top = row - cell.height / 2
    wanted = _mask(lambda x, y: hypot(left + x, 2 * (top + y)) < radius)
    masks = piece_masks(cell.glyphs)
    return min(masks, key=lambda piece: (masks[piece] ^ wanted).bit_count())


@cache
def piece_masks(glyphs: Glyphs) -> dict[Piece, int]:
    """A bit for each of the samples that a piece covers."""
    masks = {" ": 0}
    if glyphs != "letters":
        for eighths in range(1, 8):
            masks[" ▁▂▃▄▅▆▇"[eighths]] = _box(0, 1 - eighths / 8, 1, 1)
            masks[" ▏▎▍▌▋▊▉"[eighths]] = _box(0, 0, eighths / 8, 1)
        masks["▘"] = _box(0, 0, 0.5, 0.5)
        masks["▝"] = _box(0.5, 0, 1, 0.5)
        masks["▖"] = _box(0, 0.5, 0.5, 1)
        masks["▗"] = _box(0.5, 0.5, 1, 1)
    if glyphs == "smooth":
        masks |= {wedge: _wedge(wedge) for wedge in _WEDGES}
        masks["\N{BLOCK SEXTANT-3456}"] = _box(0, 1 / 3, 1, 1)  # Level with a wedge's end.
        masks["\N{BLOCK SEXTANT-56}"] = _box(0, 2 / 3, 1, 1)
    whole = _box(0, 0, 1, 1)
    upright = {Piece(character, False): mask for character, mask in masks.items()}
    inverted = {Piece(character, True): whole ^ mask for character, mask in masks.items()}
    return upright | inverted


def _box(left: float, top: float, right: float, bottom: float) -> int:
    return _mask(lambda x, y: left < x < right and top < y < bottom)


def _wedge(character: str) -> int:
    """Its name gives the diagonal: "... DIAGONAL LOWER MIDDLE LEFT TO UPPER CENTRE"."""
    ends = unicodedata.name(character).partition("DIAGONAL ")[2].split(" TO ")
    places = [end.rsplit(" ", 1) for end in ends]
    (x1, y1), (x2, y2) = [(_ACROSS[across], _DOWN[down]) for down, across in places]
    slope = (y2 - y1) / (x2 - x1)
    return _mask(lambda x, y: y > y1 + slope * (x - x1))


def _mask(covers: Callable[[float, float], bool]) -> int:
    return sum(1 << bit for bit, (x, y) in enumerate(_SAMPLES) if covers(x, y))
