"""Places and removes stones, and keeps every cell's shapes and threats up to date."""

from gomoku_tui.engine import shapes, threats
from gomoku_tui.engine.jit import jit, jit_internal
from gomoku_tui.engine.state import (
    BLACK,
    CELLS,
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
from gomoku_tui.engine.vector import mask_at_least, trailing_zeros


@jit_internal
def with_shape(cross: int, direction: int, shape: int) -> int:
    """The cross with its shape in one direction replaced."""
    shift = SHAPE_BITS * direction
    other_directions = cross & ~(SHAPE_MASK << shift)
    return other_directions | (shape << shift)


@jit_internal
def _update_threats(state: State, cell: int, direction: int) -> None:
    both_shapes = state.line_shapes[state.line_codes[cell, direction]]
    if state.stones[cell] != EMPTY:
        both_shapes = 0
    black_cross = with_shape(state.crosses[BLACK, cell], direction, both_shapes & SHAPE_MASK)
    white_cross = with_shape(state.crosses[WHITE, cell], direction, both_shapes >> SHAPE_BITS)
    black_threat = state.cross_threats[BLACK, black_cross]
    state.crosses[BLACK, cell] = black_cross
    state.threats[BLACK, cell] = black_threat
    white_threat = state.cross_threats[WHITE, white_cross]
    state.crosses[WHITE, cell] = white_cross
    state.threats[WHITE, cell] = white_threat


@jit
def set_cell(state: State, cell: int, stone: int) -> None:
    """Set a cell to a colour, a wall or empty. Only the cells in line with it are updated."""
    old_stone = state.stones[cell]

    # Note the change for the network, unless it only undoes the last change that was noted.
    last = state.change_count - 1
    if last >= 0 and state.changed_cells[last] == cell and state.replaced_stones[last] == stone:
        state.change_count -= 1
    else:
        state.changed_cells[state.change_count] = cell
        state.replaced_stones[state.change_count] = old_stone
        state.change_count += 1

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
    state.nodes += 1


@jit_internal
def unmake_move(state: State, cell: int) -> None:
    set_cell(state, cell, EMPTY)
    state.to_move = opponent(state.to_move)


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
        mask = mask_at_least(state.threats, colour * CELLS + start, threat)
        if mask:
            return start + trailing_zeros(mask)
    return NO_CELL


@jit_internal
def strongest_threat(state: State, colour: int) -> int:
    """The strongest threat that the colour could make with one stone."""
    strongest = threats.NONE
    for start in range(FIRST_ROW_START, state.board_end, ROW_LENGTH):
        while mask_at_least(state.threats, colour * CELLS + start, strongest + 1):
            strongest += 1
    return strongest


@jit
def is_forbidden(state: State, cell: int) -> bool:
    """Whether Renju forbids Black to play here."""
    cross = state.crosses[BLACK, cell]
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
