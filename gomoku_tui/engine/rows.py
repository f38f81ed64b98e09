"""Finds the stones that could become a five, in plain Python."""

from collections.abc import Iterator
from typing import NamedTuple

from gomoku_tui.core.lines import FIVE
from gomoku_tui.engine.game import Game
from gomoku_tui.engine.state import ROW_LENGTH, WALL

_STRAIGHT_STEPS = (1, ROW_LENGTH)
_DIAGONAL_STEPS = (ROW_LENGTH - 1, ROW_LENGTH + 1)


class Row(NamedTuple):
    """Five cells in a line, with stones of only one colour."""

    colour: int
    step: int
    stones: tuple[int, ...]
    gaps: tuple[int, ...]

    @property
    def is_diagonal(self) -> bool:
        return self.step in _DIAGONAL_STEPS

    @property
    def is_broken(self) -> bool:
        return self.stones[-1] - self.stones[0] > self.step * (len(self.stones) - 1)


def rows_in(game: Game) -> Iterator[Row]:
    stones = game.stones
    for step in (*_STRAIGHT_STEPS, *_DIAGONAL_STEPS):
        for start in sorted({cell - back * step for cell in stones for back in range(FIVE)}):
            cells = range(start, start + FIVE * step, step)
            colour, *others = {stones[cell] for cell in cells if cell in stones}
            fits = game.is_on_board(cells[0]) and game.is_on_board(cells[-1])
            if fits and not others and colour != WALL:
                taken = tuple(cell for cell in cells if cell in stones)
                yield Row(colour, step, taken, tuple(cell for cell in cells if cell not in stones))
