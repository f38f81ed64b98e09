"""All that the review screen shows at one moment, and its picture of the board."""

from dataclasses import dataclass
from enum import Enum, auto

from gomoku_tui.core.decision import NonMove, Proposals
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point, parse_move
from gomoku_tui.core.position import Position
from gomoku_tui.formats.tree import Game
from gomoku_tui.gomocup.request import Line
from gomoku_tui.i18n.files import player_names
from gomoku_tui.i18n.language import _
from gomoku_tui.study.records import opening_steps_at
from gomoku_tui.study.review import MainLine, Mistake, MistakeKind, Review
from gomoku_tui.study.session import Mode, StudySession
from gomoku_tui.study.summary import Summary, mistakes_of, summarise
from gomoku_tui.study.tactics import winning_chance
from gomoku_tui.ui.board.scene import (
    Overlays,
    Scene,
    mark_proposals,
    paint_of,
    scene_of,
    scene_of_better_line,
    scene_of_line,
)
from gomoku_tui.ui.study.analysis_worker import AnalysisWorker


class MistakeLine(Enum):
    """Which line of a mistake is drawn on the board."""

    NONE = auto()
    BETTER = auto()
    ALLOWED = auto()


@dataclass(frozen=True, slots=True, eq=False)
class View:
    game: Game
    mode: Mode
    position: Position
    comment: str
    alternatives: tuple[Move, ...]
    main_line: MainLine
    move: int | None  # How far into the main line, or None off it.
    review: Review
    progress: float | None  # While the review runs.
    lines: tuple[Line, ...] | None  # While the analysis runs.
    mistake_line: MistakeLine
    learners: frozenset[Colour]  # Whose mistakes are there to learn from.
    summary: Summary | None  # While it is shown.

    @property
    def mistake(self) -> Mistake | None:
        return self.review.mistake_at(self.move) if self.move else None

    @property
    def opening_steps(self) -> list[tuple[Colour, NonMove]]:
        return opening_steps_at(self.game, self.move) if self.move and self.game.choices else []

    @property
    def move_count(self) -> int:
        """Of the moves that lead to the position, on the main line or off it."""
        return len(self.position.moves)

    @property
    def is_empty(self) -> bool:
        """Whether the game has no moves yet."""
        return not self.game.root.children

    @property
    def has_moves(self) -> bool:
        """Whether the main line has any."""
        return len(self.main_line.positions) > 1

    @property
    def own_mistakes(self) -> list[Mistake]:
        return mistakes_of(self.main_line, self.review, self.learners)

    @property
    def listed_moves(self) -> tuple[Move, ...]:
        """All of the main line or, off it, the moves so far."""
        return self.position.moves if self.move is None else self.main_line.positions[-1].moves


def name_of(game: Game, colour: Colour) -> str:
    black, white = player_names(game)
    return black if colour is Colour.BLACK else white


def view_of(
    session: StudySession,
    analysis: AnalysisWorker,
    mistake_line: MistakeLine = MistakeLine.NONE,
    *,
    with_summary: bool = False,
) -> View:
    cursor = session.cursor
    summary = None
    if with_summary:
        summary = summarise(session.main_line, analysis.review, session.learners)
    return View(
        game=session.game,
        mode=session.mode,
        position=cursor.position,
        comment=cursor.node.comment,
        alternatives=tuple(node.move for node in cursor.alternatives if node.move),
        main_line=session.main_line,
        move=session.move_number,
        review=analysis.review,
        progress=analysis.progress,
        lines=analysis.lines,
        mistake_line=mistake_line,
        learners=session.learners,
        summary=summary,
    )


def scene_of_view(view: View, overlays: Overlays) -> Scene:
    mistake = view.mistake
    position = view.position
    if mistake and view.mistake_line is MistakeLine.BETTER:
        return _scene_of_better_line(position, mistake)
    if mistake and mistake.allowed and view.mistake_line is MistakeLine.ALLOWED:
        return scene_of_line(position, map(parse_move, mistake.allowed.line))
    scene = scene_of(position, overlays)
    for move in view.alternatives:
        if isinstance(move, Point) and move not in position.stones:
            scene.mark([move], text="+", ink=paint_of(position.to_move))
    for _colour, step in view.opening_steps:
        if isinstance(step, Proposals):
            mark_proposals(scene, step.points)
    for line in view.lines or ():
        move = line.moves[0]
        if isinstance(move, Point):
            ground = "lit" if line.rank == 1 else "three"
            scene.mark([move], text=_label(line), ink="black", ground=ground)
    return scene


def _scene_of_better_line(after: Position, mistake: Mistake) -> Scene:
    better = map(parse_move, mistake.better)
    if mistake.kind is MistakeKind.WRONG_COLOUR:
        return scene_of_line(after, better)
    return scene_of_better_line(after.undo(), after.moves[-1], better)


def _label(line: Line) -> str:
    """At most two cells, which the smallest points hold."""
    if line.plies:
        return _("W") if line.plies > 0 else _("L")
    return f"{100 * winning_chance(line.score, 0):.0f}"
