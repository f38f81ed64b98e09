"""PlayOK's (kurnik's) text, which is like chess's PGN.

Its two columns are the players, not the colours. The header `Black` names the first player, and
the result goes by column too.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Final

from gomoku_tui.core.decision import Choice, NonMove, Proposals
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, PASS, Move, Point
from gomoku_tui.core.rules import Rule
from gomoku_tui.formats.details import Details, set_details
from gomoku_tui.formats.errors import MAX_MAIN_LINE, FormatError, FormatErrorKind
from gomoku_tui.formats.text import NumberedLine, numbered_lines
from gomoku_tui.formats.tree import (
    SCORE_PATTERN,
    Game,
    LazyGame,
    Result,
    result_of_score,
    tree_of_moves,
)

_HEADER: Final = re.compile(r'\[\s*(\w+)\s+["“](.*)["”]\s*\]')
_TOKEN: Final = re.compile(
    rf"(?P<score>{SCORE_PATTERN}|\*)|[0-9]{{1,3}}\."
    r"|(?P<turn>--|black|white|[a-z][0-9]{1,2}\b)|(?P<junk>\S{1,20})"
)
_GAME_TYPE: Final = re.compile(r"(?P<number>[0-9]{1,3})(?:,(?P<size>[0-9]{1,2}))?\b.*")
_SWAP2_NUMBER: Final = "61"
_NO_MOVE: Final = "--"
_SWAP_STONES: Final = 3
_STONES_BEFORE_PROPOSALS: Final = 4
_RENJU_OPENING_STONES: Final = 6
_OPPOSITE: Final[dict[Result | None, Result]] = {"black": "white", "white": "black", "draw": "draw"}


def recognises(head: str) -> bool:
    """A file of chess names White first."""
    names = [found[1] for found in _HEADER.finditer(head) if found[1] in ("Black", "White")]
    return bool(_HEADER.match(head)) and names[:1] == ["Black"]


def read(text: str) -> Iterator[LazyGame]:
    headers: dict[str, str] = {}
    lines: list[NumberedLine] = []
    for number, line in numbered_lines(text):
        header = _HEADER.fullmatch(line)
        if header and (lines or header[1] in headers):
            yield partial(_parse_game, headers, lines)
            headers = {}
            lines = []
        if header:
            headers[header[1]] = header[2].strip()
        elif len(lines) <= 2 * MAX_MAIN_LINE:
            lines.append((number, line))
    yield partial(_parse_game, headers, lines)


class _Replay:
    """Takes the turns in order, and keeps the stones and the opening's choices."""

    def __init__(self, *, is_renju: bool) -> None:
        self.moves: list[tuple[Move, int]] = []
        self.choices: list[NonMove] = []
        self.black_column = 0
        self._is_renju = is_renju
        self._proposed: list[Point] = []

    def take(self, column: int, turn: str, line: int, *, choice_is_ahead: bool) -> None:
        stone_count = len(self.moves)
        if turn in (Choice.BLACK, Choice.WHITE):
            if stone_count > _SWAP_STONES and not self._is_renju:
                self.choices.append(Choice.PLACE_TWO)
            self.choices.append(Choice(turn))
            self.black_column = column if turn == Choice.BLACK else 1 - column
        elif turn == _NO_MOVE:
            is_to_move = column == (self.black_column + stone_count) % 2
            in_opening = choice_is_ahead or (self._is_renju and stone_count < _RENJU_OPENING_STONES)
            if is_to_move and not in_opening:
                self.moves.append((PASS, line))
        elif self._is_renju and stone_count == _STONES_BEFORE_PROPOSALS:
            self._propose_or_pick(column, Point.parse(turn), line)
        else:
            self.moves.append((Point.parse(turn), line))

    def _propose_or_pick(self, column: int, point: Point, line: int) -> None:
        if column == self.black_column:
            self._proposed.append(point)
        elif point in self._proposed:
            self.choices.append(Proposals(tuple(self._proposed)))
            self.moves.append((point, line))
        else:
            raise FormatError(FormatErrorKind.BAD_MOVE, str(point), line=line)


def _parse_game(headers: dict[str, str], lines: list[NumberedLine]) -> Game:
    turns, score = _read_turns(lines)
    words = [turn for turn, _line in turns]
    game = _empty_game(headers, words)
    replay = _Replay(is_renju=game.rule is Rule.RENJU)
    last_choice = max((i for i, word in enumerate(words) if word in tuple(Choice)), default=-1)
    for index, (turn, line) in enumerate(turns):
        replay.take(index % 2, turn, line, choice_is_ahead=index < last_choice)
    game.root = tree_of_moves(replay.moves)
    game.choices = tuple(replay.choices) if game.opening is not Opening.FREE else ()
    game.black = headers.get("Black") or None
    game.white = headers.get("White") or None
    game.result = result_of_score(headers.get("Result", "")) or result_of_score(score)
    if replay.black_column:
        game.black, game.white = game.white, game.black
        game.result = _OPPOSITE.get(game.result)
    set_details(game, Details(*(headers.get(name, "") for name in ("Event", "Round", "Date"))))
    game.check()
    return game


def _read_turns(lines: list[NumberedLine]) -> tuple[list[tuple[str, int]], str]:
    turns: list[tuple[str, int]] = []
    score = ""
    for number, line in lines:
        for token in _TOKEN.finditer(line.lower()):
            if token["junk"] or (score and token["turn"]):
                raise FormatError(FormatErrorKind.BAD_MOVE, token[0], line=number)
            if len(turns) > MAX_MAIN_LINE:
                raise FormatError(FormatErrorKind.TOO_LARGE, line=number)
            score = token["score"] or score
            if token["turn"]:
                turns.append((token["turn"], number))
    return turns, score


def _empty_game(headers: dict[str, str], words: list[str]) -> Game:
    """In Renju the first player lays three stones, while the other's column has no move."""
    game_type = _GAME_TYPE.fullmatch(headers.get("GameType", ""))
    size = int(game_type["size"]) if game_type and game_type["size"] else DEFAULT_SIZE
    is_swap2 = bool(game_type and game_type["number"] == _SWAP2_NUMBER)
    if is_swap2 and not MIN_SIZE <= size <= MAX_SIZE:
        raise FormatError(FormatErrorKind.BAD_SIZE, str(size))
    if is_swap2:
        return Game(size, Rule.STANDARD, opening=Opening.SWAP2)
    if words[1:2] == [_NO_MOVE]:
        return Game(rule=Rule.RENJU, opening=Opening.RIF)
    if not re.fullmatch(rf"{SCORE_PATTERN}|\*|", headers.get("Result", "")):  # Such as Reversi's.
        raise FormatError(FormatErrorKind.UNKNOWN_FORMAT)
    has_choice = any(word in tuple(Choice) for word in words)
    return Game(opening=Opening.SWAP2 if has_choice else Opening.FREE)
