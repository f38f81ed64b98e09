"""A game of renjuoffline's XML, from the texts of its child elements."""

from collections.abc import Mapping
from typing import Final

from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.details import Details, set_details
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.formats.tree import Game, Result, tree_of_moves

_RESULTS: Final[dict[str, Result]] = {"black": "black", "white": "white", "draw": "draw"}


def parse_game(fields: Mapping[str, str], line: int) -> Game:
    game = Game(
        rule=Rule.RENJU,
        black=fields.get("black", "").strip() or None,
        white=fields.get("white", "").strip() or None,
        result=_RESULTS.get(fields.get("winner", "").strip().lower()),
        root=tree_of_moves((move, line) for move in read_moves(fields["moves"], line)),
    )
    set_details(game, Details(date=fields.get("creation_time", "")))
    game.check()
    return game
