"""RenjuNet's database: XML with tables of players, rules and tournaments, and then the games."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final, NamedTuple, NoReturn
from xml.parsers import expat

from gomoku_tui.core.point import Point
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import MAX_NESTING, FormatError, FormatErrorKind
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.formats.rif_opening import opening_named, read_choices
from gomoku_tui.formats.sgf_writer import escape
from gomoku_tui.formats.tree import Game, LazyGame, Result, rule_named, tree_of_moves

_RESULTS_BY_BLACK_SCORE: Final[dict[str, Result]] = {"1": "black", "0": "white", "0.5": "draw"}
_POINT: Final = re.compile(r"[a-o](?:1[0-5]|[1-9])")
_XML_DECLARATION: Final = re.compile(r"\A(\s*)<\?xml[^>]*>")

_Names = dict[tuple[str, str], str]  # By table and id, such as ("player", "7").


class _GameElement(NamedTuple):
    attributes: dict[str, str]
    texts: dict[str, list[str]]  # The pieces of text inside <move> and <info>, by tag.
    line: int


class _DatabaseParser:
    def __init__(self) -> None:
        self.games: list[_GameElement] = []
        self.names: _Names = {}
        self._open_tags: list[str] = []
        self._open_game: _GameElement | None = None
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start_element
        self._expat.EndElementHandler = self._end_element
        self._expat.CharacterDataHandler = self._add_text
        self._expat.EntityDeclHandler = self._refuse_entity

    def parse(self, text: str) -> None:
        """Fills `games` and `names`. If it raises `FormatError`, they hold what came before."""
        # The text is already decoded, so the encoding that it declares must not be applied.
        undeclared = _XML_DECLARATION.sub(r"\1", text)
        try:
            self._expat.Parse(undeclared, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise FormatError(FormatErrorKind.BAD_XML, cause, line=error.lineno) from error

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        line = self._expat.CurrentLineNumber
        self._open_tags.append(tag)
        if len(self._open_tags) > MAX_NESTING:
            raise FormatError(FormatErrorKind.TOO_DEEP, line=line)
        if tag == "game":
            self._open_game = _GameElement(attributes, {"move": [], "info": []}, line)
        elif tag in ("player", "rule", "tournament"):
            row_id = attributes.get("id", "").strip()
            name = attributes.get("name", "")
            surname = attributes.get("surname", "")
            self.names[tag, row_id] = f"{name} {surname}".strip()

    def _end_element(self, tag: str) -> None:
        self._open_tags.pop()
        if tag == "game" and self._open_game:
            self.games.append(self._open_game)
            self._open_game = None

    def _add_text(self, text: str) -> None:
        if self._open_game and self._open_tags[-1] in self._open_game.texts:
            self._open_game.texts[self._open_tags[-1]].append(text)

    def _refuse_entity(self, *_declaration: object) -> None:
        """Entities can expand a small file until it fills the memory."""
        raise FormatError(FormatErrorKind.ENTITIES, line=self._expat.CurrentLineNumber)


def read(text: str) -> Iterator[LazyGame]:
    """The games before an error in the XML are still read. One more game then raises the error."""
    parser = _DatabaseParser()
    failure = None
    try:
        parser.parse(text)
    except FormatError as error:
        failure = error
    for element in parser.games:
        yield partial(_parse_game, element, parser.names)
    if failure:
        yield partial(_raise, failure)


def _raise(error: FormatError) -> NoReturn:
    raise error


def _parse_game(element: _GameElement, names: _Names) -> Game:
    def look_up(table: str, attribute: str) -> str:
        row_id = element.attributes.get(attribute, "?").strip()
        return names.get((table, row_id), "")

    moves = list(read_moves("".join(element.texts["move"]), element.line))
    root = tree_of_moves((move, element.line) for move in moves)
    root.comment = "".join(element.texts["info"]).strip()
    details = {"EV": look_up("tournament", "tournament"), "RO": element.attributes.get("round", "")}
    root.extra = {name: [escape(value)] for name, value in details.items() if value}
    black_score = element.attributes.get("bresult", "").strip().removesuffix(".0")
    opening = opening_named(look_up("rule", "rule"))
    unpicked = _POINT.findall(element.attributes.get("alt", "").lower())
    swaps = element.attributes.get("swap", "")
    game = Game(
        rule=_parse_rule(look_up("rule", "rule")),
        black=look_up("player", "black") or None,
        white=look_up("player", "white") or None,
        result=_RESULTS_BY_BLACK_SCORE.get(black_score),
        root=root,
        opening=opening,
        choices=tuple(read_choices(opening, moves, swaps, list(map(Point.parse, unpicked)))),
    )
    game.check()
    return game


def _parse_rule(name: str) -> Rule | None:
    if not name:
        return None
    name = name.lower()
    # Renju is listed under the names of its opening rules, and new ones keep being added.
    default = Rule.STANDARD if "gomoku" in name else Rule.RENJU
    return rule_named(name) or default
