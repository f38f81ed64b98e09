"""The lower part of the review's panel: the summary or the position's notes, and then the moves."""

from functools import partial
from typing import Final

from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import mistake_text
from gomoku_tui.study.review import Mistake
from gomoku_tui.ui.study.explorer_rows import explorer_rows
from gomoku_tui.ui.study.note_rows import note_rows
from gomoku_tui.ui.study.summary_rows import summary_rows
from gomoku_tui.ui.study.view import View, name_of
from gomoku_tui.ui.widgets.line_view import rule
from gomoku_tui.ui.widgets.listings import move_list
from gomoku_tui.ui.widgets.page import linked

_LEAST_ROWS_FOR_HEADING: Final = 3
_LEAST_ROWS_FOR_MISTAKES: Final = 12


class Details(Widget):
    view = reactive[View | None](None)

    def render(self) -> Content:
        view = self.view
        if not view:
            return Content()
        width, height = self.size
        rows = self._upper_rows(view)
        if view.is_empty and not rows:
            advice = _("Try moves here, or open a game to have its mistakes found.")
            return Content.styled(advice, "$muted")
        if rows and view.listed_moves and height - len(rows) >= _LEAST_ROWS_FOR_HEADING:
            rows.append(rule(width, _("Moves")))
        if len(rows) < height:
            rows += _move_rows(view, Size(width, height - len(rows)))
        return Content("\n").join(rows)

    def _upper_rows(self, view: View) -> list[Content]:
        if view.summary:
            return summary_rows(self.app, view, view.summary, self.size)
        width, height = self.size
        rows = note_rows(view, width)
        if view.exploration:
            rows += explorer_rows(view.exploration, width, height - len(rows))
        return rows


def _move_rows(view: View, room: Size) -> list[Content]:
    """The moves and, in a large window, the mistakes."""
    mistakes = []
    if room.height >= _LEAST_ROWS_FOR_MISTAKES and view.review.mistakes:
        heading = rule(room.width, _("Mistakes"))
        mistakes = [heading, *_mistake_lines(view, room.width, room.height // 2)]
    room_for_moves = Size(room.width, room.height - len(mistakes))
    link = partial(_linked_move, view)
    return [move_list(view.listed_moves, view.move_count, room_for_moves, link), *mistakes]


def _mistake_lines(view: View, width: int, most: int) -> list[Content]:
    """Those nearest to the current move, if not all fit."""
    mistakes = view.review.mistakes
    passed = sum(1 for mistake in mistakes if mistake.number <= view.move_count)
    first = max(0, min(passed - most // 2, len(mistakes) - most))
    return [_mistake_line(view, mistake, width) for mistake in mistakes[first : first + most]]


def _mistake_line(view: View, mistake: Mistake, width: int) -> Content:
    mover = view.main_line.mover(mistake.number)
    fault = mistake_text(mistake, view.review, mover)
    move = move_name(view.main_line.move(mistake.number))
    style = "bold $primary" if mistake.number == view.move else ""
    line = Content.assemble(
        (f"{mistake.number:>3}. ", "$muted"),
        (move, style),
        ("?".ljust(5 - len(move)), "bold $error"),
        (f"{name_of(view.game, mover)} {fault}", style),
    )
    return linked(line.truncate(width, ellipsis=True), f"go_to({mistake.number})")


def _linked_move(view: View, number: int, entry: Content) -> Content:
    """A move of the main line leads there, and shows whether it is a mistake."""
    if view.move is None:
        return entry
    if view.review.mistake_at(number):
        entry += Content.styled("?", "bold $error")
    return linked(entry, f"go_to({number})")
