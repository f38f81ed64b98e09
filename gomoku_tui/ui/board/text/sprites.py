"""Draws one point of the board as characters, at any size of cell.

These designs were the best of those compared in xterm, VTE and kitty:

- In one row, `⬤` and a space fill the square in VTE and kitty, but xterm cuts the circle in half,
  so others get `●`. The halves `◖◗` do not meet, Braille is grainy, and `⚫⚪` are small or hollow.
- In more rows, wedges give a stone a smooth edge, but xterm has none. There the nearest eighths
  and quarters are rounder than eighths alone, which leave teeth. Two rows of them are never
  round: a low pebble looks least like a cog.
- A highlight fills the point's square. Brackets are harder to find, so only letters have them.
"""

from functools import lru_cache
from typing import Final

from rich.cells import cell_len

from gomoku_tui.core.lines import Colour
from gomoku_tui.ui.board.palette import Paint
from gomoku_tui.ui.board.scene import Spot, paint_of
from gomoku_tui.ui.board.text.cell import Cell, Dot, Sprite
from gomoku_tui.ui.board.text.discs import INSIDE, OUTSIDE, Piece, disc
from gomoku_tui.ui.board.text.grid import Crossing, blank, grid, level_line

# Hollow against filled would swap meaning between light and dark terminals; letters cannot.
LETTERS: Final = {Colour.BLACK: "X", Colour.WHITE: "O"}
_GHOSTS: Final[dict[Colour, Paint]] = {Colour.BLACK: "black-ghost", Colour.WHITE: "white-ghost"}
_MARKS_IN_LETTERS: Final = {"×": "!"}  # A cross would pass for one of Black's stones.
_LARGE: Final = 3  # From this many rows, a stone has room for a mark inside it.


@lru_cache(maxsize=4096)
def sprite(spot: Spot, crossing: Crossing, cell: Cell) -> Sprite:
    ground = ground_of(spot, cell)
    bare = spot.ground == "barred" or (cell.height == 1 and spot.text)
    rows = blank(cell, ground) if bare else grid(cell, crossing, ground)
    if spot.stone:
        _draw_stone(rows, cell, paint_of(spot.stone), LETTERS[spot.stone])
        _mark_stone(rows, cell, spot, spot.stone)
    elif spot.text:
        text = spot.text
        if cell.glyphs == "letters":
            text = _MARKS_IN_LETTERS.get(text, text)
        ink = "black" if ground == "lit" else spot.ink  # A lit point can be too pale for white.
        _write(rows, cell, text, ink, ground)
    elif spot.ghost and cell == Cell(1, "blocks"):  # A small pale dot would pass for a stone.
        rows[0] = [Dot("○", paint_of(spot.ghost), ground)]
    elif spot.ghost:
        _draw_stone(rows, cell, _GHOSTS[spot.ghost], LETTERS[spot.ghost].lower())
    return rows


def ground_of(spot: Spot, cell: Cell) -> Paint:
    if spot.cursor:
        return "cursor"
    if spot.hover and not spot.ghost and spot.ground == "wood":
        return "hover"
    if spot.last and spot.ground == "wood" and cell.height < _LARGE:
        return "last"
    return spot.ground


@lru_cache(maxsize=4096)
def gap(left: Spot | None, right: Spot | None, cell: Cell, row: int) -> Dot:
    """The character that two neighbours share. None is beyond the edge of the board."""
    if left and row == cell.middle_row and cell.height == 1 and len(_columns(left.text)) > 1:
        return sprite(left, Crossing(), cell)[0][0]._replace(character=_columns(left.text)[-1])
    left_ground = ground_of(left, cell) if left else "wood"
    right_ground = ground_of(right, cell) if right else "wood"
    if cell.glyphs == "letters":
        bracket = _bracket(left, right, cell)
        if bracket and (row == cell.middle_row or cell.height >= _LARGE):
            return bracket
    elif left_ground != right_ground:
        return Dot("▌", left_ground, right_ground)
    ground = left_ground if left_ground == right_ground else "wood"
    if left and right and row == cell.middle_row and ground != "barred":
        return level_line(cell, ground)
    return Dot(" ", "line", ground)


def _bracket(left: Spot | None, right: Spot | None, cell: Cell) -> Dot | None:
    for field, pair in (("cursor", "[]"), ("last", "()"), ("hover", "::")):
        for spot, bracket in zip((right, left), pair, strict=True):
            if spot and getattr(spot, field):
                return Dot(bracket, "label", ground_of(spot, cell), bold=True)
    return None


def _draw_stone(rows: Sprite, cell: Cell, paint: Paint, letter: str) -> None:
    ground = rows[0][0].ground
    if cell.glyphs == "letters" and cell.height < _LARGE:
        _write(rows, cell, letter, paint, ground)
    elif cell.height == 1:
        circle = "●" if cell.has_gap else "⬤ "
        rows[0] = [Dot(character, paint, ground) for character in circle]
    else:
        for row, pieces in zip(rows, disc(cell), strict=True):
            for column, piece in enumerate(pieces):
                if piece != OUTSIDE and cell.glyphs == "letters":
                    row[column] = Dot(letter, paint, ground, bold=True)
                elif piece != OUTSIDE:
                    row[column] = _dot_of(piece, paint, ground)


def _dot_of(piece: Piece, paint: Paint, ground: Paint) -> Dot:
    if piece == INSIDE:
        return Dot(" ", paint, paint)
    if piece.inverted:
        return Dot(piece.character, ground, paint)
    return Dot(piece.character, paint, ground)


def _mark_stone(rows: Sprite, cell: Cell, spot: Spot, stone: Colour) -> None:
    ground = ground_of(spot, cell)
    if spot.text:
        _draw_number(rows, cell, spot, stone)
    elif cell.height >= _LARGE and cell.glyphs != "letters" and (spot.last or spot.links):
        _draw_centre(rows, cell, "last" if spot.last else "lit", paint_of(stone))
    if spot.last and cell.height < _LARGE and ground != "last" and cell.glyphs != "letters":
        # Another highlight has taken the place of the last move's.
        rows[-1] = [dot._replace(rule="underline") for dot in rows[-1]]


def _draw_centre(rows: Sprite, cell: Cell, paint: Paint, stone: Paint) -> None:
    x, y = cell.middle_column, cell.middle_row
    if cell.has_gap:
        rows[y][x] = Dot("●", paint, stone)
    else:
        rows[y][x : x + 2] = [Dot("▄", paint, stone)] * 2
        rows[y + 1][x : x + 2] = [Dot("▄", stone, paint)] * 2


def _draw_number(rows: Sprite, cell: Cell, spot: Spot, stone: Colour) -> None:
    ink, ground = paint_of(stone.other), paint_of(stone)
    if cell.height == 1 and ground_of(spot, cell) != "wood":  # The number covers the highlight.
        ink, ground = paint_of(stone), ground_of(spot, cell)
    elif spot.last:
        ink = "last"
    number = spot.text
    if cell.height == 1:
        number = number[-2:]
    if not cell.has_gap:
        number = f"{number[-2:]:>2}" if cell.height < _LARGE else f"{number:>2}"
    if cell.height == 2 and cell.glyphs != "letters":
        _draw_tile(rows, cell, ground, ground_of(spot, cell))
    _write(rows, cell, number, ink, ground)


def _draw_tile(rows: Sprite, cell: Cell, stone: Paint, ground: Paint) -> None:
    """A digit takes a whole character, which would break the edge of a disc two rows high."""
    rows[0] = [Dot(" ", stone, stone)] * cell.own_width
    rows[1] = [Dot("▄", ground, stone)] * cell.own_width
    if not cell.has_gap:
        rows[0][0], rows[0][-1] = Dot("▌", ground, stone), Dot("▌", stone, ground)
        rows[1][0], rows[1][-1] = Dot("▝", stone, ground), Dot("▘", stone, ground)


def _columns(text: str) -> list[str]:
    """A Chinese mark is one character, which also covers the column after it."""
    return [text, ""] if cell_len(text) > len(text) else list(text)


def _write(rows: Sprite, cell: Cell, text: str, ink: Paint, ground: Paint) -> None:
    """What does not fit is left for the gap."""
    start = max(0, cell.middle_column - (len(text) - 1) // 2)
    for column, character in enumerate(_columns(text)[: cell.own_width - start], start):
        rows[cell.middle_row][column] = Dot(character, ink, ground, bold=True)
