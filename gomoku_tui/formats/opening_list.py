"""A list of openings for engines to play from, one on each line."""

import re
from typing import Final

from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.text import plain_characters
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.formats.text import numbered_lines

_SEPARATORS: Final = re.compile(r"[\s,;\"]+")
_OFFSET: Final = re.compile(r"-?[0-9]{1,2}")


def read_openings(text: str, empty: Position) -> list[Position]:
    """Raises `FormatError`, with the line and the move that cannot be read or played."""
    openings = []
    for number, line in numbered_lines(text):
        position = empty
        for move in _parse_line(line.partition("#")[0], number, empty.size):
            try:
                position = position.play(move)
            except Refusal:
                raise FormatError(FormatErrorKind.BAD_MOVE, str(move), line=number) from None
        if position.moves:
            openings.append(position)
    return openings


def _parse_line(line: str, number: int, size: int) -> list[Move]:
    """Pos notation, or Piskvork's offsets from the centre, to the right and down: `0,0, 1,-1`."""
    text = plain_characters(line)
    if re.search(r"[A-Za-z][0-9]", text):
        return read_moves(text, number)
    words = list(filter(None, _SEPARATORS.split(text)))
    for word in words:
        if not _OFFSET.fullmatch(word):
            raise FormatError(FormatErrorKind.BAD_MOVE, word, line=number)
    if len(words) % 2:
        raise FormatError(FormatErrorKind.BAD_MOVE, words[-1], line=number)
    centre = size // 2
    offsets = zip(map(int, words[::2]), map(int, words[1::2]), strict=True)
    return [Point(centre + right, size - 1 - centre - down) for right, down in offsets]
