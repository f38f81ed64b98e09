"""Numbers that stand for a position, whatever the order of its moves. They are stored.

A stone has a random number for each of the eight symmetries, and the eight are packed into one
integer, so that a single XOR places it in all of them.
"""

import hashlib
import struct
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, all_points
from gomoku_tui.core.position import Position
from gomoku_tui.core.symmetry import SYMMETRIES, Symmetry

# A position's key after each of `SYMMETRIES`. The least is the same for all eight orientations.
Keys = tuple[int, ...]

_KEY_BITS: Final = 47  # SQLite stores these in six bytes.
_PACKING: Final = struct.Struct("<8q")


def keys_of(position: Position) -> Keys:
    return next(keys_along(position, ()))


def keys_along(start: Position, moves: Iterable[Move]) -> Iterator[Keys]:
    """Before each move, and after the last."""
    size = start.size
    turn = _packed([_random(size, "turn")] * len(SYMMETRIES))
    packed = _packed([_random(size, "size")] * len(SYMMETRIES))
    for point, colour in start.stones.items():
        packed ^= _numbers(size, colour)[point]
    if start.to_move is Colour.WHITE:
        packed ^= turn
    own = _numbers(size, start.to_move)
    other = _numbers(size, start.to_move.other)
    for move in moves:
        yield _PACKING.unpack(packed.to_bytes(_PACKING.size, "little"))
        packed ^= own[move] ^ turn
        own, other = other, own
    yield _PACKING.unpack(packed.to_bytes(_PACKING.size, "little"))


def symmetry_between(source: Keys, target: Keys) -> Symmetry:
    """The first that turns one position into the other. The identity, if that does."""
    return SYMMETRIES[source.index(target[0])]


@cache
def _numbers(size: int, colour: Colour) -> dict[Move, int]:
    plain = {point: _random(size, f"{colour} {point}") for point in all_points(size)}
    numbers: dict[Move, int] = {PASS: 0}
    for point in plain:
        numbers[point] = _packed([plain[each.apply(point, size)] for each in SYMMETRIES])
    return numbers


@cache
def _random(size: int, name: str) -> int:
    digest = hashlib.blake2b(f"{size} {name}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little") % (1 << _KEY_BITS)


def _packed(keys: list[int]) -> int:
    return int.from_bytes(_PACKING.pack(*keys), "little")
