"""RenjuBase's .bdt, a game a line: `year,event=[black,white,result,MOVES,,,]`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final

from gomoku_tui.core.point import Point
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.details import Details, set_details
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.text import numbered_lines
from gomoku_tui.formats.tree import Game, LazyGame, Result, tree_of_moves

_GAME: Final = re.compile(
    r"(?P<year>[^,=\n]{0,20}),(?P<event>[^=\n]{0,200})=\[(?P<black>[^,\n]*),(?P<white>[^,\n]*),"
    r" *(?P<result>[-+=?]?) *, *(?P<moves>(?:[0-9A-Fa-f]{2}){0,225}) *[,\]]"
)
_RESULTS: Final[dict[str, Result]] = {"+": "black", "-": "white", "=": "draw"}


def recognises(head: str) -> bool:
    return bool(_GAME.match(head))


def read(text: str) -> Iterator[LazyGame]:
    for number, line in numbered_lines(text):
        yield partial(_parse_game, line, number)


def _parse_game(line: str, number: int) -> Game:
    fields = _GAME.match(line)
    if not fields:
        raise FormatError(FormatErrorKind.UNEXPECTED, line, line=number)
    places = (divmod(code, 16) for code in bytes.fromhex(fields["moves"]))
    game = Game(
        rule=Rule.RENJU,
        black=fields["black"].strip() or None,
        white=fields["white"].strip() or None,
        result=_RESULTS.get(fields["result"]),
        root=tree_of_moves((Point(column - 1, row - 1), number) for column, row in places),
    )
    set_details(game, Details(event=fields["event"], date=fields["year"]))
    game.check()
    return game
