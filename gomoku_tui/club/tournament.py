"""Who plays in a tournament, whom they have met, and with what result.

The server stores these structs as they are. A field may be added, with a default.
"""

from collections.abc import Iterator
from enum import StrEnum
from typing import Final, NamedTuple

from msgspec import Struct

Pair = tuple[int, int | None]  # Who moves first, and who second. A bye has no second.


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    ARENA = "arena"


class Result(StrEnum):
    FIRST_WINS = "1-0"
    SECOND_WINS = "0-1"
    DRAW = "1/2"
    BOTH_LOSE = "0-0"


class Ending(StrEnum):
    COMPLETE = "complete"
    TIME_UP = "time_up"
    NO_PAIRING = "no_pairing"
    TOO_FEW_PLAYERS = "too_few_players"
    BY_ORGANISER = "by_organiser"


_POINTS: Final = {
    Result.FIRST_WINS: (1.0, 0.0),
    Result.SECOND_WINS: (0.0, 1.0),
    Result.DRAW: (0.5, 0.5),
    Result.BOTH_LOSE: (0.0, 0.0),
}


class Entrant(Struct):
    account: str
    withdrawn: bool = False


class Pairing(Struct, array_like=True):
    """A player is an index into the tournament's entrants."""

    round: int
    first: int
    second: int | None
    result: Result | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


class Game(NamedTuple):
    """A pairing as one of its players sees it."""

    round: int
    opponent: int | None  # None for a bye.
    moved_first: bool
    points: float | None  # None while it is being played.


class Tournament(Struct, kw_only=True):
    system: System
    rounds: int  # In an arena, the most games that one player gets.
    entrants: list[Entrant] = []
    pairings: list[Pairing] = []
    ending: Ending | None = None

    @property
    def round(self) -> int:
        """The latest that has been paired. In an arena, each batch of pairings counts as one."""
        return self.pairings[-1].round if self.pairings else 0

    @property
    def active_players(self) -> list[int]:
        return [player for player, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    @property
    def open_pairings(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.result]

    def player_of(self, account: str) -> int | None:
        accounts = [entrant.account for entrant in self.entrants]
        return accounts.index(account) if account in accounts else None

    def add_round(self, pairs: list[Pair]) -> None:
        round = self.round + 1
        for first, second in pairs:
            result = Result.FIRST_WINS if second is None else None
            self.pairings.append(Pairing(round, first, second, result))

    def games(self) -> list[list[Game]]:
        """Each player's, in order."""
        games: list[list[Game]] = [[] for _entrant in self.entrants]
        for pairing in self.pairings:
            for player, game in _sides(pairing):
                games[player].append(game)
        return games


def points_in(games: list[Game]) -> float:
    return sum((game.points or 0.0 for game in games), 0.0)


def first_move_balance(games: list[Game]) -> int:
    """How many more times the player has moved first than second."""
    return sum(1 if game.moved_first else -1 for game in games if game.opponent is not None)


def in_order_of_play(one: int, other: int, games: list[list[Game]]) -> Pair:
    """First is who has had fewer first moves, or else who was second more recently."""

    def claim(player: int) -> tuple[int, list[bool]]:
        played = [game for game in games[player] if game.opponent is not None]
        return first_move_balance(played), [game.moved_first for game in reversed(played)]

    return (one, other) if claim(one) <= claim(other) else (other, one)


def result_of(winner: int | None) -> Result:
    """By the winner's seat. Seat 0 moves first."""
    return {0: Result.FIRST_WINS, 1: Result.SECOND_WINS, None: Result.DRAW}[winner]


def _sides(pairing: Pairing) -> Iterator[tuple[int, Game]]:
    first_points, second_points = _POINTS[pairing.result] if pairing.result else (None, None)
    yield pairing.first, Game(pairing.round, pairing.second, True, first_points)
    if pairing.second is not None:
        yield pairing.second, Game(pairing.round, pairing.first, False, second_points)
