"""What the game screen's board shows of a match."""

from gomoku_tui.core.match import Match
from gomoku_tui.core.plan import PickDue
from gomoku_tui.core.point import Point
from gomoku_tui.core.round import Round
from gomoku_tui.core.text import plain_characters
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.scene import Overlays, Scene, last_stone, lettered, scene_of_round


def scene_of_match(match: Match, overlays: Overlays, proposed: tuple[Point, ...] = ()) -> Scene:
    """During a pause the board is empty and shaded, so that it is not taken for a new round's."""
    if not match.position_hidden:
        return scene_of_round(match.round, overlays, proposed)
    size = match.setup.size
    scene = Scene(size)
    scene.mark((Point(x, y) for x in range(size) for y in range(size)), ground="barred")
    return scene


def proposal_lettered(round: Round, text: str) -> Point | None:
    """The fifth move that the board marks with this letter, while one is to be picked."""
    if not isinstance(round.due, PickDue):
        return None
    return lettered(round.due.points).get(plain_characters(text).strip().upper())


def point_to_show(round: Round) -> Point:
    """The middle of the winning line, or else the last stone."""
    line = round.outcome.line if round.outcome else ()
    if line:
        return line[len(line) // 2]
    return last_stone(round.position) or centre(round.setup.size)
