"""What the board shows of an exercise."""

from collections.abc import Collection

from gomoku_tui.core.point import Point
from gomoku_tui.learn.attempt import Attempt
from gomoku_tui.learn.exercise import Exercise, Goal
from gomoku_tui.learn.judge import Status
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.scene import Overlays, Scene, scene_of, scene_of_line


def scene_of_attempt(attempt: Attempt, overlays: Overlays) -> Scene:
    """A wrong move is marked, and the opponent's answer to it is numbered."""
    position = attempt.position
    if attempt.status is Status.FAILED and attempt.last_pick:
        scene = scene_of_line(position, attempt.verdict.line)
        scene.mark([attempt.last_pick], ground="foul")
    else:
        scene = scene_of(position, overlays)
    if attempt.exercise.goal is Goal.FORBIDDEN and attempt.status is not Status.SOLVED:
        scene.mark([point for point, spot in scene.spots.items() if spot.text == "×"], text="")
    if attempt.exercise.goal is Goal.COLOUR:
        scene.to_move = None  # A click picks a stone, and places none.
    return scene


def scene_of_solution(exercise: Exercise) -> Scene:
    if exercise.goal is not Goal.COLOUR:
        return scene_of_line(exercise.position, exercise.answer)
    scene = scene_of(exercise.position, Overlays())
    scene.mark([move for move in exercise.answer if isinstance(move, Point)], ground="lit")
    return scene


def middle_of(points: Collection[Point], size: int) -> Point:
    if not points:
        return centre(size)
    x = sum(point.x for point in points) // len(points)
    y = sum(point.y for point in points) // len(points)
    return Point(x, y)
