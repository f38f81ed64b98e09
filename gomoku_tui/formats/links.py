"""Links to a position at gomocalc, PlayOK or renjuportal. The moves are in the link itself."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final
from urllib.parse import unquote

from gomoku_tui.core.point import DEFAULT_SIZE, Point
from gomoku_tui.formats import pos
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.text import numbered_lines
from gomoku_tui.formats.tree import Game, LazyGame, tree_of_moves

_SITE: Final = r"""(?i)["'<]?(?:https?://)?(?:[\w-]+\.)*"""
_GOMOCALC: Final = re.compile(_SITE + r"gomocalc\.com/[^#\s]*#/?(?P<moves>\w*)\S*")
_PLAYOK: Final = re.compile(
    _SITE + r"(?:playok\.com|kurnik\.\w+)/\S*[?&]g=gm[+ .](?P<moves>[\w+-]*)\S*"
)
_RENJUPORTAL: Final = re.compile(_SITE + r"renjuportal\.com/\S*[?&]mvs=(?P<moves>\w*)\S*")
_HEX_MOVES: Final = re.compile(r"(?:[0-9a-fA-F]{2}){0,225}")
_LONGEST_LINK: Final = 10_000


def recognises(head: str) -> bool:
    link = unquote(head.partition("\n")[0].strip()[:_LONGEST_LINK])
    return any(pattern.fullmatch(link) for pattern in (_GOMOCALC, _PLAYOK, _RENJUPORTAL))


def read(text: str, size: int | None) -> Iterator[LazyGame]:
    """A link on each line."""
    for number, line in numbered_lines(text):
        yield partial(_parse_link, line, number, size)


def _parse_link(line: str, number: int, size: int | None) -> Game:
    if len(line) > _LONGEST_LINK:
        raise FormatError(FormatErrorKind.TOO_LARGE, line=number)
    link = unquote(line)
    in_pos_notation = _GOMOCALC.fullmatch(link) or _PLAYOK.fullmatch(link)
    if in_pos_notation:
        moves_text = in_pos_notation["moves"].replace("+", " ").replace("--", " pass ")
        return pos.parse_game([(number, moves_text)], size)
    in_hex = _RENJUPORTAL.fullmatch(link)
    if not in_hex or not _HEX_MOVES.fullmatch(in_hex["moves"]):
        raise FormatError(FormatErrorKind.UNEXPECTED, line, line=number)
    places = (divmod(code, 16) for code in bytes.fromhex(in_hex["moves"]))
    moves = (Point(column, DEFAULT_SIZE - 1 - row_from_top) for column, row_from_top in places)
    game = Game(root=tree_of_moves((move, number) for move in moves))
    game.check()
    return game
