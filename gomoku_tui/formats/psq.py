"""Piskvork's .psq: a header, a move a line, and in tournament files the names and the league."""

import re
from itertools import takewhile
from typing import Final

from gomoku_tui.core.lines import FIVE, Colour
from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE, Move, Point
from gomoku_tui.core.position import as_recorded, line_reader
from gomoku_tui.core.text import clean_text, plain_characters
from gomoku_tui.formats.errors import FormatError, FormatErrorKind
from gomoku_tui.formats.tree import Game, Result, rule_named, tree_of_moves

HEADER: Final = re.compile(r"\s*piskvor\w*\W{1,9}(\d{1,4})\s*[x×]\s*(\d{1,4})(.*)", re.IGNORECASE)
_MOVE: Final = re.compile(r"(-?[0-9]{1,9})[,;\s]++(-?[0-9]{1,9})(?:[,;\s][-0-9.,;\s]*+)?")
_BROKEN_MOVE: Final = re.compile(r"-?[0-9]+\s*[,;:.]|[^,]{0,3},\s*[0-9]|[-0-9\s]{3,}$")
_TRAILER_LINES: Final = 5
_VERDICT: Final = re.compile(r"([012])\s*,\s*([a-z][\w -]+)", re.IGNORECASE)
_FILE_NAME: Final = re.compile(r"\d+_\d+_\d+_([012])\.psq", re.IGNORECASE)
_BY_DIGIT: Final[dict[str, Result]] = {"0": "draw", "1": "black", "2": "white"}


def read(text: str, file_name: str) -> Game:
    numbered = enumerate(map(str.strip, text.replace("\x1a", "").split("\n")), 1)
    (first, heading), *lines = [(number, line) for number, line in numbered if line]
    if not (header := HEADER.match(heading)):
        raise FormatError(FormatErrorKind.UNEXPECTED, heading, line=first)
    size = int(header[1])
    if size != int(header[2]) or not MIN_SIZE <= size <= MAX_SIZE:
        raise FormatError(FormatErrorKind.BAD_SIZE, f"{header[1]}x{header[2]}", line=first)

    moves: list[tuple[Move, int]] = []
    trailer: list[str] = []
    for number, line in lines:
        found = ",," not in line.rstrip(",") and _MOVE.fullmatch(
            plain_characters(line).replace('"', "")
        )
        if found and not trailer:
            moves.append((Point(int(found[1]) - 1, size - int(found[2])), number))
        elif (
            found
            or trailer[_TRAILER_LINES:]
            or (_BROKEN_MOVE.match(line) and not (trailer and _VERDICT.fullmatch(line)))
        ):
            # Piskvork would stop at a damaged move, and lose the rest without a word.
            place, bad = (lines[len(moves)]) if trailer else (number, line)
            raise FormatError(FormatErrorKind.BAD_MOVE, bad, line=place)
        else:
            trailer.append(line)

    game = Game(size, root=tree_of_moves(moves)).checked()
    if verdict := trailer and _VERDICT.fullmatch(trailer[-1]):
        game.rule = rule_named(verdict[2])
        # The verdict's digit tells the engine, and only the file's name its colour.
        named = _FILE_NAME.fullmatch(file_name)
        game.result = "draw" if verdict[1] == "0" else _BY_DIGIT[named[1]] if named else None
    game.result = _five_made(game) or game.result
    if len(trailer) >= 3:
        second_starts = header[3].strip().endswith("1") and not verdict
        game.black, game.white = trailer[1::-1] if second_starts else trailer[:2]
    return game


def write(game: Game) -> str:
    """Up to the first pass, which the format lacks."""
    points = takewhile(lambda move: isinstance(move, Point), game.moves())
    lines = [f"Piskvorky {game.size}x{game.size}, 0:0, 0"]
    lines += [f"{p.x + 1},{game.size - p.y},0" for p in points if isinstance(p, Point)]
    if game.black and game.white:
        names = (clean_text(name.replace(",", " ")) for name in (game.black, game.white))
        lines += [f"_{name}" if _BROKEN_MOVE.match(name) else name or "?" for name in names]
    return "\r\n".join([*lines, "-1", ""])


def _five_made(game: Game) -> Result | None:
    position = as_recorded(game.empty_board(), moves := game.moves())
    if not moves or not isinstance(last := moves[-1], Point):
        return None
    line = line_reader(position, colour := position.to_move.other).winning_line(last)
    if len(line) == FIVE or (line and game.rule):
        return "black" if colour is Colour.BLACK else "white"
    return None
