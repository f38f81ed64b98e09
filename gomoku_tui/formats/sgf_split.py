"""Finds each game in an SGF file, and decodes it. One file may mix several encodings."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

GAME_START: Final = re.compile(rb"\(\s*;")
# A game's first node. Inside another game, it shows that the other was cut short.
_ROOT: Final = rb"(?P<root>\(\s*;\s*(?:GM|FF|SZ|CA)\s*\[)"
# A token is a first node, a round bracket, or a run of properties.
_TOKEN: Final = re.compile(_ROOT + rb"|[()]|(?:[^()\[]*+\[(?:[^\\\]]++|\\.)*+\]?)++", re.DOTALL)
# The same for GBK, Big5 and Shift JIS, where a character's second byte can be `\` or `]`.
_DOUBLE_BYTE_TOKEN: Final = re.compile(
    _ROOT + rb"|[()]|(?:[^()\[]*+\[(?:[\x81-\xfe].|[^\\\]]|\\[\x81-\xfe]?.)*+\]?)++", re.DOTALL
)
_ROUND_BRACKET: Final = re.compile(rb"[()]")
_CHARSET_PROPERTY: Final = re.compile(rb"CA\s*\[\s*([\w-]{1,20})\s*\]")
# The group is a value's closing bracket, if what follows it is valid SGF.
_VALUE: Final = re.compile(r"\[(?:[^\\\]]++|\\.)*+(\](?=\s*+[A-Za-z0-9;()\[]))?", re.DOTALL)
_MOVE: Final = re.compile(rb"\b[BW]\[[a-z]{2}\]")
# Both hold the beginnings of Python's names for encodings.
_SINGLE_BYTE_ENCODINGS: Final = ("iso8859", "cp125", "koi8")
_TRUSTED_ENCODINGS: Final = (*_SINGLE_BYTE_ENCODINGS, "big5", "shift_jis", "cp932", "euc")


class _DecodedGame(NamedTuple):
    text: str
    end: int  # The offset after its last byte.


def split_games(data: bytes) -> Iterator[tuple[str, int]]:
    """Yields each game's text and its first line.

    A move outside any game is yielded too, so that the parser reports it.
    """
    offset = 0
    line = 1
    while True:
        next_game = GAME_START.search(data, offset)
        start = next_game.start() if next_game else len(data)
        if stray_move := _MOVE.search(data, offset, start):
            stray_line = line + data.count(b"\n", offset, stray_move.start())
            yield stray_move[0].decode(), stray_line
        if not next_game:
            return
        line += data.count(b"\n", offset, start)
        game = _decode_game(data, start)
        yield game.text, line
        line += data.count(b"\n", start, game.end)
        offset = game.end


def _decode_game(data: bytes, start: int) -> _DecodedGame:
    def decode_up_to(end: int, encoding: str, errors: str = "strict") -> _DecodedGame:
        return _DecodedGame(data[start:end].decode(encoding, errors), end)

    plain_end = _find_end(data, start, _TOKEN)
    with suppress(UnicodeDecodeError):
        return decode_up_to(plain_end, "utf-8")

    double_byte_end = _find_end(data, start, _DOUBLE_BYTE_TOKEN)
    encodings = ["gb18030", "cp1252"]
    declared = _declared_encoding(data[start:plain_end])
    if declared:
        encodings.insert(0, declared)
    candidates = []
    for encoding in encodings:
        end = plain_end if encoding.startswith(_SINGLE_BYTE_ENCODINGS) else double_byte_end
        with suppress(UnicodeDecodeError):
            candidates.append(decode_up_to(end, encoding))
    candidates.append(decode_up_to(double_byte_end, "gb18030", "replace"))
    candidates.append(decode_up_to(plain_end, "utf-8", "replace"))
    # A wrong encoding takes a `]` for part of a character, so fewer values are closed.
    # Of equal candidates, `max` returns the first.
    return max(candidates, key=_count_closed_values)


def _count_closed_values(game: _DecodedGame) -> int:
    return _VALUE.findall(game.text).count("]")


def _declared_encoding(data: bytes) -> str | None:
    """Files that declare UTF-8 or GB2312 are often neither, so only other names are trusted."""
    declaration = _CHARSET_PROPERTY.search(data)
    if not declaration:
        return None
    try:
        name = codecs.lookup(declaration[1].decode()).name
    except LookupError:
        return None
    return name if name.startswith(_TRUSTED_ENCODINGS) else None


def _find_end(data: bytes, start: int, token_pattern: re.Pattern[bytes]) -> int:
    """The offset after the game whose opening bracket is at `start`."""
    depth = 1
    offset = start + 1
    while depth and offset < len(data):
        token = token_pattern.match(data, offset)
        if not token:
            bracket = _ROUND_BRACKET.search(data, offset)
            offset = bracket.start() if bracket else len(data)
            continue
        if token["root"]:
            return offset
        if token[0] == b"(":
            depth += 1
        elif token[0] == b")":
            depth -= 1
        offset = token.end()
    return offset
