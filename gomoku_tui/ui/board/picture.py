"""What there is to see on each point, whatever the size of the stones."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import PASS, Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.round import Round
from gomoku_tui.core.threats import threats

Paint = Literal[
    "wood",
    "line",
    "label",
    "black",
    "white",
    "cursor",
    "last",
    "lit",
    "alert",
    "foul",
    "barred",
    "four",
    "three",
    "outside",
]


class Spot(NamedTuple):
    stone: Colour | None = None
    ground: Paint = "wood"
    text: str = ""  # A move number on a stone, or a mark on an empty point.
    ink: Paint = "alert"  # The colour of a mark.
    last: bool = False


@dataclass(frozen=True, slots=True)
class Overlays:
    numbers: bool = False
    threats: bool = False
    foul: tuple[Point, ...] = ()  # The lines that make the point just tried forbidden.
    hint: Point | None = None


@dataclass(slots=True)
class Picture:
    size: int
    spots: Mapping[Point, Spot] = field(default_factory=dict)

    @property
    def last(self) -> Point | None:
        return next((point for point, spot in self.spots.items() if spot.last), None)

    def mark(self, points: Iterable[Point], **changes: Any) -> None:
        marked = {point: self.spots.get(point, Spot())._replace(**changes) for point in points}
        self.spots = {**self.spots, **marked}


def paint_of(colour: Colour) -> Paint:
    return "black" if colour is Colour.BLACK else "white"


def picture_of(position: Position, overlays: Overlays) -> Picture:
    numbers = enumerate(position.moves if overlays.numbers else (), 1)
    texts = {move: str(number) for number, move in numbers}
    spots = {p: Spot(colour, text=texts.get(p, "")) for p, colour in position.stones.items()}
    picture = Picture(position.size, spots)
    if last := last_stone(position):
        picture.mark([last], ground="last", last=True)
    if position.outcome:
        picture.mark(position.outcome.line, ground="lit")
        return picture
    for threat in threats(position) if overlays.threats else ():
        picture.mark(threat.shape.stones, ground="four" if threat.length == 4 else "three")
        picture.mark(threat.shape.completions, text=str(threat.length), ink=paint_of(threat.colour))
    if position.to_move is Colour.BLACK:
        picture.mark(position.forbidden_points(), text="×", ink="alert")
    picture.mark(overlays.foul, ground="foul")
    if overlays.hint:
        picture.mark([overlays.hint], ground="lit", text="*", ink="white")
    return picture


def picture_of_line(position: Position, line: Iterable[Move]) -> Picture:
    """The position, and numbered on it the moves that follow."""
    picture, colour = picture_of(position, Overlays()), position.to_move
    for number, move in enumerate(line, 1):
        if move != PASS:
            picture.mark(
                [move], stone=colour, text=str(number), ground="lit" if number == 1 else "wood"
            )
        colour = colour.other
    return picture


def picture_of_round(round: Round, overlays: Overlays) -> Picture:
    picture = picture_of(round.position, overlays)
    if not round.outcome:
        picture.mark(round.barred_points, ground="barred")
    return picture


def last_stone(position: Position) -> Point | None:
    return next((move for move in reversed(position.moves) if move != PASS), None)
