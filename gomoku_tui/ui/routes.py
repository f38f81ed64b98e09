"""Names for the screens. A screen opens another feature's by its route, to avoid import circles.

This module does not import Textual, so a command can choose its first screen before that is loaded.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gomoku_tui.core.match import Match
from gomoku_tui.core.symmetry import Symmetry
from gomoku_tui.formats.tree import LazyGame
from gomoku_tui.learn.themes import Theme
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.seat_requests import SeatRequest

if TYPE_CHECKING:  # These would slow every start.
    from gomoku_tui.learn.lesson import Lesson
    from gomoku_tui.protocol.club_access import ClubLobby
    from gomoku_tui.study.review import MainLine, Mistake, Review
    from gomoku_tui.study.summary import Topic


class Menu(StrEnum):
    """The screens that need no arguments."""

    TWO_PLAYERS = auto()
    COMPUTER = auto()
    HOST = auto()
    JOIN = auto()
    LESSONS = auto()
    PUZZLES = auto()
    DAILY_PUZZLE = auto()
    PUZZLE_RUN = auto()
    PROGRESS = auto()
    REVIEW = auto()
    EMPTY_BOARD = auto()
    EXPLORER = auto()
    HISTORY = auto()
    SETTINGS = auto()


@dataclass(frozen=True, slots=True)
class LocalGame:
    session: GameSession


@dataclass(frozen=True, slots=True)
class ServerLobby:
    lobby: "ClubLobby"
    seat_request: SeatRequest | None = None  # Leads on to a table.


class ReviewStart(NamedTuple):
    round: int
    move_number: int
    symmetry: Symmetry


@dataclass(frozen=True, slots=True)
class MatchReview:
    """Opening it may raise `StorageError`."""

    match: Match
    match_id: int | None
    at_end: bool = False
    own_seats: tuple[int, ...] | None = None  # None if only the match can tell.
    start: ReviewStart | None = None


@dataclass(frozen=True, slots=True)
class GameFile:
    """A list to choose from, or the review of an only game. Opening it may raise `FormatError`."""

    games: list[LazyGame]
    source: str = ""
    path: Path | None = None


@dataclass(frozen=True, slots=True)
class ThemePuzzles:
    theme: Theme


@dataclass(frozen=True, slots=True)
class OneLesson:
    lesson: "Lesson"


@dataclass(frozen=True, slots=True)
class NextLesson:
    """The first that is not done: of the course, or on the topic."""

    topic: "Topic | None" = None


@dataclass(frozen=True, slots=True)
class MistakePractice:
    game: "MainLine"
    review: "Review"
    mistakes: "list[Mistake]"
    names: tuple[str, str]


Exercises = ThemePuzzles | OneLesson | NextLesson | MistakePractice
Route = Menu | LocalGame | ServerLobby | MatchReview | GameFile | Exercises
