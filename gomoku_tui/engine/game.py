"""The position that the manager has set up, and points as the protocol writes them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final

from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE
from gomoku_tui.engine.state import (
    BLACK,
    NO_CELL,
    WALL,
    cell_at,
    opponent,
    point_at,
)

PASS: Final = "-1,-1"
_NUMBER: Final = re.compile(r"-?[0-9]{1,19}")
_MAX_QUOTED_LENGTH: Final = 40


class ProtocolError(ValueError):
    pass


@dataclass(slots=True)
class Game:
    width: int
    height: int
    stones: dict[int, int] = field(default_factory=dict)  # By cell: BLACK, WHITE or WALL.
    to_move: int = BLACK

    def __post_init__(self) -> None:
        if not (MIN_SIZE <= self.width <= MAX_SIZE and MIN_SIZE <= self.height <= MAX_SIZE):
            raise ProtocolError(f"unsupported size: use {MIN_SIZE} to {MAX_SIZE}")

    @property
    def centre(self) -> int:
        return cell_at(self.width // 2, self.height // 2)

    @property
    def is_full(self) -> bool:
        return len(self.stones) == self.width * self.height

    @property
    def empty_cells(self) -> list[int]:
        cells = (cell_at(x, y) for y in range(self.height) for x in range(self.width))
        return [cell for cell in cells if cell not in self.stones]

    def is_on_board(self, cell: int) -> bool:
        x, y = point_at(cell)
        return 0 <= x < self.width and 0 <= y < self.height

    def emptied(self) -> "Game":
        return Game(self.width, self.height)

    def parse_cell(self, text: str) -> int:
        x, y = parse_numbers(text, 2)
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise ProtocolError(f"{x},{y} is off the board")
        return cell_at(x, y)

    def add_stone(self, cell: int, stone: int) -> None:
        if cell in self.stones:
            raise ProtocolError(f"{format_cell(cell)} is occupied")
        self.stones[cell] = stone

    def play(self, cell: int) -> None:
        """NO_CELL is a pass."""
        if cell != NO_CELL:
            self.add_stone(cell, self.to_move)
        self.to_move = opponent(self.to_move)

    def take_back(self, cell: int) -> None:
        if cell not in self.stones:
            raise ProtocolError(f"{format_cell(cell)} is empty")
        stone = self.stones.pop(cell)
        if stone != WALL:
            self.to_move = stone


def parse_numbers(text: str, count: int) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if len(parts) != count or not all(_NUMBER.fullmatch(part) for part in parts):
        expected = "a number" if count == 1 else f"{count} numbers with commas between"
        raise ProtocolError(f"expected {expected}, not {quote(text)}")
    return [int(part) for part in parts]


def parse_number(text: str) -> int:
    return parse_numbers(text, 1)[0]


def format_cell(cell: int) -> str:
    if cell == NO_CELL:
        return PASS
    x, y = point_at(cell)
    return f"{x},{y}"


def cells_near(cells: Iterable[int], among: list[int], distance: int) -> list[int]:
    """Those within that distance of the cells, or all of them if none is."""
    offsets = range(-distance, distance + 1)
    near_cells: set[int] = set()
    for cell in cells:
        x, y = point_at(cell)
        near_cells.update(cell_at(x + dx, y + dy) for dx in offsets for dy in offsets)
    return [cell for cell in among if cell in near_cells] or among


def quote(text: str) -> str:
    """The manager's text for an error message: short, and with control characters escaped."""
    return ascii(text[:_MAX_QUOTED_LENGTH])
