"""The panel of the puzzle screen: the task, the moves so far and the player's rating."""

from typing import Final

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.point import Move
from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import _
from gomoku_tui.learn.puzzles import Puzzle
from gomoku_tui.storage.studies import Progress
from gomoku_tui.ui.widgets.listings import move_list
from gomoku_tui.ui.widgets.match_view import spread, swatch

_LOWEST_FULL_PANEL: Final = 12  # A lower one has no dividers or empty lines.


class PuzzlePanel(Widget):
    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._task_text = Static(id="task")
        self._origin = Static(id="origin")
        self._moves = _MoveList()
        self._rating = _Figure(_("Your rating"))
        self._solved = _Figure(_("Solved"))

    def compose(self) -> ComposeResult:
        self.border_title = _("Puzzles")
        self._moves.border_title = _("Moves")
        with Vertical(id="puzzle"):
            yield self._task_text
            yield self._origin
        yield self._moves
        yield Vertical(self._rating, self._solved, id="standing")

    def on_resize(self) -> None:
        self.set_class(self.size.height < _LOWEST_FULL_PANEL, "-low")

    def show(self, puzzle: Puzzle, moves: tuple[Move, ...], progress: Progress) -> None:
        self._moves.moves = moves
        task = Content.styled(task_text(puzzle), "bold $primary")
        self._task_text.update(Content.assemble(swatch(self.app, puzzle.to_move), " ", task))
        self._origin.update(Content(_origin_text(puzzle)))
        self._rating.value = progress.rating
        self._solved.value = list(progress.results.values()).count(True)


class _MoveList(Widget):
    moves = reactive[tuple[Move, ...]](())

    def render(self) -> Content:
        return move_list(self.moves, len(self.moves), self.size)


class _Figure(Widget):
    value = reactive(0)

    def __init__(self, label: str) -> None:
        super().__init__(classes="figure")
        self._label = label

    def render(self) -> Content:
        return spread(
            Content(self._label), Content.styled(str(self.value), "bold"), self.size.width
        )


def task_text(puzzle: Puzzle) -> str:
    colour = colour_name(puzzle.to_move)
    return _("{colour} wins in {moves}").format(colour=colour, moves=puzzle.win.moves)


def _origin_text(puzzle: Puzzle) -> str:
    if puzzle.missed_by:
        return _("{name} missed this in a game that you reviewed.").format(name=puzzle.missed_by)
    difficulty = _("Difficulty {rating}").format(rating=puzzle.rating)
    return difficulty + "\n" + _("A hint counts as a miss.")
