"""Piskvork's .psq: a header, a move a line, and a trailer.

In a tournament's file the trailer has the two names and, last, a verdict such as `1,Renju`.
"""

import re
from itertools import islice
from typing import Final

from gomoku_tui.core.lines import FIVE, Colour
from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE, Move, Point
from gomoku_tui.core.position import as_recorded, line_reader
from gomoku_tui.core.text import clean_text, plain_characters
from gomoku_tui.formats.errors import MAX_MAIN_LINE, FormatError, FormatErrorKind
from gomoku_tui.formats.text import NumberedLine, numbered_lines
from gomoku_tui.formats.tree import Game, Result, rule_named, tree_of_moves

HEADER: Final = re.compile(
    r"\s*piskvor\w*\W{1,9}(?P<width>\d{1,4})\s*[x×]\s*(?P<height>\d{1,4})(?P<rest>.*)",
    re.IGNORECASE,
)
_MOVE: Final = re.compile(
    r"(?P<column>-?[0-9]{1,9})[,;\s]++(?P<row>-?[0-9]{1,9})(?:[,;\s][-0-9.,;\s]*+)?"
)
_DAMAGED_MOVE: Final = re.compile(r"-?[0-9]+\s*[,;:.]|[^,]{0,3},\s*[0-9]|[-0-9\s]{3,}$")
_EMPTY_ROW: Final = re.compile(r'[,;"\s]+')  # As a spreadsheet saves it.
_VERDICT: Final = re.compile(r"(?P<winner>[012]) *[,;\t]\s*(?P<league>[^\W\d_].+)")
_FILE_NAME: Final = re.compile(r"\d+_\d+_\d+_(?P<result>[012])\.psq", re.IGNORECASE)
_FILE_NAME_RESULTS: Final[dict[str, Result]] = {"0": "draw", "1": "black", "2": "white"}
_DOS_END_OF_FILE: Final = "\x1a"
_MAX_TRAILER_LINES: Final = 6
_TRAILER_LINES_WITH_NAMES: Final = 3
_MAX_LINES: Final = MAX_MAIN_LINE + _MAX_TRAILER_LINES
_MAX_LINE_LENGTH: Final = 10_000


def read(text: str, file_name: str) -> Game:
    lines = _non_empty_lines(text)
    header_number, header_text = lines[0]
    header = HEADER.match(header_text)
    if not header:
        raise FormatError(FormatErrorKind.UNEXPECTED, header_text, line=header_number)
    size = int(header["width"])
    if size != int(header["height"]) or not MIN_SIZE <= size <= MAX_SIZE:
        size_text = f"{header['width']}x{header['height']}"
        raise FormatError(FormatErrorKind.BAD_SIZE, size_text, line=header_number)

    moves, trailer = _split_moves_and_trailer(lines[1:], size)
    game = Game(size, root=tree_of_moves(moves))
    game.check()

    trailer = _up_to_verdict(trailer)
    verdict = _VERDICT.fullmatch(trailer[-1]) if trailer else None
    if verdict:
        game.rule = rule_named(verdict["league"])
        game.result = _stated_result(verdict["winner"], file_name)
    game.result = _result_on_board(game) or game.result
    if len(trailer) >= _TRAILER_LINES_WITH_NAMES:
        second_player_starts = header["rest"].strip().endswith("1") and not verdict
        if second_player_starts:
            game.white, game.black = trailer[:2]
        else:
            game.black, game.white = trailer[:2]
    return game


def write(game: Game) -> str:
    """The format has no pass, so the moves end at the first one."""
    lines = [f"Piskvorky {game.size}x{game.size}, 0:0, 0"]
    for move in game.moves():
        if not isinstance(move, Point):
            break
        lines.append(f"{move.x + 1},{game.size - move.y},0")
    if game.black and game.white:
        lines += [_name_line(game.black), _name_line(game.white)]
    lines.append("-1")
    return "\r\n".join(lines) + "\r\n"


def _non_empty_lines(text: str) -> list[NumberedLine]:
    all_lines = numbered_lines(text.replace(_DOS_END_OF_FILE, ""))
    filled = ((number, line) for number, line in all_lines if not _EMPTY_ROW.fullmatch(line))
    lines = list(islice(filled, _MAX_LINES + 1))
    if len(lines) > _MAX_LINES or max(len(line) for _number, line in lines) > _MAX_LINE_LENGTH:
        raise FormatError(FormatErrorKind.TOO_LARGE)
    return lines


def _split_moves_and_trailer(
    lines: list[NumberedLine], size: int
) -> tuple[list[tuple[Move, int]], list[str]]:
    """A damaged move is an error. Taking it for the trailer would drop the later moves unseen."""
    moves: list[tuple[Move, int]] = []
    for number, line in lines:
        point = _parse_point(line, size)
        if point is None:
            break
        moves.append((point, number))

    rest = lines[len(moves) :]
    _check_trailer(rest, size)
    return moves, [line for _number, line in rest]


def _parse_point(line: str, size: int) -> Point | None:
    has_empty_field = ",," in line.rstrip(",")
    move = _MOVE.fullmatch(plain_characters(line).replace('"', ""))
    if has_empty_field or not move:
        return None
    return Point(int(move["column"]) - 1, size - int(move["row"]))


def _check_trailer(lines: list[NumberedLine], size: int) -> None:
    is_too_long = len(lines) > _MAX_TRAILER_LINES
    has_later_moves = is_too_long or any(_parse_point(line, size) for _number, line in lines)
    for index, (number, line) in enumerate(lines):
        is_verdict = index > 0 and _VERDICT.fullmatch(line)
        is_damaged = _DAMAGED_MOVE.match(line) and not is_verdict
        if has_later_moves or is_damaged:
            raise FormatError(FormatErrorKind.BAD_MOVE, line, line=number)


def _up_to_verdict(trailer: list[str]) -> list[str]:
    """Without the remarks that someone added below it."""
    for count, line in enumerate(trailer, 1):
        verdict = _VERDICT.fullmatch(line)
        if verdict and rule_named(verdict["league"]):
            return trailer[:count]
    return trailer


def _stated_result(winner: str, file_name: str) -> Result | None:
    """The verdict tells which engine won, but only the file's name tells its colour."""
    if winner == "0":
        return "draw"
    name = _FILE_NAME.fullmatch(file_name)
    return _FILE_NAME_RESULTS[name["result"]] if name else None


def _result_on_board(game: Game) -> Result | None:
    """The winner, if the last move made five. An overline counts only if the rule is known."""
    moves = game.moves()
    last_move = moves[-1] if moves else None
    if not isinstance(last_move, Point):
        return None
    position = as_recorded(game.empty_board(), moves)
    mover = position.to_move.other
    line = line_reader(position, mover).winning_line(last_move)
    if len(line) == FIVE or (line and game.rule):
        return "black" if mover is Colour.BLACK else "white"
    return None


def _name_line(name: str) -> str:
    """The name, changed so that it cannot be read as a move or an empty row."""
    line = clean_text(name.replace(",", " "))
    if _DAMAGED_MOVE.match(line) or _EMPTY_ROW.fullmatch(line):
        return f"_{line}"
    return line or "?"
