"""Yixin-Board's .sav: height, width, the number of moves, then each move's row and column."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Final

from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE, PASS, Move, Point
from gomoku_tui.formats.errors import MAX_MAIN_LINE, FormatError, FormatErrorKind
from gomoku_tui.formats.text import numbered_lines
from gomoku_tui.formats.tree import Game, LazyGame, tree_of_moves

_HEADER: Final = re.compile(
    r"\s*([0-9]{1,2})\s+([0-9]{1,2})\s*\n\s*([0-9]{1,9})[ \t]*$", re.MULTILINE
)
_MOVE: Final = re.compile(r"(-?[0-9]{1,2})\s+(-?[0-9]{1,2})")


def recognises(head: str) -> bool:
    header = _HEADER.match(head)
    if not header:
        return False
    first_line = head[header.end() :].strip().partition("\n")[0].strip()
    return bool(_MOVE.fullmatch(first_line)) if int(header[3]) else not first_line


def read(text: str) -> Iterator[LazyGame]:
    yield partial(_parse_game, text)


def _parse_game(text: str) -> Game:
    header = _HEADER.match(text)
    assert header
    size, width, count = map(int, header.groups())
    if size != width or not MIN_SIZE <= size <= MAX_SIZE:
        raise FormatError(FormatErrorKind.BAD_SIZE, f"{width}x{size}", line=1)
    if count > MAX_MAIN_LINE:
        raise FormatError(FormatErrorKind.TOO_LARGE)
    header_lines = len(list(numbered_lines(header[0])))
    lines = list(islice(numbered_lines(text), header_lines, header_lines + count + 1))
    if len(lines) < count:
        raise FormatError(FormatErrorKind.CUT_SHORT)
    for number, line in lines[count:]:  # Some versions end with the file's name.
        if _MOVE.fullmatch(line):
            raise FormatError(FormatErrorKind.UNEXPECTED, line, line=number)
    moves = [(_parse_move(line, number, size), number) for number, line in lines[:count]]
    game = Game(size, root=tree_of_moves(moves))
    game.check()
    return game


def _parse_move(line: str, number: int, size: int) -> Move:
    found = _MOVE.fullmatch(line)
    if not found:
        raise FormatError(FormatErrorKind.BAD_MOVE, line, line=number)
    row_from_top, column = map(int, found.groups())
    return PASS if row_from_top == column == -1 else Point(column, size - 1 - row_from_top)
