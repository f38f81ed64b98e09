"""Puts stones down and takes them up, keeping every cell's shapes and threats current."""

from gomoku_tui.engine import shapes, threats
from gomoku_tui.engine.jit import inner, jit
from gomoku_tui.engine.state import (
    BLACK,
    BOTH,
    CELLS,
    EMPTY,
    NEIGHBOURS,
    NO_CELL,
    REACH,
    ROW,
    WHITE,
    State,
)
from gomoku_tui.engine.vector import row_at_least, trailing_zeros


@inner
def _reshape(s: State, cell: int, direction: int) -> None:
    pair = s.line_shapes[s.lines[cell, direction]] * (s.stones[cell] == EMPTY)
    shift = 4 * direction
    black = s.crosses[BLACK, cell] & ~(15 << shift) | (pair & 15) << shift
    white = s.crosses[WHITE, cell] & ~(15 << shift) | (pair >> 4) << shift
    s.crosses[BLACK, cell], s.threats[BLACK, cell] = black, s.cross_threats[BLACK, black]
    s.crosses[WHITE, cell], s.threats[WHITE, cell] = white, s.cross_threats[WHITE, white]


@jit
def put(s: State, cell: int, stone: int) -> None:
    """Set a cell to a colour, a wall or empty. Only the cells in line with it change."""
    change = stone - s.stones[cell]
    if s.change_count and s.changes[s.change_count - 1] == cell << 2 | stone:
        s.change_count -= 1
    else:
        s.changes[s.change_count] = cell << 2 | s.stones[cell]
        s.change_count += 1
    s.key ^= s.zobrist[cell, s.stones[cell]] ^ s.zobrist[cell, stone]
    s.stones[cell] = stone
    for direction in range(4):
        _reshape(s, cell, direction)
    for slot in range(s.neighbour_count >> 2):
        seen_from_there = change << 2 * (slot ^ 1)
        for direction in range(4):
            neighbour = cell + NEIGHBOURS[4 * slot + direction]
            s.lines[neighbour, direction] += seen_from_there
            _reshape(s, neighbour, direction)


@inner
def make(s: State, cell: int) -> None:
    put(s, cell, s.to_move)
    s.to_move = BOTH - s.to_move
    s.nodes += 1


@inner
def unmake(s: State, cell: int) -> None:
    put(s, cell, EMPTY)
    s.to_move = BOTH - s.to_move


@inner
def shape_with(s: State, cell: int, colour: int, neighbour: int, stone: int) -> int:
    """A colour's shape at a cell, toward one of its empty neighbours, if a stone were there."""
    line = s.lines[cell, neighbour & 3] + (stone << 2 * (neighbour >> 2))
    return s.line_shapes[line] >> 4 * (colour - BLACK) & 15


@inner
def next_threat(s: State, colour: int, least: int, after: int) -> int:
    """The next cell where the colour would make at least that threat, or NO_CELL."""
    for start in range(max(after + 1, REACH * ROW), s.end, ROW):
        found = row_at_least(s.threats, colour * CELLS + start, least)
        if found:
            return start + trailing_zeros(found)
    return NO_CELL


@inner
def strongest_threat(s: State, colour: int) -> int:
    strongest = threats.QUIET
    for start in range(REACH * ROW, s.end, ROW):
        while row_at_least(s.threats, colour * CELLS + start, strongest + 1):
            strongest += 1
    return strongest


@jit
def is_forbidden(s: State, cell: int) -> bool:
    """To Black, under Renju."""
    cross = s.crosses[BLACK, cell]
    if s.cross_fouls[cross] != threats.DOUBTFUL:
        return s.cross_fouls[cross] == threats.FORBIDDEN
    put(s, cell, BLACK)
    true_threes = 0  # A bit for each direction.
    for neighbour in range(s.neighbour_count):
        gap, direction = cell + NEIGHBOURS[neighbour], neighbour & 3
        if (
            shapes.OPEN_THREE <= cross >> 4 * direction & 15 <= shapes.WIDE_THREE
            and s.stones[gap] == EMPTY
            and shape_with(s, cell, BLACK, neighbour, BLACK) == shapes.OPEN_FOUR
            and s.threats[BLACK, gap] != threats.FIVE
            and not is_forbidden(s, gap)
        ):
            true_threes |= 1 << direction
    put(s, cell, EMPTY)
    return true_threes & (true_threes - 1) != 0


@inner
def may_play(s: State, cell: int) -> bool:
    return not (s.renju and s.to_move == BLACK and is_forbidden(s, cell))
