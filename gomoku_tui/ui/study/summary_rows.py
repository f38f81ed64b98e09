"""The summary with which a review opens. Each of its lines can be clicked."""

from typing import Any, Final

from rich.cells import cell_len
from textual.app import App
from textual.content import Content
from textual.geometry import Size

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
_HEIGHTS_WITHOUT_GAP: Final = range(6, 10)  # There the gap would leave the moves too few rows.


def summary_rows(app: App[Any], view: View, summary: Summary, room: Size) -> list[Content]:
    width = room.width
    rows = [
        *_labelled(_("Accuracy"), _accuracies(app, view, summary), width),
        *_labelled(_("Decided by"), _deciding_move(view, summary), width),
        *_labelled(_("Practise"), _practice(view, summary), width),
    ]
    if view.own_mistakes:
        if len(rows) + 2 <= room.height and room.height not in _HEIGHTS_WITHOUT_GAP:
            rows.append(Content())
        rows.append(button_line(_("Learn from your mistakes"), "practise", width))
    return rows


def _accuracies(app: App[Any], view: View, summary: Summary) -> Content:
    if not summary.accuracy:
        return _unknown(view)
    figures = [
        swatch(app, colour) + Content.styled(f" {summary.accuracy[colour]:.0%}", "bold")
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
