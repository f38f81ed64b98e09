"""What a player gives in answer to what is due. `str` writes it, and `parse_decision` reads it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Final

from gomoku_tui.core.point import Move, Point, parse_move


class Choice(StrEnum):
    BLACK = "black"
    WHITE = "white"
    PLACE_TWO = "place-two"


@dataclass(frozen=True, slots=True)
class Declaration:
    """How many fifth moves Black is to propose."""

    count: int

    def __str__(self) -> str:
        return f"declare:{self.count}"


@dataclass(frozen=True, slots=True)
class Proposals:
    """Fifth moves. The one that is picked follows as an ordinary move."""

    points: tuple[Point, ...]

    def __str__(self) -> str:
        return "propose:" + ",".join(map(str, self.points))


NonMove = Choice | Declaration | Proposals
Decision = Move | NonMove

_CHOICES: Final = {choice.value: choice for choice in Choice}


@lru_cache(maxsize=2048)
def parse_decision(text: str) -> Decision:
    """Raises `ValueError`."""
    kind, _colon, value = text.partition(":")
    if kind == "declare":
        return Declaration(int(value))
    if kind == "propose":
        return Proposals(tuple(map(Point.parse, value.split(","))))
    return _CHOICES.get(text) or parse_move(text)
