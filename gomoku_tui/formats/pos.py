"""Pos notation: `h8i9j10`, with or without spaces, commas or move numbers, in either case."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Final

from gomoku_tui.core.point import DEFAULT_SIZE, PASS, Move, on_board, parse_move
from gomoku_tui.core.text import plain_characters
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.tree import Game, LazyGame, tree_of_moves

_TOKEN: Final = re.compile(
    r"(?P<move>pass|[a-z][0-9]{1,2}(?![0-9]))|[0-9]{1,3}[.):、]+|(?P<number>[0-9]{1,3})(?=\s+[a-z])"
    r"|[\s,;.、。\"'\x1a]+|(?P<other>\S{1,20})"
)
_MARK: Final = re.compile(r"[0-9s] +# game 2\b")
_LARGE_SIZE: Final = 20
_parse = lru_cache(maxsize=1024)(parse_move)


def read_moves(text: str, line: int = 0, before: int = 0) -> list[Move]:
    """A bare number must fit the moves `before` it, or it is a move that lost its letter."""
    moves: list[Move] = []
    for token in _TOKEN.finditer(plain_characters(text).lower()):
        count, number = before + len(moves), token["number"]
        if token["other"] or (number and int(number) not in (count + 1, count / 2 + 1)):
            raise FormatError(FormatErrorKind.BAD_MOVE, token[0], line=line)
        if token["move"]:
            moves.append(_parse(token["move"]))
    return moves


def begins_with_a_move(text: str) -> bool:
    lines = (line for line in text[:10_000].split("\n") if not line.lstrip().startswith("#"))
    tokens = _TOKEN.finditer(plain_characters(" ".join(lines)).lower())
    return next((t.lastgroup for t in tokens if t.lastgroup in ("move", "other")), "") == "move"


def read(text: str, size: int | None) -> Iterator[LazyGame]:
    """One game. Lines that we numbered, or long ones that cannot be one game, are a game each."""
    bare = (line.partition("#")[0] for line in text.split("\n"))
    lines = [(number, line) for number, line in enumerate(bare, 1) if line.strip()]
    heads = [re.findall(r"[a-z][0-9]+", plain_characters(line).lower()) for _n, line in lines[:99]]
    points = [point for head in heads for point in head]
    if _MARK.search(text) or (len(points) > len(set(points)) and min(map(len, heads)) >= 3):
        yield from (partial(_game, [line], size) for line in lines)
    else:
        yield partial(_game, lines, size)


def write(game: Game, number: int = 1) -> str:
    moves, mark = game.moves(), f" # game {number}" if number > 1 else ""
    return (" " if PASS in moves else "").join(map(str, moves)) + mark + "\n"


def _game(lines: list[tuple[int, str]], size: int | None) -> Game:
    moves: list[tuple[Move, int]] = []
    for number, line in lines:
        moves += [(move, number) for move in read_moves(line, number, len(moves))]
    fits = all(move == PASS or on_board(move, DEFAULT_SIZE) for move, _number in moves)
    guess = DEFAULT_SIZE if fits else _LARGE_SIZE
    return Game(
        size or guess, root=tree_of_moves(moves), size_is_guessed=not (size or fits)
    ).checked()
