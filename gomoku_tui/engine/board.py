"""Places and removes stones, and keeps every cell's shapes and threats up to date."""

from typing import Final

from gomoku_tui.engine import shapes, threats, vector
from gomoku_tui.engine.features import undo_last_update
from gomoku_tui.engine.jit import jit, jit_internal
from gomoku_tui.engine.state import (
    BLACK,
    CROSS_BITS,
    CROSSES,
    DIRECTIONS,
    EMPTY,
    FIRST_ROW_START,
    NEIGHBOUR_OFFSETS,
    NO_CELL,
    ROW_LENGTH,
    SHAPE_BITS,
    SHAPE_MASK,
    STONE_BITS,
    WHITE,
    State,
    direction_of,
    opponent,
    opposite_slot,
    slot_of,
)

_SHAPE_MASKS: Final = SHAPE_MASK | SHAPE_MASK << CROSS_BITS


@jit_internal
def with_shape(cross: int, direction: int, shape: int) -> int:
    """The cross with its shape in one direction replaced."""
    shift = SHAPE_BITS * direction
    other_directions = cross & ~(SHAPE_MASK << shift)
    return other_directions | (shape << shift)


@jit_internal
def cross_at(state: State, cell: int, colour: int) -> int:
    return (state.crosses[cell] >> (CROSS_BITS * (colour - BLACK))) & (CROSSES - 1)


@jit_internal
def _update_threats(state: State, cell: int, direction: int) -> None:
    both_shapes = state.line_shapes[state.line_codes[cell, direction]]
    if state.stones[cell] != EMPTY:
        both_shapes = 0
    # Each shape goes to its colour's half, so that both crosses change at once.
    shift = SHAPE_BITS * direction
    shapes_apart = (both_shapes | both_shapes << (CROSS_BITS - SHAPE_BITS)) << shift
    mask = _SHAPE_MASKS << shift
    crosses = (state.crosses[cell] & ~mask) | (shapes_apart & mask)
    state.crosses[cell] = crosses
    state.threats[BLACK, cell] = state.cross_threats[BLACK, crosses & (CROSSES - 1)]
    state.threats[WHITE, cell] = state.cross_threats[WHITE, crosses >> CROSS_BITS]


@jit
def set_cell(state: State, cell: int, stone: int) -> None:
    """Set a cell to a colour, a wall or empty. Only the cells in line with it are updated."""
    old_stone = state.stones[cell]
    state.key ^= state.zobrist[cell, old_stone] ^ state.zobrist[cell, stone]
    state.stones[cell] = stone
    for direction in range(DIRECTIONS):
        _update_threats(state, cell, direction)
    for slot in range(state.neighbour_count // DIRECTIONS):
        code_change = (stone - old_stone) << (STONE_BITS * opposite_slot(slot))
        for direction in range(DIRECTIONS):
            neighbour_cell = cell + NEIGHBOUR_OFFSETS[DIRECTIONS * slot + direction]
            state.line_codes[neighbour_cell, direction] += code_change
            _update_threats(state, neighbour_cell, direction)


@jit_internal
def make_move(state: State, cell: int) -> None:
    set_cell(state, cell, state.to_move)
    state.to_move = opponent(state.to_move)
    state.made_moves[state.made_count] = cell
    state.made_count += 1
    state.nodes += 1


@jit_internal
def unmake_move(state: State, cell: int) -> None:
    set_cell(state, cell, EMPTY)
    state.to_move = opponent(state.to_move)
    state.made_count -= 1
    if state.applied_count > state.made_count:
        undo_last_update(state)


@jit_internal
def shape_after(state: State, cell: int, colour: int, neighbour: int, stone: int) -> int:
    """A colour's shape at a cell, toward one of its empty neighbours, if a stone were there."""
    code = state.line_codes[cell, direction_of(neighbour)]
    code_with_stone = code + (stone << (STONE_BITS * slot_of(neighbour)))
    shift = SHAPE_BITS * (colour - BLACK)
    return (state.line_shapes[code_with_stone] >> shift) & SHAPE_MASK


@jit_internal
def next_threat_cell(state: State, colour: int, threat: int, after: int) -> int:
    """The next cell where the colour would make at least that threat, or NO_CELL."""
    first = max(after + 1, FIRST_ROW_START)
    for start in range(first, state.board_end, ROW_LENGTH):
        mask = vector.mask_at_least(vector.load_board_row(state.threats, colour, start), threat)
        if mask:
            return start + vector.trailing_zeros(mask)
    return NO_CELL


@jit_internal
def strongest_threat(state: State, colour: int) -> int:
    """The strongest threat that the colour could make with one stone."""
    by_column = vector.load_board_row(state.threats, colour, FIRST_ROW_START)
    for start in range(FIRST_ROW_START + ROW_LENGTH, state.board_end, ROW_LENGTH):
        by_column = vector.maximum(by_column, vector.load_board_row(state.threats, colour, start))
    strongest: int = vector.largest(by_column)
    return strongest


@jit
def is_forbidden(state: State, cell: int) -> bool:
    """Whether Renju forbids Black to play here."""
    cross = cross_at(state, cell, BLACK)
    foul = state.cross_fouls[cross]
    if foul != threats.MAYBE_FORBIDDEN:
        return foul == threats.FORBIDDEN

    # A three counts only if an allowed move turns it into an open four.
    set_cell(state, cell, BLACK)
    three_directions = 0  # A bit for each direction.
    for neighbour in range(state.neighbour_count):
        direction = direction_of(neighbour)
        shape = (cross >> (SHAPE_BITS * direction)) & SHAPE_MASK
        four_cell = cell + NEIGHBOUR_OFFSETS[neighbour]
        if (
            shapes.OPEN_THREE <= shape <= shapes.WIDE_THREE
            and state.stones[four_cell] == EMPTY
            and shape_after(state, cell, BLACK, neighbour, BLACK) == shapes.OPEN_FOUR
            and state.threats[BLACK, four_cell] != threats.FIVE
            and not is_forbidden(state, four_cell)
        ):
            three_directions |= 1 << direction
    set_cell(state, cell, EMPTY)
    without_lowest_bit = three_directions & (three_directions - 1)
    return without_lowest_bit != 0


@jit_internal
def is_allowed(state: State, cell: int) -> bool:
    """Whether the side to move may play on this empty cell."""
    if state.is_renju and state.to_move == BLACK:
        return not is_forbidden(state, cell)
    return True
