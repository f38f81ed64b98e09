"""The board's layout, and one record with all that a search reads and writes.

It is one NumPy record because Numba reaches a record's fields as fast as C does a struct's.
"""

from typing import Annotated, Any, Final, Protocol, cast, get_type_hints

import numpy as np

EMPTY: Final = 0
BLACK: Final = 1
WHITE: Final = 2
WALL: Final = 3
STONE_KINDS: Final = 4
STONE_BITS: Final = 2
STONE_MASK: Final = 0b11

# A cell is an index into rows of 32, with enough wall around the board that no line leaves them.
ROW_LENGTH: Final = 32
LINE_REACH: Final = 5  # No rule looks further from a cell along a line.
CELLS: Final = ROW_LENGTH * 37
FIRST_ROW_START: Final = LINE_REACH * ROW_LENGTH
NO_CELL: Final = 0

# The cells in line with a cell are its neighbours. Each has a direction and a slot on that line.
# The slots go outward: one step back, one ahead, two back, and so on.
DIRECTIONS: Final = 4
NEIGHBOUR_OFFSETS: Final = np.array(
    [
        step * distance * side
        for distance in range(1, LINE_REACH + 1)
        for side in (-1, 1)
        for step in (1, ROW_LENGTH, ROW_LENGTH + 1, ROW_LENGTH - 1)
    ]
)
# A line code has STONE_BITS for each slot, with the nearest slot lowest.
LINE_CODES: Final = STONE_KINDS ** (2 * LINE_REACH)

# A cross is a cell's shapes (see shapes.py) in the four directions, packed into one number.
SHAPE_BITS: Final = 4
SHAPE_MASK: Final = 0b1111
CROSS_BITS: Final = SHAPE_BITS * DIRECTIONS
CROSSES: Final = 1 << CROSS_BITS

# The network's dimensions (see evaluation.py).
PATTERN_REACH: Final = 4  # How far it sees from a cell along a line.
PATTERN_NEIGHBOURS: Final = 2 * PATTERN_REACH * DIRECTIONS
PATTERN_CODES: Final = STONE_KINDS ** (2 * PATTERN_REACH)
PATTERNS: Final = 7381
FEATURES_PER_COLOUR: Final = 32
FEATURES: Final = 2 * FEATURES_PER_COLOUR  # Black's, then White's.
FEATURE_LIMIT: Final = 96
HIDDEN_UNITS: Final = 32
CONTEXT_UNITS: Final = 32
RECENT_MOVES: Final = 2  # The policy favours the cells near so many.

ONE_PLY: Final = 8  # Depths count in eighths of a ply.
MAX_PLY: Final = 120
WIN: Final = 30_000  # See `win_in`.
PROVEN: Final = WIN - 1000  # Any score beyond this is a forced result.

_COLOURS: Final = WHITE + 1  # The length of an axis that is indexed by BLACK or WHITE.
_PLIES: Final = MAX_PLY + 2
_CACHE_LINE_BYTES: Final = 64
_SPLITMIX64_MULTIPLIERS: Final = (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)


class Array(Protocol):
    def __getitem__(self, index: int | tuple[int, ...]) -> int: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...


class State(Protocol):
    """Each array is annotated with its NumPy type and shape. An `int` has 64 bits."""

    # The network. Its vectors come first, so that each begins a cache line.
    pattern_rows: Annotated[Array, np.int8, (PATTERNS, FEATURES)]
    features: Annotated[Array, np.int8, (CELLS, FEATURES)]
    feature_sums: Annotated[Array, np.int16, FEATURES]
    saved_features: Annotated[Array, np.int8, (_PLIES, 1 + PATTERN_NEIGHBOURS, FEATURES)]
    saved_sums: Annotated[Array, np.int16, (_PLIES, FEATURES)]
    # A layer has its numbers for each side to move. See `weights._set_layer` for their order.
    hidden_weights: Annotated[Array, np.int16, (_COLOURS, FEATURES // 2, 2 * HIDDEN_UNITS)]
    hidden_biases: Annotated[Array, np.int32, (_COLOURS, HIDDEN_UNITS)]
    context_weights: Annotated[Array, np.int16, (_COLOURS, FEATURES // 2, 2 * CONTEXT_UNITS)]
    context_biases: Annotated[Array, np.int32, (_COLOURS, CONTEXT_UNITS)]
    policy_weights: Annotated[Array, np.int16, (_COLOURS, CONTEXT_UNITS // 2, 2 * FEATURES)]
    policy_biases: Annotated[Array, np.int32, (_COLOURS, FEATURES)]
    context: Annotated[Array, np.int16, CONTEXT_UNITS]
    move_weights: Annotated[Array, np.int16, FEATURES]  # For the current position.
    output_weights: Annotated[Array, np.int16, HIDDEN_UNITS]
    output_bias: int
    nearby_scores: Annotated[Array, np.int16, (RECENT_MOVES, 2 * CELLS)]  # By CELLS + offset.
    pattern_of_code: Annotated[Array, np.uint16, PATTERN_CODES]
    applied_count: int  # How many of `made_moves` the features include.
    update_starts: Annotated[Array, np.uint16, _PLIES]  # The first move applied along with each.
    noise: int  # The largest error that is added to an evaluation.
    noise_seed: int

    # The rule.
    line_shapes: Annotated[Array, np.uint8, LINE_CODES]  # Black's shape, and White's above it.
    cross_threats: Annotated[Array, np.uint8, (_COLOURS, CROSSES)]
    cross_fouls: Annotated[Array, np.uint8, CROSSES]
    neighbour_count: int  # How many of NEIGHBOUR_OFFSETS matter under this rule.
    is_renju: int
    is_caro: int

    # The position. An occupied cell has no shapes and no threats.
    stones: Annotated[Array, np.uint8, CELLS]
    line_codes: Annotated[Array, np.uint32, (CELLS, DIRECTIONS)]
    crosses: Annotated[Array, np.uint32, CELLS]  # Black's cross, and White's above it.
    threats: Annotated[Array, np.uint8, (_COLOURS, CELLS)]
    board_cells: Annotated[Array, np.uint16, CELLS]
    board_cell_count: int
    board_end: int  # The first cell after the board's last row.
    zobrist: Annotated[Array, np.int64, (CELLS, STONE_KINDS)]
    key: int  # The Zobrist key of the stones.
    to_move: int
    made_moves: Annotated[Array, np.uint16, _PLIES]  # Those of `make_move`, in order.
    made_count: int

    # The search.
    nodes: int
    node_limit: int
    stop: int  # Another thread may set it.
    excluded_at_root: Annotated[Array, np.uint8, CELLS]
    moves: Annotated[Array, np.int32, (_PLIES, CELLS)]
    previous_move: Annotated[Array, np.uint16, _PLIES]  # The move that led to each ply.
    correction_history: Annotated[Array, np.int16, (_COLOURS, CELLS)]
    killers: Annotated[Array, np.uint16, _PLIES]
    history: Annotated[Array, np.int16, (_COLOURS, CELLS)]
    pv: Annotated[Array, np.uint16, (_PLIES, _PLIES)]  # Each ply's best line, ended by NO_CELL.
    root_score: int


def _record_type() -> np.dtype[np.void]:
    fields: list[Any] = []
    for name, hint in get_type_hints(State, include_extras=True).items():
        if hint is int:
            fields.append((name, np.int64))
        else:
            element_type, shape = hint.__metadata__
            fields.append((name, element_type, shape))
    return np.dtype(fields, align=True)


STATE_RECORD: Final = _record_type()


def new_state() -> State:
    memory = np.zeros(STATE_RECORD.itemsize + _CACHE_LINE_BYTES, np.uint8)
    padding = -memory.ctypes.data % _CACHE_LINE_BYTES
    aligned = memory[padding : padding + STATE_RECORD.itemsize]
    state = cast(State, aligned.view(STATE_RECORD).view(np.recarray)[0])

    keys = np.arange(CELLS * STONE_KINDS, dtype=np.uint64).reshape(CELLS, STONE_KINDS)
    for multiplier in _SPLITMIX64_MULTIPLIERS:
        keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(multiplier)
    keys[:, EMPTY] = 0
    state.zobrist[:] = keys >> np.uint64(1)  # So that they fit a signed number.
    return state


def cell_at(x: int, y: int) -> int:
    return (y + LINE_REACH) * ROW_LENGTH + x + LINE_REACH


def point_at(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, ROW_LENGTH)
    return column - LINE_REACH, row - LINE_REACH


# Compiled code calls the functions below too: jit.py registers them.


def opponent(colour: int) -> int:
    return BLACK + WHITE - colour


def direction_of(neighbour: int) -> int:
    return neighbour & 0b11


def slot_of(neighbour: int) -> int:
    return neighbour >> 2


def opposite_slot(slot: int) -> int:
    """If one cell is in this slot of another's line, the other is in the opposite slot of its."""
    return slot ^ 1


def win_in(plies: int) -> int:
    """The score of a forced five that comes so many plies after the root."""
    return WIN - plies
