"""Tells a file's format by its content, and passes it to that format's reader."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Final

from gomoku_tui.formats import pos, psq, renlib, rif, sgf
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.sgf_split import GAME_START
from gomoku_tui.formats.text import decode_leniently, wide_encoding
from gomoku_tui.formats.tree import LazyGame

_HEAD_BYTES: Final = 64 * 1024
_BYTE_ORDER_MARKS: Final = "\ufeffï»¿"  # The last three are UTF-8's, decoded as cp1252.
_RIF_TAG: Final = re.compile(r"<(\?xml|!DOCTYPE|database|games)")
_SGF_FIRST_PROPERTY: Final = re.compile(r"\(\s*;\s*[A-Z]+\[")
_CONTROL_CHARACTER: Final = re.compile("[\0-\x08\x0e-\x19]")
_LEAST_DIGIT_SHARE: Final = 0.25  # Of the characters of pos notation.


def read_games(data: bytes, file_name: str = "", size: int | None = None) -> list[LazyGame]:
    """At least one game, or `FormatError`. `size` is for pos notation, which states none."""
    games = list(_read_any_format(data, file_name, size))
    if not games:
        raise FormatError(FormatErrorKind.EMPTY)
    return games


def _read_any_format(data: bytes, file_name: str, size: int | None) -> Iterable[LazyGame]:
    if data.startswith(renlib.MAGIC):
        return [partial(renlib.read_library, data)]

    head = decode_leniently(data[:_HEAD_BYTES]).lstrip(_BYTE_ORDER_MARKS + " \t\n")
    if head.startswith("<") and _RIF_TAG.search(head):
        return rif.read(decode_leniently(data))
    if psq.HEADER.match(head):
        return [partial(psq.read, decode_leniently(data), file_name)]
    if _is_sgf(data, head):
        return sgf.read(_normalise_sgf(data))
    if renlib.has_line_length(data) and not _resembles_pos_notation(head):
        return [partial(renlib.read_line, data)]
    if pos.begins_with_a_move(head):
        return pos.read(decode_leniently(data), size)
    if data.startswith(renlib.CENTRE) and _CONTROL_CHARACTER.search(head):
        return [partial(renlib.read_library, data)]
    raise FormatError(FormatErrorKind.UNKNOWN_FORMAT if head.strip() else FormatErrorKind.EMPTY)


def _is_sgf(data: bytes, head: str) -> bool:
    if not GAME_START.search(head.encode()):
        return False
    if renlib.has_line_length(data):  # Two moves of a binary line can happen to spell "(;".
        return bool(_SGF_FIRST_PROPERTY.search(head))
    return True


def _normalise_sgf(data: bytes) -> bytes:
    """SGF stays bytes, because each game in a file may have its own encoding."""
    if wide_encoding(data):
        data = decode_leniently(data).encode()
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _resembles_pos_notation(text: str) -> bool:
    """The test is loose, so that notation with a typing error is not taken for a binary line."""
    characters = "".join(text.split())
    digits = [character for character in characters if character.isdigit()]
    return pos.begins_with_a_move(text) and len(digits) >= _LEAST_DIGIT_SHARE * len(characters)
