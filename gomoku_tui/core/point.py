"""Points of the board, and the ways that people write them."""

import re
from string import ascii_lowercase
from typing import Final, Literal, NamedTuple, Self

from gomoku_tui.core.text import plain_characters

MIN_SIZE: Final = 5
MAX_SIZE: Final = len(ascii_lowercase)
DEFAULT_SIZE: Final = 15

_SEPARATOR = r"[\s,;.、。]"
_NUMBER = r"-?[0-9]{1,9}"
_FORMS = (
    rf"(?P<column>[a-z]){_SEPARATOR}*(?P<row>{_NUMBER})",
    rf"(?P<row>{_NUMBER}){_SEPARATOR}*(?P<column>[a-z])",
    rf"(?P<row>{_NUMBER}){_SEPARATOR}+(?P<column>{_NUMBER})",
)


class Point(NamedTuple):
    """An intersection, counted from 0 at the bottom left: `Point(7, 7)` is h8."""

    x: int
    y: int

    def __str__(self) -> str:
        if 0 <= self.x < MAX_SIZE:
            return f"{ascii_lowercase[self.x]}{self.y + 1}"
        return f"({self.y + 1},{self.x + 1})"

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `h8`, or row and column as in `8,8`. The point may lie off the board."""
        plain = plain_characters(text).lower().strip()
        bare = plain.removeprefix("(").removesuffix(")").strip()
        for form in _FORMS:
            if found := re.fullmatch(form, bare):
                column = found["column"]
                x = ascii_lowercase.index(column) if column.isalpha() else int(column) - 1
                return cls(x, int(found["row"]) - 1)
        raise ValueError(f"{text!r} is not a point; write h8, or row and column as 8,8")


PASS: Final = "pass"
Move = Point | Literal["pass"]


def parse_move(move: Point | str) -> Move:
    if isinstance(move, Point):
        return move
    return PASS if move.strip().lower() == PASS else Point.parse(move)


def on_board(point: Point, size: int) -> bool:
    return 0 <= point.x < size and 0 <= point.y < size


def all_points(size: int) -> list[Point]:
    return [Point(x, y) for x in range(size) for y in range(size)]


def distance(one: Point, other: Point) -> int:
    """The number of steps between two points, a diagonal step counting as one."""
    return max(abs(one.x - other.x), abs(one.y - other.y))
