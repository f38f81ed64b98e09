"""Names for the screens. A screen opens another feature's by its route, to avoid import circles.

This module does not import Textual, so a command can choose its first screen before that is loaded.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from gomoku_tui.core.match import Match
from gomoku_tui.formats.tree import LazyGame
from gomoku_tui.play.lobby import Lobby
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.seat_requests import SeatRequest


class Menu(StrEnum):
    """The screens that need no arguments."""

    TWO_PLAYERS = auto()
    COMPUTER = auto()
    HOST = auto()
    JOIN = auto()
    PUZZLES = auto()
    REVIEW = auto()
    HISTORY = auto()
    SETTINGS = auto()


@dataclass(frozen=True, slots=True)
class LocalGame:
    session: GameSession


@dataclass(frozen=True, slots=True)
class ServerLobby:
    lobby: Lobby
    seat_request: SeatRequest | None = None  # Leads on to a table.


@dataclass(frozen=True, slots=True)
class MatchReview:
    """Opening it may raise `StorageError`."""

    match: Match
    match_id: int | None
    at_end: bool = False


@dataclass(frozen=True, slots=True)
class GameFile:
    """A list to choose from, or the review of an only game. Opening it may raise `FormatError`."""

    games: list[LazyGame]
    source: str = ""


Route = Menu | LocalGame | ServerLobby | MatchReview | GameFile
