"""The labels and marks on a node's position. They are kept as SGF's properties."""

import re
from collections.abc import Iterator, Mapping
from string import ascii_lowercase
from typing import Final

from gomoku_tui.core.point import Point, on_board
from gomoku_tui.formats.sgf_writer import escape, point_letters, unescape
from gomoku_tui.formats.tree import Node

_LABEL: Final = "LB"
_MARK: Final = "MA"
_MARKS: Final = (_MARK, "TR", "SQ", "CR")  # SGF's four shapes are shown alike.
MARKUP_PROPERTIES: Final = (_LABEL, *_MARKS)
_VALUE: Final = re.compile(r"([a-z])([a-z])(?::(.*))?", re.DOTALL)


def has_markup(node: Node) -> bool:
    return bool(node.extra) and any(name in (node.extra or {}) for name in MARKUP_PROPERTIES)


def labels_of(node: Node, size: int) -> dict[Point, str]:
    return {point: text for point, text in _values(node, _LABEL, size) if text}


def marks_of(node: Node, size: int) -> set[Point]:
    return {point for name in _MARKS for point, _text in _values(node, name, size)}


def set_label(node: Node, point: Point, size: int, text: str) -> None:
    """An empty text removes the label."""
    letters = point_letters(point, size)
    _remove(node, _LABEL, letters)
    if text:
        node.add_property(_LABEL, f"{letters}:{escape(text)}")


def set_mark(node: Node, point: Point, size: int, *, is_marked: bool) -> None:
    letters = point_letters(point, size)
    for name in _MARKS:
        _remove(node, name, letters)
    if is_marked:
        node.add_property(_MARK, letters)


def resize_markup(node: Node, old_size: int, new_size: int) -> None:
    """SGF counts rows from the top, so a point's letters depend on the size."""
    properties: Mapping[str, list[str]] = node.extra or {}
    for name in properties.keys() & MARKUP_PROPERTIES:
        properties[name][:] = [
            point_letters(point, new_size) + (f":{escape(text)}" if text else "")
            for point, text in _values(node, name, old_size)
            if on_board(point, new_size)
        ]


def _values(node: Node, name: str, size: int) -> Iterator[tuple[Point, str]]:
    for value in (node.extra or {}).get(name, ()):
        parts = _VALUE.fullmatch(value)
        if not parts:
            continue
        column = ascii_lowercase.index(parts[1])
        row_from_top = ascii_lowercase.index(parts[2])
        point = Point(column, size - 1 - row_from_top)
        if on_board(point, size):
            yield point, unescape(parts[3] or "")


def _remove(node: Node, name: str, letters: str) -> None:
    if node.extra and name in node.extra:
        kept = [value for value in node.extra.pop(name) if not value.startswith(letters)]
        if kept:
            node.extra[name] = kept
