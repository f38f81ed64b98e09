"""No two proposed fifth moves may give the same shape, wherever that shape lies."""

from collections.abc import Iterable, Sequence

from gomoku_tui.core.point import Point, all_points
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.symmetry import Key, shape_key


def check_proposals(position: Position, points: Sequence[Point]) -> None:
    """Raises `Refusal`. That of a symmetric proposal names its twin in `stones`."""
    earlier: dict[Key, Point] = {}
    for point in points:
        shape = shape_key(position.play(point).stones)
        if shape in earlier:
            raise Refusal(Reason.SAME_SHAPE, point, (earlier[shape],))
        earlier[shape] = point


def with_twins(position: Position, points: Iterable[Point]) -> frozenset[Point]:
    """The points, and every other that gives the shape of one of them."""

    def shape_after(point: Point) -> Key:
        return shape_key({**position.stones, point: position.to_move})

    shapes = set(map(shape_after, points))
    empty_points = (point for point in all_points(position.size) if point not in position.stones)
    return frozenset(point for point in empty_points if shape_after(point) in shapes)
