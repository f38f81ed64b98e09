"""A puzzle, and the collection of them."""

import hashlib
from datetime import date
from functools import cache
from pathlib import Path
from typing import Final, Self

import msgspec

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import DEFAULT_SIZE, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.rules import Rule
from gomoku_tui.learn.exercise import Exercise, Goal
from gomoku_tui.learn.themes import Theme
from gomoku_tui.study.wins import Motif, Win

COLLECTION: Final = Path(__file__).with_name("puzzles.jsonl")
_BASE_RATING: Final = 400
_RATING_PER_MOVE: Final = 130
_RATING_FOR_THREES: Final = 250
_DAILY_RATINGS: Final = range(900, 1500)


_THEME_OF_MOTIF: Final = {
    Motif.FIVE: Theme.SHORT,
    Motif.OPEN_FOUR: Theme.SHORT,
    Motif.DOUBLE_FOUR: Theme.SHORT,
    Motif.FOUR_THREE: Theme.FOUR_THREE,
    Motif.DOUBLE_THREE: Theme.DOUBLE_THREE,
    Motif.FORBIDDEN: Theme.FORBIDDEN,
    Motif.FOURS: Theme.FOURS,
    Motif.THREATS: Theme.THREATS,
    Motif.FORCED: Theme.THREATS,
}


class Puzzle(msgspec.Struct, frozen=True, omit_defaults=True):
    """This is also its stored form: a field may be added, with a default."""

    black: str  # Its stones, such as "h8 i9".
    white: str
    to_move: Colour
    win: Win  # In a defence, the opponent's: what it would play if it were to move.
    size: int = DEFAULT_SIZE
    rule: Rule = Rule.FREESTYLE
    missed_by: str = ""  # The player's name, if it comes from a reviewed game.
    defence: str = ""  # The only move that holds.
    difficulty: int = 0  # As `tools/make_puzzles.py` measures it.

    @classmethod
    def of(cls, position: Position, win: Win, *, missed_by: str = "", defence: str = "") -> Self:
        return cls(
            black=_stones_text(position, Colour.BLACK),
            white=_stones_text(position, Colour.WHITE),
            to_move=position.to_move,
            win=win,
            size=position.size,
            rule=position.rule,
            missed_by=missed_by,
            defence=defence,
        )

    @property
    def key(self) -> str:
        facts = (self.black, self.white, self.to_move, self.size, self.rule)
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]

    @property
    def theme(self) -> Theme:
        return Theme.DEFENCE if self.defence else _THEME_OF_MOTIF[self.win.motif]

    @property
    def stone_count(self) -> int:
        return len(self.black.split()) + len(self.white.split())

    @property
    def rating(self) -> int:
        """One from a player's game is not measured. Its length gives a rough figure."""
        if self.difficulty:
            return self.difficulty
        rating = _BASE_RATING + _RATING_PER_MOVE * self.win.moves
        if self.theme in (Theme.DOUBLE_THREE, Theme.THREATS):
            rating += _RATING_FOR_THREES
        return rating

    def position(self) -> Position:
        return Position.from_stones(
            self.black.split(),
            self.white.split(),
            rule=self.rule,
            size=self.size,
            to_move=self.to_move,
        )

    def exercise(self) -> Exercise:
        if self.defence:
            return Exercise(self.position(), Goal.DEFEND, (Point.parse(self.defence),))
        return Exercise(self.position(), Goal.WIN, self.win.parsed_line)


def _stones_text(position: Position, colour: Colour) -> str:
    points = sorted(point for point, stone in position.stones.items() if stone is colour)
    return " ".join(map(str, points))


@cache
def collection() -> dict[str, Puzzle]:
    """By key, from the easiest to the hardest."""
    puzzles = msgspec.json.Decoder(Puzzle).decode_lines(COLLECTION.read_bytes())
    return {puzzle.key: puzzle for puzzle in puzzles}


def daily_puzzle(day: date) -> Puzzle:
    """It depends on nothing but the day and the collection."""
    candidates = [puzzle for puzzle in collection().values() if puzzle.rating in _DAILY_RATINGS]
    digest = hashlib.sha256(day.isoformat().encode()).digest()
    return candidates[int.from_bytes(digest) % len(candidates)]
