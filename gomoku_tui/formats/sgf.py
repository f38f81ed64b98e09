"""Reads SGF as five-in-a-row programs write it.

sgfmill's grammar is not used: it refuses ORC's property `5A`, loses the order of moves that share
a node, and gives no line numbers.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Final

from gomoku_tui.core.decision import NonMove, parse_decision
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, PASS, Move, Point, on_board
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.errors import (
    MAX_MAIN_LINE,
    MAX_NESTING,
    MAX_NODES,
    FormatError,
    FormatErrorKind,
)
from gomoku_tui.formats.sgf_split import split_games
from gomoku_tui.formats.sgf_writer import (
    CHOICES_PROPERTY,
    EDIT_PROPERTIES,
    OPENING_PROPERTY,
    unescape,
)
from gomoku_tui.formats.tree import Game, LazyGame, Node, Result, rule_named

_TOKEN: Final = re.compile(
    r"\s*+(?:(?P<punctuation>[;()])"
    r"|(?P<name>\w{1,64}+)?\s*+\[(?P<value>(?:[^\\\]]++|\\.)*+)\]"
    r"|(?P<junk>\S{1,20}))",
    re.DOTALL,
)
_SQUARE_SIZE: Final = re.compile(r"([0-9]{1,3})(?:\s*:\s*\1)?")
_MOVE_PROPERTIES: Final = {"B": Colour.BLACK, "W": Colour.WHITE}
_FILE_PROPERTIES: Final = ("FF", "GM", "CA", "SZ")  # Not kept, since the writer adds its own.
_START: Final = re.compile(r"\(\s*;[\s;]*[A-Za-z]{1,10}\s*\[")
_EMPTY_START: Final = re.compile(r"\(\s*;")
_INFORMATION: Final = ("PB", "PW", "RU", "RE", "GN", "EV", "RO", "DT")
_OUR_GAME_NUMBERS: Final = ("1", "4", "5")  # 4 is right, and real files have the others too.
_RULES_OF_GO: Final = ("japanese", "chinese", "korean", "aga", "nz", "goe")
_RULE_NUMBERS: Final = {"0": Rule.FREESTYLE, "1": Rule.STANDARD, "4": Rule.RENJU, "9": Rule.CARO}
_RESULT_PATTERNS: Final[dict[Result, str]] = {
    "black": r"b(lack)?( ?\+.*| w[io]n.*)?|.*黑[^白负]{0,4}胜.*|1 ?[-:] ?0",
    "white": r"w(hite)?( ?\+.*| w[io]n.*)?|.*白[^黑负]{0,4}胜.*|0 ?[-:] ?1",
    "draw": r"0|draw.*|jigo|1/2.*|和.*|平局",
}


def recognises(head: str) -> bool:
    """Text may come before the first game, as in a mail."""
    return bool(_EMPTY_START.match(head) or _START.search(head))


def read(text: str) -> Iterator[LazyGame]:
    for game_text, first_line in split_games(text):
        yield partial(parse_game, game_text, first_line)


def parse_game(text: str, first_line: int = 1) -> Game:
    if text.count(";B[") + text.count(";W[") > MAX_NODES:
        raise FormatError(FormatErrorKind.TOO_LARGE)
    size = _find_size(text, first_line)
    root = _parse_tree(text, first_line, size)
    _move_information_to_root(root)
    return _game_of(root, size)


def parse_information(text: str) -> Game:
    """Only the root, of a game that we wrote."""
    size = _find_size(text, 1)
    root = Node()
    for symbol, value, line in islice(_tokens(text, 1), len("(;"), None):
        if symbol in ("(", ")", ";"):
            break
        if symbol in (*_INFORMATION, OPENING_PROPERTY):
            _set_property(root, symbol, value, size, line)
    return _game_of(root, size)


def _move_information_to_root(root: Node) -> None:
    for node in root.main_line():
        if node is root or not node.extra:
            continue
        for name in _INFORMATION:
            if name in node.extra and name not in (root.extra or {}):
                root.extra = {**(root.extra or {}), name: node.extra.pop(name)}


def _game_of(root: Node, size: int) -> Game:
    properties = root.extra or {}
    game = Game(
        size=size,
        rule=_parse_rule(properties),
        black=_pop_player_name(properties, "PB"),
        white=_pop_player_name(properties, "PW"),
        result=_parse_result(properties),
        root=root,
    )
    if size != DEFAULT_SIZE and _lowercase_value(properties, "RU") in _RULES_OF_GO:
        raise FormatError(FormatErrorKind.UNKNOWN_FORMAT)
    _pop_opening(properties, game)
    game.check()
    return game


def _tokens(text: str, line: int) -> Iterator[tuple[str, str, int]]:
    """Yields a symbol, a value and their line.

    The symbol is `(`, `)`, `;` or a property's name. It is empty for a property's later values.
    """
    for token in _TOKEN.finditer(text.rstrip()):
        punctuation, name, value, junk = token.groups("")
        line += token[0].count("\n")
        if junk:
            raise FormatError(FormatErrorKind.UNEXPECTED, junk, line=line)
        if not name.isupper():  # Old files write AddBlack for AB, and people write b for B.
            capitals = "".join(filter(str.isupper, name))
            name = capitals or name.upper()
        yield punctuation or name, value, line


def _find_size(text: str, first_line: int) -> int:
    """It is found first, because a point may come before it and cannot be read without it."""
    for symbol, value, line in _tokens(text, first_line):
        if symbol == ")":
            break
        if symbol == "SZ":
            size = _SQUARE_SIZE.fullmatch(value.strip())
            if not size or not MIN_SIZE <= int(size[1]) <= MAX_SIZE:
                raise FormatError(FormatErrorKind.BAD_SIZE, value, line=line)
            return int(size[1])
    return DEFAULT_SIZE


def _parse_tree(text: str, first_line: int, size: int) -> Node:
    above_root = Node()
    node = above_root
    node_count = 0
    most_nodes = MAX_MAIN_LINE + MAX_NESTING  # Until the main line ends.
    branch_points: list[Node] = []  # For each open bracket, the node that it branches from.
    open_property = ""  # The property that a value without a name belongs to.
    for symbol, value, line in _tokens(text, first_line):
        if node_count > most_nodes:
            raise FormatError(FormatErrorKind.TOO_LARGE, line=line)
        if symbol == "(":
            open_property = ""
            branch_points.append(node)
            if len(branch_points) > MAX_NESTING:
                raise FormatError(FormatErrorKind.TOO_DEEP, line=line)
        elif symbol == ")":
            open_property = ""
            most_nodes = MAX_NODES
            node = branch_points.pop()
            if not branch_points:
                return above_root.children[0]
        elif symbol == ";":
            open_property = ""
            node = node.add(Node(file_line=line))
            node_count += 1
        else:
            name = symbol or open_property
            in_a_node = branch_points and node is not branch_points[-1]
            if not name or not in_a_node:
                raise FormatError(FormatErrorKind.UNEXPECTED, f"{symbol}[{value}]", line=line)
            if name in _MOVE_PROPERTIES and node.move:  # A game written without semicolons.
                node = node.add(Node())
                node_count += 1
            _set_property(node, name, value, size, line)
            open_property = "" if name in _MOVE_PROPERTIES else name  # A move has one value.
    last_line = first_line + text.rstrip().count("\n")
    raise FormatError(FormatErrorKind.CUT_SHORT, line=last_line)


def _set_property(node: Node, name: str, value: str, size: int, line: int) -> None:
    if name in _MOVE_PROPERTIES:
        node.move = _parse_move(value.strip(), size, line)
        node.colour = _MOVE_PROPERTIES[name]
        node.file_line = line
    elif name in EDIT_PROPERTIES:
        node.edits = node.edits or {}
        for point in _parse_rectangle(value, size, line):
            node.edits[point] = EDIT_PROPERTIES[name]
    elif name == "PL" and not node.move:
        node.colour = Colour.WHITE if value.strip().upper() in ("W", "2") else Colour.BLACK
    elif name == "C":
        if node.comment:
            node.comment += "\n"
        node.comment += unescape(value)
    elif name == "GM" and value.strip().isdecimal() and value.strip() not in _OUR_GAME_NUMBERS:
        raise FormatError(FormatErrorKind.UNKNOWN_FORMAT)
    elif name not in _FILE_PROPERTIES:
        node.add_property(name, value)


def _parse_move(text: str, size: int, line: int) -> Move:
    # From 20x20 on, "tt" is a point of the board.
    if text in ("", "pass") or (text == "tt" and size < 20):
        return PASS
    return _parse_point(text, size, line)


def _parse_point(text: str, size: int, line: int) -> Point:
    if not (len(text) == 2 and text.isascii() and text.isalpha()):
        raise FormatError(FormatErrorKind.BAD_MOVE, text, line=line)
    letters = text.lower()
    column = ord(letters[0]) - ord("a")
    row_from_top = ord(letters[1]) - ord("a")
    point = Point(column, size - 1 - row_from_top)
    if not on_board(point, size):
        raise FormatError(FormatErrorKind.OFF_THE_BOARD, text, line=line)
    return point


def _parse_rectangle(text: str, size: int, line: int) -> list[Point]:
    """No point, one point, or all the points between two corners, as in `aa:cc`."""
    if not text.strip():
        return []
    corners = [_parse_point(corner.strip(), size, line) for corner in text.split(":", 1)]
    xs = [corner.x for corner in corners]
    ys = [corner.y for corner in corners]
    columns = range(min(xs), max(xs) + 1)
    rows = range(min(ys), max(ys) + 1)
    return [Point(x, y) for x in columns for y in rows]


def _pop_player_name(properties: dict[str, list[str]], name: str) -> str | None:
    values = properties.pop(name, [""])
    return unescape(values[0]).strip() or None


def _pop_opening(properties: dict[str, list[str]], game: Game) -> None:
    """Values that we do not know are another program's, and stay as they are."""
    name = _lowercase_value(properties, OPENING_PROPERTY)
    words = _lowercase_value(properties, CHOICES_PROPERTY).split()
    try:
        decisions = list(map(parse_decision, words))
        game.opening = Opening(name)
    except ValueError:
        return
    game.choices = tuple(decision for decision in decisions if isinstance(decision, NonMove))
    properties.pop(OPENING_PROPERTY)
    properties.pop(CHOICES_PROPERTY, None)


def _lowercase_value(properties: dict[str, list[str]], name: str) -> str:
    values = properties.get(name, [""])
    return values[0].strip().lower()


def _parse_rule(properties: dict[str, list[str]]) -> Rule | None:
    text = _lowercase_value(properties, "RU")
    rule = _RULE_NUMBERS.get(text) or rule_named(text)
    # A game's name may be the rule's, or end with it, as in "Ann-Bob : RIF rule".
    _players, colon, last_part = _lowercase_value(properties, "GN").rpartition(":")
    if not rule and (colon or " " not in last_part or last_part.endswith(("rule", "rules"))):
        return rule_named(last_part)
    return rule


def _parse_result(properties: dict[str, list[str]]) -> Result | None:
    text = _lowercase_value(properties, "RE")
    for result, pattern in _RESULT_PATTERNS.items():
        if re.fullmatch(pattern, text):
            return result
    return None
