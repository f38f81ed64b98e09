"""Draws the lines that meet at an empty point."""

from typing import Final, NamedTuple

from gomoku_tui.ui.board.palette import Paint
from gomoku_tui.ui.board.text.cell import Cell, Dot, Rule, Sprite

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


def level_line(cell: Cell) -> str:
    """What joins two points of a row, in the gap between them."""
    if cell.glyphs != "letters":
        return "─"
    return "-" if cell.height > 1 else " "


def grid(cell: Cell, crossing: Crossing, ground: Paint) -> Sprite:
    if cell.has_gap:
        return _lines_through_characters(cell, crossing, ground)
    return _lines_between_characters(cell, crossing, ground)


def _lines_through_characters(cell: Cell, crossing: Crossing, ground: Paint) -> Sprite:
    rows = blank(cell, ground)
    x, y = cell.middle_column, cell.middle_row
    upright = "|" if cell.glyphs == "letters" else "│"
    for column in range(0 if crossing.left else x, cell.own_width if crossing.right else x):
        rows[y][column] = Dot(level_line(cell), "line", ground)
    for row in range(0 if crossing.up else y, cell.height if crossing.down else y):
        rows[row][x] = Dot(upright, "line", ground)
    rows[y][x] = Dot(_junction(cell, crossing), "line", ground)
    return rows


def _junction(cell: Cell, crossing: Crossing) -> str:
    if cell.glyphs == "letters":
        plain, star = ".+" if cell.height == 1 else "+#"
        return star if crossing.star else plain
    if crossing.star:
        return "╋" if cell.height == 1 else "●"
    return _JUNCTIONS[1 + crossing.up - crossing.down][1 + crossing.left - crossing.right]


def _lines_between_characters(cell: Cell, crossing: Crossing, ground: Paint) -> Sprite:
    """No glyph has a crossing on its edge, so the level line is an underline or a strike."""
    rows = blank(cell, ground)
    x, y = cell.middle_column, cell.middle_row
    rule: Rule = "strike" if cell.height == 1 else "underline"
    for row in range(cell.height):
        upright = crossing.up if row <= y else crossing.down
        if upright or cell.height == 1:
            rows[row][x] = Dot("▕", "line", ground)
    for column in range(cell.own_width):
        if crossing.left if column <= x else crossing.right:
            rows[y][column] = rows[y][column]._replace(rule=rule)
    if crossing.star:
        rows[y][x : x + 2] = [dot._replace(ink="label") for dot in rows[y][x : x + 2]]
    return rows
