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
_VALUE: Final = re.compile(r"\[(?:[^\\\]]++|\\.)*+(\](?=\s*+[A-Za-z0-9;()\[]))?", re.DOTALL)
_STRAY_MOVE: Final = re.compile(rb"\b[BW]\[[a-z]{2}\]")
_SINGLE_BYTE: Final = ("iso8859", "cp125", "koi8")
_DECLARABLE: Final = (*_SINGLE_BYTE, "big5", "shift_jis", "cp932", "euc")


def games_in(data: bytes) -> Iterator[tuple[str, int]]:
    """Each game's text, and its first line. A move outside any game is given as a game."""
    end, line = 0, 1
    while True:
        start = found.start() if (found := START.search(data, end)) else len(data)
        if stray := _STRAY_MOVE.search(data, end, start):
            yield stray[0].decode(), line + data.count(b"\n", end, stray.start())
        if not found:
            return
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
    return max(readings, key=lambda reading: _VALUE.findall(reading[0]).count("]"))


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
