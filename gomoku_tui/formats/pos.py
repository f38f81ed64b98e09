"""Pos notation: `h8i9j10`, with or without spaces, commas or move numbers, in either case."""

import re
from typing import Final

from gomoku_tui.core.point import Move, parse_move, plain_characters

_TOKEN: Final = re.compile(
    r"(?P<move>pass|[a-z][0-9]{1,2}(?![0-9]))|[0-9]+[.):]|[\s,;.、。]|(?P<other>\S{1,20})"
)


def read_moves(text: str) -> list[Move]:
    """Raises `ValueError`, whose argument is the text that is no move."""
    moves = []
    for token in _TOKEN.finditer(plain_characters(text).lower()):
        if token["other"]:
            raise ValueError(token["other"])
        if token["move"]:
            moves.append(parse_move(token["move"]))
    return moves
