"""Draws one point of the board as characters, at any size of cell."""

from functools import lru_cache
from math import sqrt
from typing import Final, NamedTuple

from textual.geometry import Size

from gomoku_tui.core.lines import Colour
from gomoku_tui.ui.board.palette import Paint
from gomoku_tui.ui.board.scene import Spot, paint_of

# Hollow against filled would swap meaning between light and dark terminals; letters cannot.
LETTERS: Final = {Colour.BLACK: "X", Colour.WHITE: "O"}
_EIGHTHS: Final = " ▁▂▃▄▅▆▇█"
_JUNCTIONS: Final = ("┌┬┐", "├┼┤", "└┴┘")


class Dot(NamedTuple):
    """One character cell."""

    character: str
    ink: Paint
    ground: Paint
    underline: bool = False


class Crossing(NamedTuple):
    """Which ways the grid's lines leave a point."""

    left: bool
    right: bool
    up: bool
    down: bool
    star: bool


Sprite = list[list[Dot]]


@lru_cache(maxsize=4096)
def sprite(spot: Spot, crossing: Crossing, cell: Size, letters: bool) -> Sprite:
    if spot.cursor:
        spot = spot._replace(ground="cursor")
    elif spot.ground == "wood" and (spot.last or spot.hover):
        spot = spot._replace(ground="last" if spot.last else "barred")
    rows = [[Dot(" ", "line", spot.ground)] * cell.width for _row in range(cell.height)]
    if spot.stone:
        _draw_stone(rows, spot, spot.stone, letters)
    elif spot.ground == "barred":
        _write(rows, " " if letters else "·", "line", spot.ground)
    elif letters:
        _write(rows, "+" if crossing.star else ".", "label", spot.ground)
    elif cell.height % 2:
        _draw_lines(rows, crossing, spot.ground)
    else:
        _draw_lines_between_cells(rows, crossing, spot.ground)
    if spot.text and not spot.stone:
        _write(rows, spot.text, spot.ink, spot.ground)
    if not (spot.stone and spot.text) and (cell.height == 1 or (letters and cell.height == 2)):
        _draw_brackets(rows[0], spot)
    return rows


def _draw_lines(rows: Sprite, crossing: Crossing, ground: Paint) -> None:
    x, y = _middle(rows)
    for column in range(0 if crossing.left else x, len(rows[0]) if crossing.right else x):
        rows[y][column] = Dot("─", "line", ground)
    for row in range(0 if crossing.up else y, len(rows) if crossing.down else y):
        rows[row][x] = Dot("│", "line", ground)
    junction = _JUNCTIONS[1 + crossing.up - crossing.down][1 + crossing.left - crossing.right]
    rows[y][x] = Dot("╋", "label", ground) if crossing.star else Dot(junction, "line", ground)


def _draw_lines_between_cells(rows: Sprite, crossing: Crossing, ground: Paint) -> None:
    """An even cell has no middle character, so its lines are underlines and right edges."""
    x, y = _middle(rows)
    for row, line in enumerate(rows):
        for column in range(len(line)):
            upright = column == x and (crossing.up if row <= y else crossing.down)
            level = row == y and (crossing.left if column <= x else crossing.right)
            ink: Paint = "black" if crossing.star and x <= column <= x + 1 else "line"
            line[column] = Dot("▕" if upright else " ", ink, ground, underline=level)


def _draw_stone(rows: Sprite, spot: Spot, stone: Colour, letters: bool) -> None:
    paint, ground = paint_of(stone), spot.ground
    if len(rows) > 2:
        _draw_disc(rows, paint, ground, LETTERS[stone] if letters else "")
    elif len(rows) == 2 and not letters:
        rows[0] = [Dot(character, paint, ground) for character in "▗▆▆▖"]
        underside = Dot("▂", ground, paint)
        rows[1] = [Dot("▝", paint, ground), underside, underside, Dot("▘", paint, ground)]
    else:
        _write(rows, LETTERS[stone] if letters else "●", paint, ground)

    if spot.text:
        room = 2 if len(rows[0]) in (2, 4) else 3
        number = f"{spot.text[-room:]:>2}" if room == 2 else f"{spot.text:^3}"
        _write(rows, number, paint_of(stone.other), paint)
    elif spot.last and len(rows) > 2:
        _write(rows, "*" if letters else "●", "alert", ground if letters else paint)


def _draw_disc(rows: Sprite, paint: Paint, ground: Paint, letter: str) -> None:
    """A round stone, to an eighth of a row. The cell's last column stays free as a gap."""
    width, height = len(rows[0]) - 1, len(rows)
    radius = width / 2  # In columns; a row is two columns high.
    for column in range(width):
        half = sqrt(radius**2 - (column - width // 2) ** 2) / 2
        for row in range(height):
            covered = min(8, round(8 * (half - abs(row - height // 2) + 0.5)))
            if letter:
                if covered >= 4:
                    rows[row][column] = Dot(letter, paint, ground)
            elif covered == 8:
                rows[row][column] = Dot(" ", paint, paint)
            elif covered > 0 and row <= height // 2:
                rows[row][column] = Dot(_EIGHTHS[covered], paint, ground)
            elif covered > 0:  # There are no upper eighths, so swap the colours of a lower one.
                rows[row][column] = Dot(_EIGHTHS[8 - covered], ground, paint)


def _draw_brackets(line: list[Dot], spot: Spot) -> None:
    """Small stones show the cursor and the last move by shape as well as by colour."""
    narrow = len(line) == 2
    if spot.ground == "cursor" and not narrow:
        line[0], line[2] = (Dot(bracket, "white", spot.ground) for bracket in "[]")
    elif spot.last and narrow:
        line[1] = Dot("<", "alert", spot.ground)
    elif spot.last:
        line[0], line[2] = (Dot(bracket, "alert", spot.ground) for bracket in "()")


def _write(rows: Sprite, text: str, ink: Paint, ground: Paint) -> None:
    x, y = _middle(rows)
    start = x - (len(text) - 1) // 2
    rows[y][start : start + len(text)] = [Dot(character, ink, ground) for character in text]


def _middle(rows: Sprite) -> tuple[int, int]:
    return (len(rows[0]) - 1) // 2, (len(rows) - 1) // 2
