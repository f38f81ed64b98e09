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
    r"(?P<move>pass|[a-z][0-9]{1,2}(?![0-9]))"
    r"|[0-9]{1,3}[.):、]+"  # A move number with punctuation.
    r"|(?P<bare_number>[0-9]{1,3})(?=\s+[a-z])"
    r"|[\s,;.、。\"'\x1a]+"  # Separators.
    r"|(?P<junk>\S{1,20})"
)
_POINT: Final = re.compile(r"[a-z][0-9]+")
_SECOND_GAME_COMMENT: Final = re.compile(r"[0-9s] +# game 2\b")  # As `write` adds it.
_SAMPLE_CHARACTERS: Final = 10_000
_SAMPLE_LINES: Final = 99
_FEWEST_MOVES_IN_A_GAME: Final = 3
_LARGE_SIZE: Final = 20

_NumberedLine = tuple[int, str]
_cached_parse_move = lru_cache(maxsize=1024)(parse_move)


def read_moves(text: str, line: int = 0, moves_before: int = 0) -> list[Move]:
    """Raises `FormatError`, which names `line`."""
    moves: list[Move] = []
    for token in _TOKEN.finditer(_normalise(text)):
        if token["move"]:
            moves.append(_cached_parse_move(token["move"]))
        elif token["junk"]:
            raise FormatError(FormatErrorKind.BAD_MOVE, token[0], line=line)
        elif token["bare_number"]:
            # Any other number is a move that lost its letter.
            next_move_number = moves_before + len(moves) + 1
            next_pair_number = (next_move_number + 1) / 2
            if int(token["bare_number"]) not in (next_move_number, next_pair_number):
                raise FormatError(FormatErrorKind.BAD_MOVE, token[0], line=line)
    return moves


def begins_with_a_move(text: str) -> bool:
    lines = text[:_SAMPLE_CHARACTERS].split("\n")
    uncommented = " ".join(line for line in lines if not line.lstrip().startswith("#"))
    for token in _TOKEN.finditer(_normalise(uncommented)):
        if token["move"]:
            return True
        if token["junk"]:
            return False
    return False


def read(text: str, size: int | None) -> Iterator[LazyGame]:
    """The text is one game, or has a game on each line."""
    lines: list[_NumberedLine] = []
    for number, line in enumerate(text.split("\n"), 1):
        uncommented = line.partition("#")[0]
        if uncommented.strip():
            lines.append((number, uncommented))
    if _SECOND_GAME_COMMENT.search(text) or _look_like_separate_games(lines):
        for numbered_line in lines:
            yield partial(_parse_game, [numbered_line], size)
    else:
        yield partial(_parse_game, lines, size)


def write(game: Game, number: int = 1) -> str:
    """`number` counts the games of a file. It is written down, so that `read` keeps them apart."""
    moves = game.moves()
    separator = " " if PASS in moves else ""
    comment = f" # game {number}" if number > 1 else ""
    return separator.join(map(str, moves)) + comment + "\n"


def _normalise(text: str) -> str:
    return plain_characters(text).lower()


def _look_like_separate_games(lines: list[_NumberedLine]) -> bool:
    """A point is repeated, which one game cannot do, and each line is long enough for a game."""
    points: list[str] = []
    for _number, line in lines[:_SAMPLE_LINES]:
        line_points = _POINT.findall(_normalise(line))
        if len(line_points) < _FEWEST_MOVES_IN_A_GAME:
            return False
        points += line_points
    return len(points) > len(set(points))


def _parse_game(lines: list[_NumberedLine], size: int | None) -> Game:
    moves: list[tuple[Move, int]] = []
    for number, line in lines:
        line_moves = read_moves(line, number, moves_before=len(moves))
        moves += [(move, number) for move in line_moves]
    game = Game(size or DEFAULT_SIZE, root=tree_of_moves(moves))
    fits = all(move == PASS or on_board(move, DEFAULT_SIZE) for move, _number in moves)
    if not size and not fits:
        game.size = _LARGE_SIZE
        game.size_is_guessed = True
    game.check()
    return game
