"""Plays by the rules alone, while the search is being compiled."""

from collections import Counter
from collections.abc import Container
from typing import Final

from gomoku_tui.core.lines import FIVE, Colour
from gomoku_tui.core.point import Point
from gomoku_tui.core.renju import foul_at
from gomoku_tui.core.rules import LineReader
from gomoku_tui.engine.game import Game, cells_near
from gomoku_tui.engine.rows import rows_in
from gomoku_tui.engine.state import BLACK, NO_CELL, opponent, point_at
from gomoku_tui.engine.variant import Variant

# For a move in a row with so many stones.
_OWN_ROW_VALUES: Final = {1: 2, 2: 12, 3: 150, 4: 0}
_ENEMY_ROW_VALUES: Final = {1: 1, 2: 10, 3: 100, 4: 0}
_OWN_FIVE_VALUE: Final = 1_000_000
_ENEMY_FIVE_VALUE: Final = 10_000


def plain_move(game: Game, variant: Variant, excluded: Container[int]) -> int:
    """A five, or else a block of one, or else the cell in the fullest rows. NO_CELL for none."""
    readers = {
        each: _reader(game, variant, each) for each in (game.to_move, opponent(game.to_move))
    }
    values: Counter[int] = Counter()
    for row in rows_in(game):
        is_own = row.colour == game.to_move
        for cell in row.gaps:
            values[cell] += (_OWN_ROW_VALUES if is_own else _ENEMY_ROW_VALUES)[len(row.stones)]
            if len(row.stones) == FIVE - 1 and readers[row.colour].winning_line(_point(cell)):
                values[cell] += _OWN_FIVE_VALUE if is_own else _ENEMY_FIVE_VALUE
    cells = [cell for cell in game.empty_cells if cell not in excluded]
    if not game.stones:
        cells = cells_near([game.centre], cells, distance=0)
    cells.sort(key=lambda cell: -values[cell])
    black = _reader(game, variant, BLACK)
    has_fouls = variant is Variant.RENJU and game.to_move == BLACK
    return next(
        (cell for cell in cells if not (has_fouls and foul_at(black, _point(cell)))), NO_CELL
    )


def forbidden_cells(game: Game, variant: Variant) -> list[int]:
    """For the side to move."""
    if variant is not Variant.RENJU or game.to_move != BLACK:
        return []
    black = _reader(game, variant, BLACK)
    return [cell for cell in game.empty_cells if foul_at(black, _point(cell))]


def _point(cell: int) -> Point:
    return Point(*point_at(cell))


def _reader(game: Game, variant: Variant, stone: int) -> LineReader:
    """The rules know no walls and only square boards, so the rest counts as the opponent's."""
    colour = Colour.BLACK if stone == BLACK else Colour.WHITE
    size = max(game.width, game.height)
    outside = [
        Point(x, y) for x in range(size) for y in range(size) if x >= game.width or y >= game.height
    ]
    stones = dict.fromkeys(outside, colour.other)
    for cell, other in game.stones.items():
        stones[_point(cell)] = colour if other == stone else colour.other
    return LineReader(stones, size, variant.rule, colour)
