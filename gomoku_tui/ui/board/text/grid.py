"""Draws the lines that meet at an empty point."""

from typing import Final, NamedTuple

from gomoku_tui.ui.board.palette import Paint
from gomoku_tui.ui.board.text.cell import Cell, Dot, Sprite

_JUNCTIONS: Final = ("┌┬┐", "├┼┤", "└┴┘")


class Crossing(NamedTuple):
    """Which ways the grid's lines leave a point."""

    left: bool = True
    right: bool = True
    up: bool = True
    down: bool = True
    star: bool = False


def blank(cell: Cell, ground: Paint) -> Sprite:
    return [[Dot(" ", "line", ground)] * cell.own_width for _row in range(cell.height)]


def level_line(cell: Cell, ground: Paint) -> Dot:
    """One character of the line that joins the points of a row."""
    ink = _line_paint(cell)
    if cell.has_ruled_line:
        return Dot(" ", ink, ground, "strike" if cell.height == 1 else "underline")
    if cell.glyphs == "letters":
        return Dot("-" if cell.height > 1 else " ", ink, ground)
    return Dot("─", ink, ground)


def grid(cell: Cell, crossing: Crossing, ground: Paint) -> Sprite:
    rows = blank(cell, ground)
    x, y = cell.middle_column, cell.middle_row
    level = level_line(cell, ground)
    upright = Dot(_upright(cell), level.ink, ground)
    for row in range(cell.height):
        if crossing.up if row <= y else crossing.down:
            rows[row][x] = upright
    for column in range(cell.own_width):
        if crossing.left if column <= x else crossing.right:
            rows[y][column] = level
    rows[y][x] = _junction(cell, crossing, level)
    if crossing.star:
        _draw_star(rows, cell)
    return rows


def _line_paint(cell: Cell) -> Paint:
    """Lines that are close together would outweigh the stones."""
    return "faint-line" if cell.height == 1 and cell.glyphs != "letters" else "line"


def _upright(cell: Cell) -> str:
    if cell.glyphs == "letters":
        return "|"
    return "│" if cell.has_gap else "▕"


def _junction(cell: Cell, crossing: Crossing, level: Dot) -> Dot:
    if cell.glyphs == "letters":
        return level._replace(character="." if cell.height == 1 else "+")
    if cell.has_ruled_line:
        character = _upright(cell) if crossing.up or cell.height == 1 else " "
        return level._replace(character=character, rule=level.rule if crossing.left else "")
    row = _JUNCTIONS[1 + crossing.up - crossing.down]
    return level._replace(character=row[1 + crossing.left - crossing.right])


def _draw_star(rows: Sprite, cell: Cell) -> None:
    x, y = cell.middle_column, cell.middle_row
    middle = rows[y][x]
    if cell.glyphs == "letters":
        rows[y][x] = middle._replace(character="+" if cell.height == 1 else "#")
    elif not cell.has_ruled_line:
        rows[y][x] = middle._replace(character="╋" if cell.height == 1 else "●", ink="line")
    else:  # No dot fits between characters, so the crossing is darker.
        ink: Paint = "line" if cell.height == 1 else "black"
        for row in range(y, cell.height - y):
            for column in range(x, cell.own_width - x):
                rows[row][column] = rows[row][column]._replace(ink=ink)
