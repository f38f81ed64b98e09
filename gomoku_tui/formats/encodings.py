"""Which encodings a game file is given the choice of."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Final

from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.text import CHINESE_OR_WESTERN, UNICODE, decode, encoding_named

_DECLARATION: Final = re.compile(rb"""(?:\bCA\s*\[|<\?xml[^>]*encoding=["'])\s*([\w-]{1,20})""")
_SGF_ROOT: Final = re.compile(rb"\(\s*;\s*(?:GM|FF|SZ|CA)\s*\[")
_HEAD_BYTES: Final = 1000


@dataclass(frozen=True, slots=True)
class Encodings:
    named: str = ""  # By the user.
    usual: tuple[str, ...] = CHINESE_OR_WESTERN  # For a file that declares none.

    def decode(self, data: bytes) -> tuple[str, str]:
        """The text and, if its encoding was a guess, that encoding. Raises `FormatError`."""
        stated = self.named or _declared_in(data[:_HEAD_BYTES])
        try:
            text, encoding = decode(data, (*UNICODE, *self._others(stated)), trusts_utf8=not stated)
        except UnicodeError as error:
            raise FormatError(FormatErrorKind.NOT_TEXT) from error
        return text, "" if stated or encoding in UNICODE else encoding

    def choose_for(self, sample: bytes) -> tuple[str, str]:
        """For the many short texts of a binary file: their encoding, and again if it was a guess.

        A character that was cut in two fits no encoding, and must not lose the file.
        """
        others = self._others(self.named)
        encoding = others[0]
        with suppress(UnicodeError):
            encoding = decode(sample, ("utf_8", *others)).encoding
        return encoding, "" if encoding in ("utf_8", "ascii", self.named) else encoding

    def _others(self, stated: str) -> tuple[str, ...]:
        return (stated,) if stated else self.usual


def parts_by_declaration(data: bytes) -> Iterator[bytes]:
    """The games of one SGF file may each declare their own encoding."""
    if not any(map(_declared_in, {found[0] for found in _DECLARATION.finditer(data)})):
        yield data
        return
    starts = [root.start() for root in _SGF_ROOT.finditer(data)][1:]
    games = (data[start:end] for start, end in pairwise([0, *starts, len(data)]))
    for _encoding, run in groupby(games, lambda game: _declared_in(game[:_HEAD_BYTES])):
        yield b"".join(run)


def _declared_in(head: bytes) -> str:
    """Many programs declare UTF-8 whatever they write, so that says nothing."""
    declaration = _DECLARATION.search(head)
    encoding = encoding_named(declaration[1].decode()) if declaration else ""
    return "" if encoding in (*UNICODE, "ascii") else encoding
