"""Tells a file's format by its content."""

import re
from collections.abc import Iterator
from functools import partial

from gomoku_tui.formats import pos, psq, renlib, rif, sgf
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.sgf_split import START
from gomoku_tui.formats.text import decode_somehow, wide_encoding
from gomoku_tui.formats.tree import LazyGame

_CONTROLS = re.compile("[\0-\x08\x0e-\x19]")


def read_games(data: bytes, file_name: str = "", size: int | None = None) -> list[LazyGame]:
    """At least one. `size` is for pos notation, which tells none. Raises `FormatError`."""
    if found := list(_entries(data, file_name, size)):
        return found
    raise FormatError(FormatErrorKind.EMPTY)


def _entries(data: bytes, file_name: str, size: int | None) -> Iterator[LazyGame]:
    if data.startswith(renlib.MAGIC):
        return iter([partial(renlib.read_library, data)])
    head = decode_somehow(data if len(data) < 1 << 16 else data[: 1 << 16]).lstrip("\ufeffï»¿ \t\n")
    counted = bool(data) and len(data) == data[0] + 1  # As RenLib's .pos is.
    if head.startswith("<") and re.search(r"<(\?xml|!DOCTYPE|database|games)", head):
        return rif.read(decode_somehow(data))
    if psq.HEADER.match(head):
        return iter([partial(psq.read, decode_somehow(data), file_name)])
    if START.search(head.encode()) and (not counted or re.search(r"\(\s*;\s*[A-Z]+\[", head)):
        text = decode_somehow(data).encode() if wide_encoding(data) else data
        return sgf.read(text.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    if counted and not _is_notation(head):
        return iter([partial(renlib.read_line, data)])
    if pos.begins_with_a_move(head):
        return pos.read(decode_somehow(data), size)
    if data.startswith(renlib.CENTRE) and _CONTROLS.search(head):
        return iter([partial(renlib.read_library, data)])
    raise FormatError(FormatErrorKind.UNKNOWN_FORMAT if head.strip() else FormatErrorKind.EMPTY)


def _is_notation(text: str) -> bool:
    """Loosely, so that notation with a slip in it is not taken for a binary line."""
    return pos.begins_with_a_move(text) and 4 * sum(map(str.isdigit, text)) >= len(
        "".join(text.split())
    )
