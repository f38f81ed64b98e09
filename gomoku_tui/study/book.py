"""The small opening book from our own engine's analysis. `tools/make_book.py` makes it."""

from functools import cache
from pathlib import Path
from typing import Final

import msgspec

from gomoku_tui.core.point import parse_move
from gomoku_tui.core.position import Position, as_recorded
from gomoku_tui.core.position_keys import Keys, keys_of, symmetry_between
from gomoku_tui.core.rules import Rule
from gomoku_tui.gomocup.request import Line

BOOK_FILE: Final = Path(__file__).with_name("book.jsonl")


class Entry(msgspec.Struct, array_like=True):
    rule: Rule
    moves: str  # That lead to the position, on 15x15.
    best: list[tuple[str, int, int]]  # Each move with its score and plies, as in `Line`.


def book_lines(position: Position) -> list[Line]:
    """Best first, as they lie on this board."""
    keys = keys_of(position)
    found = _entries(position.rule).get(min(keys))
    if not found:
        return []
    entry_keys, entry = found
    symmetry = symmetry_between(entry_keys, keys)
    return [
        Line(rank, 0, 0, score, plies, (symmetry.apply_to_move(parse_move(move), position.size),))
        for rank, (move, score, plies) in enumerate(entry.best, 1)
    ]


@cache
def _entries(rule: Rule) -> dict[int, tuple[Keys, Entry]]:
    entries = {}
    for entry in msgspec.json.Decoder(Entry).decode_lines(BOOK_FILE.read_bytes()):
        if entry.rule is rule:
            keys = keys_of(as_recorded(Position.empty(), map(parse_move, entry.moves.split())))
            entries[min(keys)] = (keys, entry)
    return entries
