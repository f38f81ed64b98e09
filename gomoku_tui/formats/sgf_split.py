"""Finds each game in an SGF file, and its character set. One file may mix several."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Final

START: Final = re.compile(rb"\(\s*;")
# A game's first node. Inside another game, it shows that the other was cut short.
_ROOT: Final = rb"(?P<root>\(\s*;\s*(?:GM|FF|SZ|CA)\s*\[)"
_PLAIN: Final = re.compile(_ROOT + rb"|[()]|(?:[^()\[]*+\[(?:[^\\\]]++|\\.)*+\]?)++", re.DOTALL)
# The second byte of a GBK, Big5 or Shift JIS character can be `\` or `]`.
_DOUBLE: Final = re.compile(
    _ROOT + rb"|[()]|(?:[^()\[]*+\[(?:[\x81-\xfe].|[^\\\]]|\\[\x81-\xfe]?.)*+\]?)++", re.DOTALL
)
_BRACKET: Final = re.compile(rb"[()]")
_CHARSET: Final = re.compile(rb"CA\s*\[\s*([\w-]{1,20})\s*\]")
_PROPERTY: Final = re.compile(
    r"[A-Z]\s*(?:\[(?:[^\\\]]++|\\.)*+\]\s*)++(?=[A-Za-z0-9;()])", re.DOTALL
)
_SINGLE_BYTE: Final = ("iso8859", "cp125", "koi8")
_DECLARABLE: Final = (*_SINGLE_BYTE, "big5", "shift_jis", "cp932", "euc")


def games_in(data: bytes) -> Iterator[tuple[str, int]]:
    """Each game's text, and its first line."""
    end, line = 0, 1
    while found := START.search(data, end):
        start = found.start()
        line += data.count(b"\n", end, start)
        text, end = _game_at(data, start)
        yield text, line
        line += data.count(b"\n", start, end)


def _game_at(data: bytes, start: int) -> tuple[str, int]:
    end = _end_of(data, start, _PLAIN)
    with suppress(UnicodeDecodeError):
        return data[start:end].decode(), end
    readings, double_end = [], _end_of(data, start, _DOUBLE)
    for encoding in (*_declared(data[start:end]), "gb18030", "cp1252"):
        stop = end if encoding.startswith(_SINGLE_BYTE) else double_end
        with suppress(UnicodeDecodeError):
            readings.append((data[start:stop].decode(encoding), stop))
    readings += [(data[start:double_end].decode("gb18030", "replace"), double_end)]
    readings += [(data[start:end].decode(errors="replace"), end)]
    # A wrong character set swallows a bracket, and so a property. Ties go to the first.
    return max(readings, key=lambda reading: len(_PROPERTY.findall(reading[0])))


def _declared(data: bytes) -> list[str]:
    """Files that say UTF-8 or GB2312 are often neither, so only other names are believed."""
    with suppress(LookupError):
        if found := _CHARSET.search(data):
            name = codecs.lookup(found[1].decode()).name
            return [name] if name.startswith(_DECLARABLE) else []
    return []


def _end_of(data: bytes, start: int, tokens: re.Pattern[bytes]) -> int:
    depth, at = 1, start + 1
    while depth and at < len(data):
        if token := tokens.match(data, at):
            if token["root"]:
                return at
            depth += {b"(": 1, b")": -1}.get(data[at : at + 1], 0)
            at = token.end()
        else:
            at = bracket.start() if (bracket := _BRACKET.search(data, at)) else len(data)
    return at
