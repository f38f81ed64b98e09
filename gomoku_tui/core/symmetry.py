"""The eight ways to turn and mirror a board, and a key that is equal for equal shapes."""

from dataclasses import dataclass
from itertools import product
from typing import Final

from gomoku_tui.core.lines import Colour, Stones
from gomoku_tui.core.point import Move, Point

Key = tuple[tuple[Point, Colour], ...]


@dataclass(frozen=True, slots=True)
class Symmetry:
    """First exchanges columns and rows if `transpose`, then mirrors."""

    transpose: bool = False
    mirror_x: bool = False
    mirror_y: bool = False

    def apply(self, point: Point, size: int) -> Point:
        x, y = (point.y, point.x) if self.transpose else point
        if self.mirror_x:
            x = size - 1 - x
        if self.mirror_y:
            y = size - 1 - y
        return Point(x, y)

    def apply_to_move(self, move: Move, size: int) -> Move:
        return self.apply(move, size) if isinstance(move, Point) else move

    def then(self, other: "Symmetry") -> "Symmetry":
        """The one that does this first, and then the other."""
        mirror_x, mirror_y = self.mirror_x, self.mirror_y
        if other.transpose:
            mirror_x, mirror_y = mirror_y, mirror_x
        return Symmetry(
            self.transpose != other.transpose,
            mirror_x != other.mirror_x,
            mirror_y != other.mirror_y,
        )

    @property
    def inverse(self) -> "Symmetry":
        if self.transpose:
            return Symmetry(transpose=True, mirror_x=self.mirror_y, mirror_y=self.mirror_x)
        return self


# The first is the identity.
SYMMETRIES: Final = tuple(Symmetry(*flags) for flags in product((False, True), repeat=3))
IDENTITY: Final = Symmetry()
QUARTER_TURN: Final = Symmetry(transpose=True, mirror_y=True)  # Clockwise.
MIRROR: Final = Symmetry(mirror_x=True)


def shape_key(stones: Stones) -> Key:
    """A key shared by stones of the same shape, wherever they lie and however they are turned."""
    return min(_in_corner(_image(stones, symmetry)) for symmetry in SYMMETRIES)


def _image(stones: Stones, symmetry: Symmetry) -> Key:
    size = 0  # Any will do: it only shifts the image.
    return tuple(sorted((symmetry.apply(point, size), colour) for point, colour in stones.items()))


def _in_corner(key: Key) -> Key:
    left = min((point.x for point, _colour in key), default=0)
    bottom = min((point.y for point, _colour in key), default=0)
    return tuple((Point(point.x - left, point.y - bottom), colour) for point, colour in key)
