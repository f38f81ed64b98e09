"""All that the review screen shows at one moment."""

from dataclasses import dataclass
from enum import Enum, auto

from gomoku_tui.core.decision import NonMove
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.symmetry import Symmetry
from gomoku_tui.formats.tree import Game
from gomoku_tui.i18n.files import player_names
from gomoku_tui.study.lookup import Notes
from gomoku_tui.study.orientation import turned_step
from gomoku_tui.study.records import opening_steps_at
from gomoku_tui.study.review import MainLine, Mistake, Review
from gomoku_tui.study.session import Mode
from gomoku_tui.study.summary import Summary, mistakes_of
from gomoku_tui.ui.study.explorer_worker import Exploration
from gomoku_tui.ui.study.live_analysis import Analysis
from gomoku_tui.ui.study.solver_worker import Finding


class MistakeLine(Enum):
    """Which line of a mistake is drawn on the board."""

    NONE = auto()
    BETTER = auto()
    ALLOWED = auto()


@dataclass(frozen=True, slots=True)
class SteppedLine:
    """A line of the analysis or the solver, of which the first `count` moves are on the board."""

    rank: int
    moves: tuple[Move, ...]
    count: int = 1


@dataclass(frozen=True, slots=True, eq=False)
class View:
    """Its points are those of the board as it is turned. Only `game` keeps its own."""

    game: Game
    symmetry: Symmetry
    mode: Mode
    position: Position
    notes: Notes
    is_library: bool
    main_line: MainLine
    move: int | None  # How far into the main line, or None off it.
    review: Review
    progress: float | None  # While the review runs.
    analysis: Analysis | None  # While it is on.
    barred: frozenset[Point]  # From the analysis.
    finding: Finding | None  # While the solver is on.
    exploration: Exploration | None  # While the explorer is on.
    stepped_line: SteppedLine | None
    mistake_line: MistakeLine
    learners: frozenset[Colour]  # Whose mistakes are there to learn from.
    summary: Summary | None  # While it is shown.

    @property
    def mistake(self) -> Mistake | None:
        return self.review.mistake_at(self.move) if self.move else None

    @property
    def opening_steps(self) -> list[tuple[Colour, NonMove]]:
        if not (self.move and self.game.choices):
            return []
        steps = opening_steps_at(self.game, self.move)
        return [
            (colour, turned_step(step, self.symmetry, self.game.size)) for colour, step in steps
        ]

    @property
    def engine_lines(self) -> list[tuple[Move, ...]]:
        """Those that can be stepped through."""
        if self.finding and self.finding.solution and self.finding.solution.line:
            return [self.finding.solution.line]
        return [line.moves for line in self.analysis.lines] if self.analysis else []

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
        return self.main_line.move_count > 0

    @property
    def is_unreviewed_library(self) -> bool:
        """Then its main line is only one line among others."""
        has_chances = any(each is not None for each in self.review.chances)
        return self.is_library and self.progress is None and not has_chances

    @property
    def own_mistakes(self) -> list[Mistake]:
        return mistakes_of(self.main_line, self.review, self.learners)

    @property
    def listed_moves(self) -> tuple[Move, ...]:
        """All of the main line or, off it, the moves so far."""
        if self.move is None or self.is_unreviewed_library:
            return self.position.moves
        return self.main_line.positions[-1].moves


def name_of(game: Game, colour: Colour) -> str:
    black, white = player_names(game)
    return black if colour is Colour.BLACK else white
