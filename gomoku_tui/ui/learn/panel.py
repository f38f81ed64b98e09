"""The panel of the exercise screen: the task, the feedback, the moves and the figures."""

from dataclasses import dataclass
from typing import Final

from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from gomoku_tui.core.point import Move
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.ui.learn.feedback import Feedback
from gomoku_tui.ui.learn.series import Card
from gomoku_tui.ui.widgets.line_view import LineView, button_line, rule, wrapped
from gomoku_tui.ui.widgets.listings import move_list
from gomoku_tui.ui.widgets.match_view import spread, swatch

_GAP: Final = Content("  ")
_LOWEST_FULL_PANEL: Final = 13  # A lower one has no empty lines, and its figures share a line.
_LEAST_ROWS_FOR_MOVES: Final = 3
_LEAST_ROWS_FOR_FEEDBACK: Final = 5  # With fewer, it goes on the line under the board.


@dataclass(frozen=True, slots=True)
class ExerciseView:
    name: str
    card: Card
    feedback: Feedback
    button: str  # What Enter does, once it places no stone.
    moves: tuple[Move, ...]
    figures: dict[str, str]


class ExercisePanel(LineView):
    view: var[ExerciseView | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__(classes="panel")

    @property
    def fits_feedback(self) -> bool:
        """It is taken to, until the panel is laid out."""
        return not 0 < self.size.height < _LEAST_ROWS_FOR_FEEDBACK

    def watch_view(self, view: ExerciseView) -> None:
        title = Content(view.name)
        if self.border_title != title.markup:
            self.border_title = title
        self.redraw()

    def draw(self) -> list[Content]:
        if not self.view:
            return []
        if self.size.height < _LOWEST_FULL_PANEL:
            return self._low_lines(self.view)
        return self._full_lines(self.view)

    def _full_lines(self, view: ExerciseView) -> list[Content]:
        width, height = self.size
        figures = [rule(width)]
        for label, value in view.figures.items():
            figures.append(spread(Content(label), Content.styled(value, "bold"), width))
        room = height - len(figures)
        task = wrapped(self._task_line(view), width)
        text = wrapped(Content(view.card.text), width) if view.card.text else []
        answer = [self._feedback(view), self._button(view)]
        lines = _spaced([task, text, *answer])
        if len(lines) > room and view.feedback.on_one_line:
            lines = _spaced([task, *answer])
        if len(lines) + 1 + _LEAST_ROWS_FOR_MOVES <= room and view.moves:
            moves = move_list(view.moves, len(view.moves), Size(width, room - len(lines) - 2))
            lines += [Content(), rule(width, _("Moves")), *moves.split()]
        return [*lines, *[Content()] * (room - len(lines)), *figures]

    def _low_lines(self, view: ExerciseView) -> list[Content]:
        """The feedback takes the place of the text. The task's line gives way to it."""
        width, height = self.size
        text = sentences(*view.card.text.splitlines())
        body = self._feedback(view) or wrapped(Content(text), width)
        task = wrapped(self._task_line(view), width)
        lines = [*body, *self._button(view)]
        if len(task) + len(lines) <= height or not view.feedback.on_one_line:
            lines = [*task, *lines]
        empty_rows = max(0, height - len(lines) - 1)
        return [*lines, *[Content()] * empty_rows, _figures_line(view.figures, width)]

    def _task_line(self, view: ExerciseView) -> Content:
        stone = swatch(self.app, view.card.exercise.position.to_move)
        return Content.assemble(stone, " ", (view.card.task, "bold $primary"))

    def _feedback(self, view: ExerciseView) -> list[Content]:
        feedback = view.feedback
        if not feedback.on_one_line:
            return []
        text = Content(feedback.on_one_line)
        if feedback.heading:
            style = "bold $error" if feedback.bad else "bold $success"
            text = text.stylize(style, 0, len(feedback.heading))
        else:
            text = text.stylize("bold")
        return wrapped(text, self.size.width)

    def _button(self, view: ExerciseView) -> list[Content]:
        return [button_line(view.button, "place", self.size.width)] if view.button else []


def _figures_line(figures: dict[str, str], width: int) -> Content:
    """The last are left out if they do not fit."""
    entries = [
        Content.assemble((f"{label} ", "$muted"), (value, "bold"))
        for label, value in figures.items()
    ]
    while len(entries) > 1 and _GAP.join(entries).cell_length > width:
        entries.pop()
    return _GAP.join(entries)


def _spaced(blocks: list[list[Content]]) -> list[Content]:
    """With an empty line between those that have any."""
    lines = [line for block in blocks if block for line in (Content(), *block)]
    return lines[1:]
