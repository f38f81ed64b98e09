"""Reads the lines and scores that Rapfi reports. Its points are as its settings turn them."""

import re
from typing import Final

from gomoku_tui.core.point import Move, Point, parse_move
from gomoku_tui.gomocup.request import PROVEN_SCORE, Line

_MOVES: Final = r"(?P<moves>(?: (?:[A-Z][0-9]{1,2}|Pass))+)"
_SCORE: Final = r"(?P<score>-?[0-9]{1,5}|[+-]M[0-9]{1,3})"
_DEPTH: Final = r"(?P<depth>[0-9]{1,3})-[0-9]+"
_LINE_PATTERNS: Final = (
    rf"MESSAGE \((?P<rank>[0-9]{{1,3}})\) {_SCORE} \| {_DEPTH} \|{_MOVES}",
    rf"MESSAGE Depth {_DEPTH} \| Eval {_SCORE} \| Time \S+ \|{_MOVES}",
    rf"MESSAGE depth {_DEPTH}(?: multipv (?P<rank>[0-9]{{1,3}}))? ev {_SCORE} .* pv{_MOVES}",
)
_BEST_LINE: Final = rf"MESSAGE Bestline{_MOVES}"
_NODES: Final = r"INFO TOTALNODES (?P<nodes>[0-9]{1,18})"


def parse_line(message: str, nodes: int = 0) -> Line | None:
    for pattern in _LINE_PATTERNS:
        found = re.fullmatch(pattern, message)
        if found:
            rank = int(found.groupdict().get("rank") or 1)
            score, plies = _parse_score(found["score"])
            return Line(rank, int(found["depth"]), nodes, score, plies, _parse_moves(found))
    return None


def parse_nodes(message: str) -> int | None:
    found = re.fullmatch(_NODES, message)
    return int(found["nodes"]) if found else None


def best_move_in(message: str) -> Point | None:
    line = parse_line(message)
    found = re.fullmatch(_BEST_LINE, message)
    moves = line.moves if line else ()
    if found:
        moves = _parse_moves(found)
    return moves[0] if moves and isinstance(moves[0], Point) else None


def _parse_moves(found: re.Match[str]) -> tuple[Move, ...]:
    return tuple(map(parse_move, found["moves"].split()))


def _parse_score(text: str) -> tuple[int, int]:
    """The score and, for a proof such as `+M17`, its plies."""
    if "M" not in text:
        return int(text), 0
    plies = int(text[2:])
    sign = 1 if text.startswith("+") else -1
    return sign * (PROVEN_SCORE - plies), sign * plies
