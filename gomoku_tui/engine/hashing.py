"""The hash table. An entry is two words: the key, and what is known of the position.

The key is mixed with the other word, so an entry that two threads tore matches no position.
"""

from typing import Final

from gomoku_tui.engine.jit import HashTable, inner
from gomoku_tui.engine.state import PROVEN, State
from gomoku_tui.engine.vector import prefetch

UPPER: Final = 1
LOWER: Final = 2
EXACT: Final = UPPER | LOWER
_HALF: Final = 1 << 15


@inner
def prepare(s: State, table: HashTable, move: int) -> None:
    """Have memory fetch the entry of a move while the move is being made."""
    prefetch(table, (s.key ^ s.zobrist[move, s.to_move]) & len(table) - 2)


@inner
def probe(s: State, table: HashTable) -> int:
    index = s.key & len(table) - 2
    entry = table[index + 1]
    return entry if table[index] ^ entry == s.key + s.to_move else 0


@inner
def store(
    s: State, table: HashTable, ply: int, score: int, judged: int, depth: int, bound: int, move: int
) -> None:
    """`judged` is the network's own estimate, which then need not be made again."""
    # A forced result is stored by its distance from this position, not from the root.
    score += ply if score > PROVEN else -ply if score < -PROVEN else 0
    index = s.key & len(table) - 2
    entry = score << 48 | judged + _HALF << 32 | max(0, depth) << 16 | bound << 12 | move
    table[index], table[index + 1] = s.key + s.to_move ^ entry, entry


@inner
def score_in(entry: int, ply: int) -> int:
    score = entry >> 48
    return score - (ply if score > PROVEN else -ply if score < -PROVEN else 0)


@inner
def judged_in(entry: int) -> int:
    return (entry >> 32 & 0xFFFF) - _HALF


@inner
def depth_in(entry: int) -> int:
    return entry >> 16 & 0xFFFF


@inner
def bound_in(entry: int) -> int:
    return entry >> 12 & EXACT


@inner
def tells(bound: int, score: int, mark: int) -> bool:
    """Whether a score with such a bound shows on which side of the mark the truth lies."""
    return bound & (LOWER if score >= mark else UPPER) != 0


@inner
def move_in(entry: int) -> int:
    return entry & 0xFFF
