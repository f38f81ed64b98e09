"""The summary with which a review opens. Each of its lines can be clicked."""

from typing import Final

from rich.cells import cell_len
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_tui.core.lines import Colour
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import topic_name
from gomoku_tui.study.summary import Summary
from gomoku_tui.ui.study.view import View
from gomoku_tui.ui.widgets.line_view import button_line
from gomoku_tui.ui.widgets.match_view import spread, swatch
from gomoku_tui.ui.widgets.page import linked

SUMMARY_ROWS: Final = 5
_WIDEST: Final = 44


class SummaryView(Widget):
    view = reactive[View | None](None)

    def on_mount(self) -> None:
        self.border_title = _("Summary")

    def render(self) -> Content:
        view = self.view
        if not (view and view.summary):
            return Content()
        width = min(_WIDEST, self.size.width)
        lines = [
            *_labelled(_("Accuracy"), self._accuracies(view, view.summary), width),
            *_labelled(_("Decided by"), _deciding_move(view, view.summary), width),
            *_labelled(_("Practise"), _practice(view, view.summary), width),
        ]
        if view.own_mistakes:
            if len(lines) + 2 <= self.size.height:
                lines.append(Content())
            lines.append(button_line(_("Learn from your mistakes"), "practise", width))
        return Content("\n").join(lines)

    def _accuracies(self, view: View, summary: Summary) -> Content:
        if not summary.accuracy:
            return _unknown(view)
        figures = [
            swatch(self.app, colour) + Content.styled(f" {summary.accuracy[colour]:.0%}", "bold")
            for colour in Colour
            if colour in summary.accuracy
        ]
        return Content(" ").join(figures)


def _deciding_move(view: View, summary: Summary) -> Content:
    number = summary.deciding_move
    if not number:
        return _unknown(view)
    move = move_name(view.main_line.move(number))
    return linked(Content.styled(f"{number}. {move}", "bold underline"), f"go_to({number})")


def _practice(view: View, summary: Summary) -> Content:
    if not summary.practice:
        return _unknown(view)
    return linked(Content.styled(topic_name(summary.practice), "bold underline"), "lesson")


def _labelled(label: str, value: Content, width: int) -> list[Content]:
    if cell_len(label) + value.cell_length < width:
        return [spread(Content(label), value, width)]
    return [Content(label), value.pad_left(max(0, width - value.cell_length))]


def _unknown(view: View) -> Content:
    return Content.styled("-" if view.progress is None else "…", "$muted")
