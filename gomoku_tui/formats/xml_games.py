"""Parses the two XML formats: RenjuNet's RIF, and renjuoffline's list of games."""

import re
import sys
from collections.abc import Iterator
from functools import partial
from typing import Final
from xml.parsers import expat

from gomoku_tui.formats import renjuoffline, rif
from gomoku_tui.formats.errors import MAX_NESTING, MEGABYTE, FormatError, FormatErrorKind
from gomoku_tui.formats.tree import LazyGame, failing

_START: Final = re.compile(
    r"(?:<\?.*?\?>\s*+|<!--.*?-->\s*+)*+<(?:!DOCTYPE(?!\s+(?i:html))|database|games)[\s>/]",
    re.DOTALL,
)
_DECLARATION: Final = re.compile(r"\s*<\?xml[^>]*>")


class _Parser:
    """Of each game it keeps only a tuple of the fields that are read, since there are many."""

    def __init__(self) -> None:
        self.games: list[LazyGame] = []
        self._tables: rif.Tables = {}
        self._open_tags: list[str] = []
        self._fields: dict[str, str] | None = None  # The open game's attributes and children.
        self._game_line = 0
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start_element
        self._expat.EndElementHandler = self._end_element
        self._expat.CharacterDataHandler = self._add_text
        self._expat.EntityDeclHandler = self._refuse_entity

    def parse(self, text: str) -> None:
        """If it raises `FormatError`, `games` holds those that came before."""
        # The text is already decoded, so the encoding that it declares must not be applied.
        declaration = _DECLARATION.match(text)
        start = declaration.end() if declaration else 0
        try:
            self._expat.Parse("\n" * text.count("\n", 0, start))
            for offset in range(start, len(text), MEGABYTE):
                self._expat.Parse(text[offset : offset + MEGABYTE])
            self._expat.Parse("", True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise FormatError(FormatErrorKind.BAD_XML, cause, line=error.lineno) from error

    def _start_element(self, tag: str, attributes: dict[str, str]) -> None:
        self._open_tags.append(tag)
        if len(self._open_tags) > MAX_NESTING:
            raise FormatError(FormatErrorKind.TOO_DEEP, line=self._expat.CurrentLineNumber)
        if tag == "game":
            self._fields = attributes
            self._game_line = self._expat.CurrentLineNumber
        elif self._fields is not None:
            self._fields.setdefault(tag, "")
        elif tag in rif.TABLES:
            self._tables[tag, attributes.get("id", "").strip()] = attributes

    def _end_element(self, tag: str) -> None:
        self._open_tags.pop()
        fields = self._fields
        if tag != "game" or fields is None:
            return
        self._fields = None
        if "moves" in fields:
            self.games.append(partial(renjuoffline.parse_game, fields, self._game_line))
        elif "move" in fields or "bresult" in fields:
            record = rif.Record(*(sys.intern(fields.get(name, "")) for name in rif.Record._fields))
            self.games.append(partial(rif.parse_game, record, self._tables, self._game_line))

    def _add_text(self, text: str) -> None:
        tag = self._open_tags[-1]
        if self._fields is not None and tag != "game":
            self._fields[tag] = self._fields.get(tag, "") + text

    def _refuse_entity(self, *_declaration: object) -> None:
        """Entities can expand a small file until it fills the memory."""
        raise FormatError(FormatErrorKind.ENTITIES, line=self._expat.CurrentLineNumber)


def recognises(head: str) -> bool:
    return bool(_START.match(head))


def read(text: str) -> Iterator[LazyGame]:
    """The games before an error in the XML are still read. One more game then raises the error."""
    parser = _Parser()
    try:
        parser.parse(text)
    except FormatError as error:
        parser.games.append(failing(error))
    return iter(parser.games)
