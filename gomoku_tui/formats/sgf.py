"""Reads SGF as five-in-a-row programs write it.

sgfmill's grammar does not serve: it refuses ORC's `5A`, loses the order of moves that share a
node, and tells no line numbers.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, PASS, Point, on_board
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import MAX_NESTING, MAX_NODES, FormatError, FormatErrorKind
from gomoku_tui.formats.sgf_split import games_in
from gomoku_tui.formats.tree import Game, LazyGame, Node, Result, rule_named

_TOKEN: Final = re.compile(
    r"\s*+(?:([;()])|(\w{1,64}+)?\s*+\[((?:[^\\\]]++|\\.)*+)\]|(\S{1,20}))", re.DOTALL
)
_SIZE: Final = re.compile(r"([0-9]{1,3})(?:\s*:\s*\1)?")
_MOVERS: Final = {"B": Colour.BLACK, "W": Colour.WHITE}
_EDITS: Final = {"AB": Colour.BLACK, "AW": Colour.WHITE, "AE": None}
_RULE_NUMBERS: Final = {"0": Rule.FREESTYLE, "1": Rule.STANDARD, "4": Rule.RENJU, "9": Rule.CARO}
_RESULTS: Final[dict[Result, str]] = {
    "black": r"b(lack)?( ?\+.*| w[io]n.*)?|.*黑[^白负]{0,4}胜.*|1 ?[-:] ?0",
    "white": r"w(hite)?( ?\+.*| w[io]n.*)?|.*白[^黑负]{0,4}胜.*|0 ?[-:] ?1",
    "draw": r"0|draw.*|jigo|1/2.*|和.*|平局",
}
_ABOUT_THE_FILE: Final = ("FF", "GM", "CA", "SZ")


def read(data: bytes) -> Iterator[LazyGame]:
    return (partial(_game, text, line) for text, line in games_in(data))


def _game(text: str, line: int) -> Game:
    size, top = _size(text, line), Node()
    node, name, count = top, "", 0
    forks: list[Node] = []
    for kind, value, place in _tokens(text, line):
        if kind == "(":
            forks.append(node)
        elif kind == ")":
            node = forks.pop()
            if not forks:
                return _described(top.children[0], size).checked()
        elif kind == ";":
            node, count = node.add(Node(line=place)), count + 1
        elif (
            forks and node is not forks[-1] and (name := kind or ("" if name in _MOVERS else name))
        ):
            node = _with_property(node, name, value, size, place)
            continue
        else:
            raise FormatError(FormatErrorKind.UNEXPECTED, f"{kind}[{value}]", line=place)
        name = ""
        if len(forks) > MAX_NESTING or count > MAX_NODES:
            raise FormatError(
                FormatErrorKind.TOO_LARGE if count > MAX_NODES else FormatErrorKind.TOO_DEEP,
                line=place,
            )
    raise FormatError(FormatErrorKind.CUT_SHORT, line=line + text.rstrip().count("\n"))


def _tokens(text: str, line: int) -> Iterator[tuple[str, str, int]]:
    """A bracket or `;`, or else a property's name (empty for a further value) and its value."""
    for token in _TOKEN.finditer(text.rstrip()):
        sign, name, value, junk = token.groups("")
        line += token[0].count("\n")
        if junk:
            raise FormatError(FormatErrorKind.UNEXPECTED, junk, line=line)
        if not name.isupper():  # Old files write AddBlack for AB, and people b for B.
            name = "".join(filter(str.isupper, name)) or name.upper()
        yield sign or name, value, line


def _size(text: str, line: int) -> int:
    for name, value, place in _tokens(text, line):
        if name == ")":
            break
        if name == "SZ":
            found = _SIZE.fullmatch(value.strip())
            if not (found and MIN_SIZE <= int(found[1]) <= MAX_SIZE):
                raise FormatError(FormatErrorKind.BAD_SIZE, value, line=place)
            return int(found[1])
    return DEFAULT_SIZE


def _with_property(node: Node, name: str, value: str, size: int, line: int) -> Node:
    """Returns the node that later properties belong to."""
    if name in _MOVERS:
        if node.move:  # A game written without semicolons.
            node = node.add(Node())
        passes = (value := value.strip()) in ("", "pass") or (value == "tt" and size < 20)
        node.move = PASS if passes else _point(value, size, line)
        node.colour, node.line = _MOVERS[name], line
    elif name in _EDITS:
        node.edits = node.edits or {}
        node.edits.update(dict.fromkeys(_rectangle(value, size, line), _EDITS[name]))
    elif name == "PL" and not node.move:
        node.colour = Colour.WHITE if value.strip().upper() in ("W", "2") else Colour.BLACK
    elif name == "C":
        node.comment += "\n" * bool(node.comment) + _unescaped(value)
    elif name not in _ABOUT_THE_FILE:
        node.extra = node.extra or {}
        node.extra.setdefault(name, []).append(value)
    return node


def _point(text: str, size: int, line: int) -> Point:
    if not (len(text) == 2 and text.isascii() and text.isalpha()):
        raise FormatError(FormatErrorKind.BAD_MOVE, text, line=line)
    x, y = (ord(letter) - ord("a") for letter in text.lower())
    if not on_board(point := Point(x, size - 1 - y), size):
        raise FormatError(FormatErrorKind.OFF_THE_BOARD, text, line=line)
    return point


def _rectangle(text: str, size: int, line: int) -> list[Point]:
    """One point, none, or all between two corners."""
    if not text.strip():
        return []
    corners = (_point(each.strip(), size, line) for each in text.split(":", 1))
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
    return [Point(x, y) for x in xs for y in ys]


def _unescaped(value: str) -> str:
    return re.sub(r"\\(?:\n|(.))", lambda found: found[1] or "", value, flags=re.DOTALL)


def _described(root: Node, size: int) -> Game:
    extra = root.extra or {}
    black, white = (_unescaped(extra.pop(key, [""])[0]).strip() or None for key in ("PB", "PW"))
    rule, name, result = (extra.get(key, [""])[0].strip().lower() for key in ("RU", "GN", "RE"))
    told = (each for each, form in _RESULTS.items() if re.fullmatch(form, result))
    return Game(
        size,
        _RULE_NUMBERS.get(rule)
        or rule_named(rule)
        or (rule_named(name) if " " not in name else None),
        black,
        white,
        next(told, None),
        root,
    )
