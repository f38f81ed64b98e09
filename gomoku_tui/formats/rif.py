"""A game of RenjuNet's database. It refers to the tables of players, rules and tournaments."""

import re
from typing import Final, NamedTuple

from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.details import Details, set_details
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.formats.rif_opening import opening_named, read_choices
from gomoku_tui.formats.sgf_writer import CHOICES_PROPERTY, OPENING_PROPERTY, escape
from gomoku_tui.formats.tree import Game, Result, rule_named, tree_of_moves

TABLES: Final = ("player", "rule", "tournament")
Tables = dict[tuple[str, str], dict[str, str]]  # Each row's attributes, by its table and id.

_RESULTS_BY_BLACK_SCORE: Final[dict[str, Result]] = {"1": "black", "0": "white", "0.5": "draw"}
_POINT: Final = re.compile(r"[a-o](?:1[0-5]|[1-9])")


class Record(NamedTuple):
    """The attributes and children of a `<game>`."""

    black: str
    white: str
    rule: str
    tournament: str
    round: str
    bresult: str
    swap: str
    alt: str
    move: str
    info: str


def parse_game(record: Record, tables: Tables, line: int) -> Game:
    def name_in(table: str, row_id: str) -> str:
        row = tables.get((table, row_id.strip()), {})
        return f"{row.get('name', '')} {row.get('surname', '')}".strip()

    tournament = tables.get(("tournament", record.tournament.strip()), {})
    rule_name = name_in("rule", record.rule or tournament.get("rule", ""))
    moves = read_moves(record.move, line)
    game = Game(
        rule=_parse_rule(rule_name),
        black=name_in("player", record.black) or None,
        white=name_in("player", record.white) or None,
        result=_RESULTS_BY_BLACK_SCORE.get(record.bresult.strip().removesuffix(".0")),
        root=tree_of_moves((move, line) for move in moves),
    )
    game.root.comment = record.info.strip()
    date = tournament.get("start") or tournament.get("year", "")
    set_details(game, Details(tournament.get("name", ""), record.round, date))
    _set_opening(game, rule_name, moves, record)
    game.check()
    return game


def _set_opening(game: Game, rule_name: str, moves: list[Move], record: Record) -> None:
    """The steps of an opening rule that we do not play are kept as the file has them."""
    opening = opening_named(rule_name)
    if opening.is_championship:
        unpicked = list(map(Point.parse, _POINT.findall(record.alt.lower())))
        game.opening = opening
        game.choices = tuple(read_choices(opening, moves, record.swap, unpicked))
        return
    steps = {"swap": record.swap.strip(), "alt": record.alt.strip()}
    choices = " ".join(f"{name}:{value}" for name, value in steps.items() if value)
    if not choices and opening is not Opening.FREE:
        game.opening = opening
    elif rule_name:
        game.root.add_property(OPENING_PROPERTY, escape(rule_name))
    if choices:
        game.root.add_property(CHOICES_PROPERTY, escape(choices))


def _parse_rule(name: str) -> Rule | None:
    if not name:
        return None
    name = name.lower()
    # Renju is listed under the names of its opening rules, and new ones keep being added.
    default = Rule.STANDARD if "gomoku" in name else Rule.RENJU
    return rule_named(name) or default
