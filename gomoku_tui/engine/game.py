"""The position that the engine has been told of, and points as the protocol writes them."""

import re
from dataclasses import dataclass, field
from typing import Final

from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE
from gomoku_tui.engine.state import BLACK, BOTH, NO_CELL, WALL, cell_at, point_at

PASS: Final = "-1,-1"


class ProtocolError(ValueError):
    pass


@dataclass(slots=True)
class Game:
    width: int
    height: int
    stones: dict[int, int] = field(default_factory=dict)
    to_move: int = BLACK
    avoided: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        if not (MIN_SIZE <= self.width <= MAX_SIZE and MIN_SIZE <= self.height <= MAX_SIZE):
            raise ProtocolError(f"unsupported size: use {MIN_SIZE} to {MAX_SIZE}")

    def emptied(self) -> "Game":
        return Game(self.width, self.height)

    def cell(self, text: str) -> int:
        x, y = numbers(text, 2)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise ProtocolError(f"{x},{y} is off the board")
        return cell_at(x, y)

    def add(self, cell: int, stone: int) -> None:
        if cell in self.stones:
            raise ProtocolError(f"{written(cell)} is occupied")
        self.stones[cell] = stone

    def play(self, cell: int) -> None:
        """NO_CELL passes."""
        if cell != NO_CELL:
            self.add(cell, self.to_move)
        self.to_move, self.avoided = BOTH - self.to_move, frozenset()

    def take_back(self, cell: int) -> None:
        if cell not in self.stones:
            raise ProtocolError(f"{written(cell)} is empty")
        if (stone := self.stones.pop(cell)) != WALL:
            self.to_move = stone


def numbers(text: str, count: int) -> list[int]:
    fields = [field.strip() for field in text.split(",")]
    if len(fields) != count or not all(re.fullmatch(r"-?[0-9]{1,19}", each) for each in fields):
        wanted = "a number" if count == 1 else f"{count} numbers with commas between"
        raise ProtocolError(f"expected {wanted}, not {text[:40]!a}")
    return list(map(int, fields))


def written(cell: int) -> str:
    return PASS if cell == NO_CELL else "{},{}".format(*point_at(cell))
