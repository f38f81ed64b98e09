"""Pos notation: `h8i9j10`, with or without separators, move numbers or a result, in either case."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Final

from gomoku_tui.core.point import DEFAULT_SIZE, PASS, Move, on_board, parse_move
from gomoku_tui.core.text import plain_characters
from gomoku_tui.formats.errors import MAX_MAIN_LINE, FormatError, FormatErrorKind
from gomoku_tui.formats.text import NumberedLine, numbered_lines
from gomoku_tui.formats.tree import (
    SCORE_PATTERN,
    Game,
    LazyGame,
    failing,
    result_of_score,
    tree_of_moves,
)

_TOKEN: Final = re.compile(
    r"(?P<move>pass|[a-z][0-9]{1,2}(?![0-9]))[\s,;.、。_]*+"
    r"|[0-9]{1,3}[.):、]+"  # A move number with punctuation.
    r"|(?P<bare_number>[0-9]{1,3})(?=\s+[a-z])"
    r"|[\s,;.、。_\"'\x1a]++"  # Separators.
    r"|(?P<junk>\S{1,20})"
)
_RESULT: Final = re.compile(rf"(?:^|[\s,;])({SCORE_PATTERN}|\*)$")
_LONGEST_RESULT: Final = 10
_POINT: Final = re.compile(r"[a-z][0-9]+")
_SECOND_GAME_COMMENT: Final = re.compile(r"[0-9s] +# game 2\b")  # As `write` adds it.
_SAMPLE_CHARACTERS: Final = 10_000
_SAMPLE_LINES: Final = 99
_FEWEST_MOVES_IN_A_GAME: Final = 3
_LEAST_DIGIT_SHARE: Final = 0.25
_LARGE_SIZE: Final = 20

_cached_parse_move = lru_cache(maxsize=1024)(parse_move)


def read_moves(text: str, line: int = 0, moves_before: int = 0) -> list[Move]:
    """Raises `FormatError`, which names `line`."""
    moves: list[Move] = []
    for token in _TOKEN.finditer(_normalise(text)):
        move, bare_number, junk = token.groups()
        next_move_number = moves_before + len(moves) + 1
        if move and next_move_number > MAX_MAIN_LINE:
            raise FormatError(FormatErrorKind.TOO_LARGE, line=line)
        if move:
            moves.append(_cached_parse_move(move))
        elif junk:
            raise FormatError(FormatErrorKind.BAD_MOVE, junk, line=line)
        # Any other number is a move that lost its letter.
        elif bare_number and int(bare_number) not in (next_move_number, (next_move_number + 1) / 2):
            raise FormatError(FormatErrorKind.BAD_MOVE, bare_number, line=line)
    return moves


def recognises(head: str) -> bool:
    """The test is loose, so that notation with a typing error gets a message that names it."""
    sample = _normalise(" ".join(line for _number, line in _lines(head[:_SAMPLE_CHARACTERS])))
    first = next(
        (token for token in _TOKEN.finditer(sample) if token["move"] or token["junk"]), None
    )
    characters = re.sub(r"pass|[\W_]", "", sample)
    digit_count = sum(map(str.isdigit, characters))
    return bool(first and first["move"]) and digit_count >= _LEAST_DIGIT_SHARE * len(characters)


def read(text: str, size: int | None) -> Iterator[LazyGame]:
    """The text is one game, has a game on each line, or has a result after each game."""
    has_results = any(_split_result(line)[1] for _number, line in _sample(text))
    is_line_a_game = not has_results and (_SECOND_GAME_COMMENT.search(text) or _has_many(text))
    lines: list[NumberedLine] = []
    for number, line in _lines(text):
        lines.append((number, line))
        if len(lines) > 2 * MAX_MAIN_LINE:
            yield failing(FormatError(FormatErrorKind.TOO_LARGE, line=number))
            return
        if is_line_a_game or (has_results and _split_result(line)[1]):
            yield partial(parse_game, lines, size)
            lines = []
    if lines:
        yield partial(parse_game, lines, size)


def parse_game(lines: Iterable[NumberedLine], size: int | None) -> Game:
    moves: list[tuple[Move, int]] = []
    score = ""
    for number, line in lines:
        moves_text, score = _split_result(line)
        moves += [(move, number) for move in read_moves(moves_text, number, len(moves))]
    game = Game(size or DEFAULT_SIZE, result=result_of_score(score), root=tree_of_moves(moves))
    fits = all(move == PASS or on_board(move, DEFAULT_SIZE) for move, _number in moves)
    if not size and not fits:
        game.size = _LARGE_SIZE
        game.size_is_guessed = True
    game.check()
    return game


def write(game: Game, number: int = 1) -> str:
    """`number` counts the games of a file. It is written down, so that `read` keeps them apart."""
    moves = game.moves()
    separator = " " if PASS in moves else ""
    comment = f" # game {number}" if number > 1 else ""
    return separator.join(map(str, moves)) + comment + "\n"


def _normalise(text: str) -> str:
    return plain_characters(text).lower()


def _lines(text: str) -> Iterator[NumberedLine]:
    for number, line in numbered_lines(text):
        uncommented = line.partition("#")[0].rstrip()
        if uncommented:
            yield number, uncommented


def _sample(text: str) -> Iterator[NumberedLine]:
    return islice(_lines(text), _SAMPLE_LINES)


def _split_result(line: str) -> tuple[str, str]:
    """The moves, and the score after them if there is one."""
    end = _normalise(line[-_LONGEST_RESULT:]).replace("⁄", "/")
    found = _RESULT.search(end)
    if not found:
        return line, ""
    return line[:-_LONGEST_RESULT] + end[: found.start()], found[1]


def _has_many(text: str) -> bool:
    """A point is repeated, which one game cannot do, and each line is long enough for a game."""
    points: list[str] = []
    for _number, line in _sample(text):
        line_points = _POINT.findall(_normalise(line[:_SAMPLE_CHARACTERS]))
        if len(line_points) < _FEWEST_MOVES_IN_A_GAME:
            return False
        points += line_points
    return len(points) > len(set(points))
