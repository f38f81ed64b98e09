"""What there is to see on each point, whatever the size of the stones."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from string import ascii_uppercase
from typing import Any, NamedTuple

from rich.cells import cell_len

from gomoku_tui.core.lines import DIRECTIONS, Colour, Direction, Line, step
from gomoku_tui.core.plan import PickDue
from gomoku_tui.core.point import PASS, Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.round import Round
from gomoku_tui.core.text import clean_text
from gomoku_tui.core.threats import threats
from gomoku_tui.ui.board.palette import Paint


class Spot(NamedTuple):
    stone: Colour | None = None
    ground: Paint = "wood"  # Any other paint highlights the point.
    text: str = ""  # A move number on a stone, or a mark on an empty point.
    ink: Paint = "alert"  # The colour of a mark.
    last: bool = False  # The last stone placed.
    links: frozenset[Direction] = frozenset()  # Towards its neighbours in a winning line.
    cursor: bool = False
    hover: bool = False
    ghost: Colour | None = None  # The stone that a click would place.
    in_area: bool = False  # Its ground is part of a larger highlight.


Spots = Mapping[Point, Spot]


@dataclass(frozen=True, slots=True)
class Overlays:
    numbers: bool = False
    threats: bool = False
    foul: tuple[Point, ...] = ()  # The stones that speak against the point just tried.
    hint_area: tuple[Point, ...] = ()
    hint_line: tuple[Move, ...] = ()

    def for_next_position(self) -> "Overlays":
        return Overlays(self.numbers, self.threats)


@dataclass(slots=True)
class Scene:
    size: int
    spots: Spots = field(default_factory=dict)
    to_move: Colour | None = None

    @property
    def last(self) -> Point | None:
        return next((point for point, spot in self.spots.items() if spot.last), None)

    def mark(self, points: Iterable[Point], **changes: Any) -> None:
        marked = {point: self.spots.get(point, Spot())._replace(**changes) for point in points}
        self.spots = {**self.spots, **marked}


def changed_points(old: Spots, new: Spots) -> set[Point]:
    return {point for point, _spot in old.items() ^ new.items()}


def paint_of(colour: Colour) -> Paint:
    return "black" if colour is Colour.BLACK else "white"


def scene_of(position: Position, overlays: Overlays) -> Scene:
    numbers = {}
    if overlays.numbers:
        numbers = {move: str(number) for number, move in enumerate(position.moves, 1)}
    spots = {
        point: Spot(colour, text=numbers.get(point, ""))
        for point, colour in position.stones.items()
    }
    scene = Scene(position.size, spots, position.to_move)
    last = last_stone(position)
    if last:
        scene.mark([last], last=True)
    if position.outcome:
        _mark_line(scene, position.outcome.line)
        return scene
    for threat in threats(position) if overlays.threats else ():
        scene.mark(threat.shape.stones, ground="four" if threat.length == 4 else "three")
        scene.mark(threat.shape.completions, text=str(threat.length), ink=paint_of(threat.colour))
    if position.to_move is Colour.BLACK:
        scene.mark(position.forbidden_points(), text="×", ink="alert")
    scene.mark(overlays.foul, ground="foul")
    scene.mark(overlays.hint_area, ground="three", in_area=True)
    _mark_hint(scene, overlays.hint_line, position.to_move)
    return scene


def _mark_hint(scene: Scene, line: tuple[Move, ...], colour: Colour) -> None:
    """With marks and not with stones, because the player goes on from this position."""
    for number, move in enumerate(line, 1):
        if move != PASS and number == 1:
            scene.mark([move], ground="lit", text="*", ink="white")
        elif move != PASS:
            scene.mark([move], ground="three", text=str(number), ink=paint_of(colour))
        colour = colour.other


def _mark_line(scene: Scene, line: Line) -> None:
    both_ways = [*DIRECTIONS, *((-x, -y) for x, y in DIRECTIONS)]
    for stone in line:
        links = frozenset(way for way in both_ways if step(stone, way, 1) in line)
        scene.mark([stone], ground="lit", links=links)


def scene_of_line(position: Position, line: Iterable[Move]) -> Scene:
    """The position, and numbered on it the moves that follow."""
    scene = scene_of(position, Overlays())
    colour = position.to_move
    for number, move in enumerate(line, 1):
        if move != PASS:
            ground = "lit" if number == 1 else "wood"
            scene.mark([move], stone=colour, text=str(number), ground=ground)
        colour = colour.other
    return scene


def scene_of_better_line(before: Position, played: Move, line: Iterable[Move]) -> Scene:
    scene = scene_of_line(before, line)
    if isinstance(played, Point):
        scene.mark([played], ground="foul")
        if not scene.spots[played].stone:
            scene.mark([played], text="?", ink=paint_of(before.to_move))
    return scene


def scene_of_round(round: Round, overlays: Overlays, proposed: tuple[Point, ...] = ()) -> Scene:
    """`proposed` are the fifth moves that are marked, and not yet submitted."""
    scene = scene_of(round.position, overlays)
    if round.outcome:
        return scene
    due = round.due
    if isinstance(due, PickDue):  # Shading all other points would hide the lines between them.
        mark_proposals(scene, due.points)
    else:
        scene.mark(round.barred_points, ground="barred")
        mark_proposals(scene, proposed)
    scene.mark(overlays.foul, ground="foul")
    return scene


def lettered(points: Iterable[Point]) -> dict[str, Point]:
    return dict(zip(ascii_uppercase, points, strict=False))


def mark_proposals(scene: Scene, points: Iterable[Point]) -> None:
    """By letters, which are not taken for the numbers of moves."""
    for letter, point in lettered(points).items():
        if not scene.spots.get(point, Spot()).text:  # A hint's mark stays.
            scene.mark([point], ground="three", text=letter, ink="black")


def add_markup(scene: Scene, labels: Mapping[Point, str], marks: Iterable[Point]) -> None:
    scene.mark(marks, ground="four")
    for point, label in labels.items():
        scene.mark([point], text=_short_label(label), ink="black")


def _short_label(label: str) -> str:
    """What fits on a point: three narrow characters, or one wide."""
    visible = [each for each in clean_text(label) if each.isprintable() and cell_len(each)]
    narrow = "".join(takewhile(lambda each: cell_len(each) == 1, visible[:3]))
    return narrow or "".join(visible[:1])


def last_stone(position: Position) -> Point | None:
    return next((move for move in reversed(position.moves) if move != PASS), None)
