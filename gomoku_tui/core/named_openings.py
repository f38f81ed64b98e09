"""The 26 openings of Renju: the shapes of three stones that begin at the centre of 15x15."""

from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

from gomoku_tui.core.point import DEFAULT_SIZE, Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.symmetry import SYMMETRIES
from gomoku_tui.core.text import plain_characters


class NamedOpening(NamedTuple):
    code: str  # D is for direct, and I for indirect: the second stone lies on a diagonal.
    name: str
    chinese_name: str
    moves: tuple[Point, ...]


def _named(code: str, name: str, chinese_name: str, moves: str) -> NamedOpening:
    return NamedOpening(code, name, chinese_name, tuple(map(Point.parse, moves.split())))


NAMED_OPENINGS: Final = (
    _named("D1", "Kansei", "寒星", "h8 h9 h10"),
    _named("D2", "Keigetsu", "溪月", "h8 h9 i10"),
    _named("D3", "Sosei", "疏星", "h8 h9 j10"),
    _named("D4", "Kagetsu", "花月", "h8 h9 i9"),
    _named("D5", "Zangetsu", "残月", "h8 h9 j9"),
    _named("D6", "Ugetsu", "雨月", "h8 h9 i8"),
    _named("D7", "Kinsei", "金星", "h8 h9 j8"),
    _named("D8", "Shogetsu", "松月", "h8 h9 h7"),
    _named("D9", "Kyugetsu", "丘月", "h8 h9 i7"),
    _named("D10", "Shingetsu", "新月", "h8 h9 j7"),
    _named("D11", "Zuisei", "瑞星", "h8 h9 h6"),
    _named("D12", "Sangetsu", "山月", "h8 h9 i6"),
    _named("D13", "Yusei", "游星", "h8 h9 j6"),
    _named("I1", "Chosei", "长星", "h8 i9 j10"),
    _named("I2", "Kyogetsu", "峡月", "h8 i9 j9"),
    _named("I3", "Kosei", "恒星", "h8 i9 j8"),
    _named("I4", "Suigetsu", "水月", "h8 i9 j7"),
    _named("I5", "Ryusei", "流星", "h8 i9 j6"),
    _named("I6", "Ungetsu", "云月", "h8 i9 i8"),
    _named("I7", "Hogetsu", "浦月", "h8 i9 i7"),
    _named("I8", "Rangetsu", "岚月", "h8 i9 i6"),
    _named("I9", "Gingetsu", "银月", "h8 i9 h7"),
    _named("I10", "Myojo", "明星", "h8 i9 h6"),
    _named("I11", "Shagetsu", "斜月", "h8 i9 g7"),
    _named("I12", "Meigetsu", "名月", "h8 i9 g6"),
    _named("I13", "Suisei", "彗星", "h8 i9 f6"),
)


def opening_called(text: str) -> NamedOpening | None:
    """By its code or by either name, in any case."""
    wanted = plain_characters(text).strip().lower()
    for opening in NAMED_OPENINGS:
        if wanted in (opening.code.lower(), opening.name.lower(), opening.chinese_name):
            return opening
    return None


def opening_of(position: Position) -> NamedOpening | None:
    """By the first three moves, in any orientation."""
    has_set_up_stones = len(position.stones) > len(position.moves)
    if position.size != DEFAULT_SIZE or has_set_up_stones:
        return None
    return _by_moves().get(position.moves[:3])


@cache
def _by_moves() -> dict[Sequence[Move], NamedOpening]:
    return {
        tuple(symmetry.apply(point, DEFAULT_SIZE) for point in opening.moves): opening
        for opening in NAMED_OPENINGS
        for symmetry in SYMMETRIES
    }
