"""All that the review screen shows at one moment, and its picture of the board."""

from dataclasses import dataclass
from enum import Enum, auto

from gomoku_tui.core.point import Move, Point, parse_move
from gomoku_tui.core.position import Position
from gomoku_tui.formats.tree import Game
from gomoku_tui.gomocup.request import Line
from gomoku_tui.study.review import Mistake, Review
from gomoku_tui.study.tactics import winning_chance
from gomoku_tui.ui.board.scene import Overlays, Scene, paint_of, scene_of, scene_of_line


class Sketch(Enum):
    """Which line of a mistake is drawn."""

    NONE = auto()
    BETTER = auto()
    ALLOWED = auto()


@dataclass(frozen=True, slots=True, eq=False)
class View:
    game: Game
    position: Position
    comment: str
    alternatives: tuple[Move, ...]
    move: int | None  # How far into the main line, or None off it.
    listed: tuple[Move, ...]  # All of the main line, or off it the moves so far.
    review: Review
    progress: float | None  # While the review runs.
    lines: tuple[Line, ...] | None  # While the analysis runs.
    sketch: Sketch

    @property
    def mistake(self) -> Mistake | None:
        return self.review.mistake_at(self.move) if self.move else None

    def scene(self, overlays: Overlays) -> Scene:
        mistake, position = self.mistake, self.position
        if mistake and self.sketch is Sketch.BETTER:
            scene = scene_of_line(position.undo(), map(parse_move, mistake.better))
            if isinstance(played := position.moves[-1], Point):
                scene.mark([played], ground="foul")
                if not scene.spots[played].stone:
                    scene.mark([played], text="?", ink=paint_of(position.to_move.other))
            return scene
        if mistake and mistake.allowed and self.sketch is Sketch.ALLOWED:
            return scene_of_line(position, map(parse_move, mistake.allowed.line))
        scene = scene_of(position, overlays)
        for move in self.alternatives:
            if isinstance(move, Point) and move not in position.stones:
                scene.mark([move], text="+", ink=paint_of(position.to_move))
        for line in self.lines or ():
            if isinstance(move := line.moves[0], Point):
                ground = "lit" if line.rank == 1 else "three"
                scene.mark([move], text=_label(line), ink="black", ground=ground)
        return scene


def _label(line: Line) -> str:
    """Two characters, which the smallest points hold."""
    if line.plies:
        return "W" if line.plies > 0 else "L"
    return f"{100 * winning_chance(line.score, 0):.0f}"
