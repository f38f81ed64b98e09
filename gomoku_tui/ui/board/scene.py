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
class Scene:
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


def scene_of(position: Position, overlays: Overlays) -> Scene:
    numbers = enumerate(position.moves if overlays.numbers else (), 1)
    texts = {move: str(number) for number, move in numbers}
    spots = {p: Spot(colour, text=texts.get(p, "")) for p, colour in position.stones.items()}
    scene = Scene(position.size, spots)
    if last := last_stone(position):
        scene.mark([last], ground="last", last=True)
    if position.outcome:
        scene.mark(position.outcome.line, ground="lit")
        return scene
    for threat in threats(position) if overlays.threats else ():
        scene.mark(threat.shape.stones, ground="four" if threat.length == 4 else "three")
        scene.mark(threat.shape.completions, text=str(threat.length), ink=paint_of(threat.colour))
    if position.to_move is Colour.BLACK:
        scene.mark(position.forbidden_points(), text="×", ink="alert")
    scene.mark(overlays.foul, ground="foul")
    if overlays.hint:
        scene.mark([overlays.hint], ground="lit", text="*", ink="white")
    return scene


def scene_of_line(position: Position, line: Iterable[Move]) -> Scene:
    """The position, and numbered on it the moves that follow."""
    scene, colour = scene_of(position, Overlays()), position.to_move
    for number, move in enumerate(line, 1):
        if move != PASS:
            scene.mark(
                [move], stone=colour, text=str(number), ground="lit" if number == 1 else "wood"
            )
        colour = colour.other
    return scene


def scene_of_round(round: Round, overlays: Overlays) -> Scene:
    scene = scene_of(round.position, overlays)
    if not round.outcome:
        scene.mark(round.barred_points, ground="barred")
    return scene


def last_stone(position: Position) -> Point | None:
    return next((move for move in reversed(position.moves) if move != PASS), None)
