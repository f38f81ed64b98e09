"""The panel of the puzzle screen: the task, and how the player stands."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import _
from gomoku_tui.learn.puzzles import Puzzle
from gomoku_tui.storage.studies import Progress
from gomoku_tui.ui.board.stage import PANEL_WIDTH
from gomoku_tui.ui.widgets.match_view import spread, swatch


class PuzzlePanel(Widget):
    def __init__(self) -> None:
        super().__init__(classes="panel only-roomy")

    def compose(self) -> ComposeResult:
        self.border_title = _("Puzzles")
        yield Static(id="task")
        yield Static(id="standing")

    def show(self, puzzle: Puzzle, progress: Progress) -> None:
        paragraphs = [
            swatch(self.app, puzzle.to_move),
            Content.styled(task_text(puzzle), "bold $primary"),
            Content.styled(_origin_text(puzzle), "$muted"),
        ]
        self.query_one("#task", Static).update(Content("\n\n").join(paragraphs))
        solved = list(progress.results.values()).count(True)
        figures = [_figure(_("Your rating"), progress.rating), _figure(_("Solved"), solved)]
        self.query_one("#standing", Static).update(Content("\n").join(figures))


def task_text(puzzle: Puzzle) -> str:
    colour = colour_name(puzzle.to_move)
    return _("{colour} wins in {moves}").format(colour=colour, moves=puzzle.win.moves)


def _origin_text(puzzle: Puzzle) -> str:
    if puzzle.missed_by:
        return _("{name} missed this in a game that you reviewed.").format(name=puzzle.missed_by)
    difficulty = _("Difficulty {rating}").format(rating=puzzle.rating)
    return difficulty + "\n\n" + _("A hint counts as a miss.")


def _figure(label: str, value: int) -> Content:
    return spread(Content(label), Content.styled(str(value), "bold"), PANEL_WIDTH - 4)
