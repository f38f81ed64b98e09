"""All that a search reads and writes, as one record. Numba reaches its fields at C's speed."""

from typing import Annotated, Any, Final, Protocol, cast, get_type_hints

import numpy as np

EMPTY: Final = 0
BLACK: Final = 1
WHITE: Final = 2
WALL: Final = 3
BOTH: Final = BLACK + WHITE  # `BOTH - colour` is the other colour.

# A cell is an index into rows of 32, with enough wall around the board that no line leaves them.
ROW: Final = 32
REACH: Final = 5
CELLS: Final = ROW * 37
NO_CELL: Final = 0

# Neighbour n of a cell lies in direction n % 4 and in slot n // 4 of that line. The slots go
# outward: one step back, one ahead, two back, and so on. A line's code has two bits a slot.
SLOTS: Final = 2 * REACH
NEIGHBOURS: Final = np.array(
    [
        step * distance * side
        for distance in range(1, REACH + 1)
        for side in (-1, 1)
        for step in (1, ROW, ROW + 1, ROW - 1)
    ]
)
LINE_CODES: Final = 4**SLOTS
CROSSES: Final = 16**4  # A cross is a cell's shapes in the four directions, four bits each.

# The network sees so far along each line, and gives each cell so many features for each colour.
SIGHT: Final = 4
PATTERN_CODES: Final = 4 ** (2 * SIGHT)
PATTERNS: Final = 7381
WIDTH: Final = 32
FEATURES: Final = 2 * WIDTH  # Black's, then White's.
FEATURE_LIMIT: Final = 96
HIDDEN: Final = 32

PLY: Final = 8  # Depths count in eighths of a move.
MAX_PLY: Final = 120
WIN: Final = 30_000  # Less the number of plies until five.
PROVEN: Final = WIN - 1000  # Any score beyond this is a forced result.

_CACHE_LINE: Final = 64


class Array(Protocol):
    def __getitem__(self, index: int | tuple[int, ...]) -> int: ...
    def __setitem__(self, index: Any, value: Any) -> None: ...


class State(Protocol):
    # The network. Its vectors come first, so that each begins a cache line.
    rows: Annotated[Array, "i1", (PATTERNS, FEATURES)]
    features: Annotated[Array, "i1", (CELLS, FEATURES)]
    sums: Annotated[Array, "i2", FEATURES]
    hidden_weights: Annotated[Array, "i2", (3, HIDDEN, FEATURES)]  # By the side to move.
    move_weights: Annotated[Array, "i1", (3, FEATURES)]
    hidden_biases: Annotated[Array, "i4", HIDDEN]
    output_weights: Annotated[Array, "i4", HIDDEN]
    output_bias: int
    patterns: Annotated[Array, "u2", PATTERN_CODES]
    changes: Annotated[Array, "u2", CELLS]  # What it has yet to see: cell * 4 + the old stone.
    change_count: int
    noise: int
    salt: int

    # The rule.
    line_shapes: Annotated[Array, "u1", LINE_CODES]  # Black's shape, and White's above it.
    cross_threats: Annotated[Array, "u1", (3, CROSSES)]
    cross_fouls: Annotated[Array, "u1", CROSSES]
    neighbour_count: int
    renju: int
    caro: int

    # The position. A taken cell has no shapes and no threats.
    stones: Annotated[Array, "u1", CELLS]
    lines: Annotated[Array, "u4", (CELLS, 4)]
    crosses: Annotated[Array, "u2", (3, CELLS)]
    threats: Annotated[Array, "u1", (3, CELLS)]
    points: Annotated[Array, "u2", CELLS]  # The cells of the board.
    point_count: int
    end: int  # The first cell after the board's last row.
    zobrist: Annotated[Array, "i8", (CELLS, 4)]
    key: int
    to_move: int

    # The search.
    nodes: int
    node_limit: int
    stop: int  # Another thread may set it.
    barred: Annotated[Array, "u1", CELLS]  # Not to be played at the root.
    moves: Annotated[Array, "i4", (MAX_PLY + 2, CELLS)]
    played: Annotated[Array, "u2", MAX_PLY + 2]  # The move that led to each ply.
    corrections: Annotated[Array, "i2", (3, CELLS)]
    killers: Annotated[Array, "u2", MAX_PLY + 2]
    history: Annotated[Array, "i2", (3, CELLS)]
    best_line: Annotated[Array, "u2", (MAX_PLY + 2, MAX_PLY + 2)]  # Each ends at NO_CELL.
    root_score: int


RECORD: Final = np.dtype(
    [
        (name, *getattr(hint, "__metadata__", ["i8"]))
        for name, hint in get_type_hints(State, include_extras=True).items()
    ],
    align=True,
)


def new_state() -> State:
    memory = np.zeros(RECORD.itemsize + _CACHE_LINE, np.uint8)
    aligned = memory[-memory.ctypes.data % _CACHE_LINE :][: RECORD.itemsize]
    state = cast(State, aligned.view(RECORD).view(np.recarray)[0])
    keys = np.arange(CELLS * 4, dtype=np.uint64).reshape(CELLS, 4)
    for odd in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB):  # SplitMix64.
        keys = (keys ^ keys >> np.uint64(30)) * np.uint64(odd)
    keys[:, EMPTY] = 0
    state.zobrist[:] = keys >> np.uint64(1)
    return state


def cell_at(x: int, y: int) -> int:
    return (y + REACH) * ROW + x + REACH


def point_at(cell: int) -> tuple[int, int]:
    return cell % ROW - REACH, cell // ROW - REACH
