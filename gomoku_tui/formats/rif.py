"""RenjuNet's database: XML with tables of players and rules, and then the games."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final, NamedTuple
from xml.parsers import expat

from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import MAX_NESTING, FormatError, FormatErrorKind
from gomoku_tui.formats.pos import read_moves
from gomoku_tui.formats.sgf_writer import escaped
from gomoku_tui.formats.tree import Game, LazyGame, Result, failing, rule_named, tree_of_moves

_RESULTS: Final[dict[str, Result]] = {"1": "black", "0": "white", "0.5": "draw"}
_DECLARATION: Final = re.compile(r"\A(\s*)<\?xml[^>]*>")


class _Record(NamedTuple):
    fields: dict[str, str]
    texts: dict[str, list[str]]
    line: int


class _Database:
    def __init__(self) -> None:
        self.games: list[_Record] = []
        self.names: dict[tuple[str, str], str] = {}
        self._open: list[str] = []
        self._game: _Record | None = None
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self._text, self._refuse_entity

    def _start(self, tag: str, fields: dict[str, str]) -> None:
        self._open.append(tag)
        if len(self._open) > MAX_NESTING:
            raise FormatError(FormatErrorKind.TOO_DEEP, line=self.parser.CurrentLineNumber)
        if tag == "game":
            self._game = _Record(fields, {"move": [], "info": []}, self.parser.CurrentLineNumber)
        elif tag in ("player", "rule", "tournament"):
            name = f"{fields.get('name', '')} {fields.get('surname', '')}"
            self.names[tag, fields.get("id", "").strip()] = name.strip()

    def _end(self, tag: str) -> None:
        self._open.pop()
        if tag == "game" and self._game:
            self.games.append(self._game)
            self._game = None

    def _text(self, text: str) -> None:
        if self._game and self._open[-1] in self._game.texts:
            self._game.texts[self._open[-1]].append(text)

    def _refuse_entity(self, *_declaration: object) -> None:
        raise FormatError(FormatErrorKind.ENTITIES, line=self.parser.CurrentLineNumber)

    def game(self, record: _Record) -> Game:
        def name(table: str, field: str) -> str:
            return self.names.get((table, record.fields.get(field, "?").strip()), "")

        moves = read_moves("".join(record.texts["move"]), record.line)
        root = tree_of_moves((move, record.line) for move in moves)
        root.comment = "".join(record.texts["info"]).strip()
        about = {"EV": name("tournament", "tournament"), "RO": record.fields.get("round", "")}
        root.extra = {key: [escaped(value)] for key, value in about.items() if value}
        rule = name("rule", "rule").lower()
        # Renju is named by its opening rules, of which there are ever more.
        assumed = Rule.STANDARD if "gomoku" in rule else Rule.RENJU if rule else None
        return Game(
            rule=rule_named(rule) or assumed,
            black=name("player", "black") or None,
            white=name("player", "white") or None,
            result=_RESULTS.get(record.fields.get("bresult", "").strip().removesuffix(".0")),
            root=root,
        ).checked()


def read(text: str) -> Iterator[LazyGame]:
    """The games before a flaw in the XML are still read."""
    database, error = _Database(), None
    try:  # The text is already decoded, whatever encoding it declares.
        database.parser.Parse(_DECLARATION.sub(r"\1", text), True)
    except expat.ExpatError as kind:
        error = FormatError(FormatErrorKind.BAD_XML, expat.ErrorString(kind.code), line=kind.lineno)
    except FormatError as kind:
        error = kind
    yield from (partial(database.game, record) for record in database.games)
    if error:
        yield failing(error)
