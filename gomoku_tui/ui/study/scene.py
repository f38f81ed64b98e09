"""The review screen's picture of the board."""

from dataclasses import replace
from typing import Final

from gomoku_tui.core.decision import Proposals
from gomoku_tui.core.point import Point, parse_move
from gomoku_tui.core.position import Position
from gomoku_tui.gomocup.request import Line
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.explorer import Statistics
from gomoku_tui.study.review import Mistake, MistakeKind
from gomoku_tui.study.solver import Defences
from gomoku_tui.study.tactics import winning_chance
from gomoku_tui.ui.board.scene import (
    Overlays,
    Scene,
    add_markup,
    mark_proposals,
    paint_of,
    scene_of,
    scene_of_better_line,
    scene_of_line,
)
from gomoku_tui.ui.study.view import MistakeLine, View

_MOST_RANKED: Final = 9


def scene_of_view(view: View, overlays: Overlays) -> Scene:
    mistake = view.mistake
    position = view.position
    finding = view.finding
    if view.stepped_line:
        return scene_of_line(position, view.stepped_line.moves[: view.stepped_line.count])
    if mistake and view.mistake_line is MistakeLine.BETTER:
        return _scene_of_better_line(position, mistake)
    if mistake and mistake.allowed and view.mistake_line is MistakeLine.ALLOWED:
        return scene_of_line(position, map(parse_move, mistake.allowed.line))
    if finding and finding.solution and finding.solution.line:
        return scene_of(position, replace(overlays, hint_line=finding.solution.line))
    scene = scene_of(position, overlays)
    _mark_notes(scene, view)
    if view.exploration and view.exploration.statistics:
        _mark_played(scene, view.exploration.statistics)
    scene.mark(view.barred, ground="barred", text="-", ink="black")
    if finding and finding.defences:
        _mark_defences(scene, position, finding.defences)
    for line in view.analysis.lines if view.analysis else ():
        move = line.moves[0]
        if isinstance(move, Point):
            ground = "lit" if line.rank == 1 else "three"
            scene.mark([move], text=_label(line), ink="black", ground=ground)
    return scene


def _mark_notes(scene: Scene, view: View) -> None:
    """In a game, the move that was played next is not given away."""
    notes = view.notes
    for move in notes.continuations if view.is_library else notes.variations:
        if isinstance(move, Point) and move not in view.position.stones:
            scene.mark([move], text="+", ink=paint_of(view.position.to_move))
    add_markup(scene, notes.labels, notes.marks)
    for _colour, step in view.opening_steps:
        if isinstance(step, Proposals):
            mark_proposals(scene, step.points)


def _mark_played(scene: Scene, statistics: Statistics) -> None:
    """The most played are numbered by their rank."""
    for rank, each in enumerate(statistics.moves, 1):
        if isinstance(each.move, Point) and rank <= _MOST_RANKED:
            scene.mark([each.move], ground="three", text=str(rank), ink="black")
        elif isinstance(each.move, Point):
            scene.mark([each.move], text="+", ink="black")


def _mark_defences(scene: Scene, position: Position, defences: Defences) -> None:
    if defences.are_all_moves:
        return
    scene.mark(defences.points, ground="lit", text="*", ink=paint_of(position.to_move))
    scene.mark(defences.unproven, text="?")


def _scene_of_better_line(after: Position, mistake: Mistake) -> Scene:
    better = map(parse_move, mistake.better)
    if mistake.kind is MistakeKind.WRONG_COLOUR:
        return scene_of_line(after, better)
    return scene_of_better_line(after.undo(), after.moves[-1], better)


def _label(line: Line) -> str:
    """At most two cells, which the smallest points hold."""
    if not line.has_score:
        return "*"
    if line.plies:
        return _("W") if line.plies > 0 else _("L")
    return f"{100 * winning_chance(line.score, 0):.0f}"
