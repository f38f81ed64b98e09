"""C5, of China's computer games: `{[C5][black][white][result][date][event];B(H,8)}`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Point
from gomoku_tui.core.text import plain_characters
from gomoku_tui.formats.details import Details, set_details
from gomoku_tui.formats.errors import MAX_MAIN_LINE, FormatError, FormatErrorKind
from gomoku_tui.formats.tree import Game, LazyGame, Node, Result

_START: Final = r"\{\s*\[\s*C5\s*\]"
_GAME: Final = re.compile(
    _START + r"(?P<fields>(?:\s*\[[^\]]{0,200}\]){0,9})(?P<moves>[^{}]*)(?P<end>\}?)", re.IGNORECASE
)
_FIELD: Final = re.compile(r"\[([^\]]*)\]")
_MOVE: Final = re.compile(r"([BW])\(([A-Z]),([0-9]{1,2})\)(?:MARK\[-?[0-9]\])?")
_RESULTS: Final[dict[str, Result]] = {
    "先手胜": "black",
    "后手胜": "white",
    "黑胜": "black",
    "白胜": "white",
    "平局": "draw",
    "和棋": "draw",
}


def recognises(head: str) -> bool:
    return bool(re.match(_START, head, re.IGNORECASE))


def read(text: str) -> Iterator[LazyGame]:
    line = 1
    offset = 0
    for record in _GAME.finditer(text):
        line += text.count("\n", offset, record.start())
        offset = record.start()
        yield partial(_parse_game, record, line)


def _parse_game(record: re.Match[str], line: int) -> Game:
    if not record["end"]:
        raise FormatError(FormatErrorKind.CUT_SHORT, line=line)
    fields = [each.strip() for each in _FIELD.findall(record["fields"])]
    black, white, result, date, event = (*fields, "", "", "", "", "")[:5]
    game = Game(black=black or None, white=white or None, result=_RESULTS.get(result))
    set_details(game, Details(event=event, date=date))
    moves_text = plain_characters(record["moves"]).upper()
    if moves_text.count(";") > MAX_MAIN_LINE:
        raise FormatError(FormatErrorKind.TOO_LARGE, line=line)
    node = game.root
    for text in filter(None, re.sub(r"\s", "", moves_text).split(";")):
        move = _MOVE.fullmatch(text)
        if not move:
            raise FormatError(FormatErrorKind.BAD_MOVE, text, line=line)
        colour = Colour.BLACK if move[1] == "B" else Colour.WHITE
        node = node.add(Node(Point.parse(move[2] + move[3]), colour, file_line=line))
    game.check()
    return game
