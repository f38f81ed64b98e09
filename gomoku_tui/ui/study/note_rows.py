"""The rows of the review's panel on one position: the analysis, known moves and the comment."""

from typing import Final

from textual.content import Content

from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.text import clean_text
from gomoku_tui.gomocup.request import Line
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import evaluation_text
from gomoku_tui.study.lookup import Notes
from gomoku_tui.ui.study.live_analysis import Analysis
from gomoku_tui.ui.study.view import View
from gomoku_tui.ui.widgets.match_view import spread
from gomoku_tui.ui.widgets.page import linked

_LONGEST_COMMENT: Final = 2000
_LONGEST_VARIATION: Final = 12
_MOST_KNOWN_ROWS: Final = 4


def note_rows(view: View, width: int) -> list[Content]:
    width = max(1, width)
    rows = []
    if view.analysis and not view.position.outcome:
        rows += _analysis_rows(view.analysis, width)
    if view.is_library and view.notes.continuations:
        known = [_known_move(move, view.notes) for move in view.notes.continuations]
        text = Content("  ").join([Content.styled(_("Next:"), "$muted"), *known])
        rows += text.wrap(width)[:_MOST_KNOWN_ROWS]
    for line in view.notes.comment[:_LONGEST_COMMENT].splitlines():
        rows += Content.styled(clean_text(line), "italic").wrap(width)
    return rows


def _known_move(move: Move, notes: Notes) -> Content:
    text = Content.styled(move_name(move), "bold")
    if isinstance(move, Point) and move in notes.labels:
        text += Content.styled(f"={clean_text(notes.labels[move])}", "$primary")
    return linked(text, f"play('{move}')")


def _analysis_rows(analysis: Analysis, width: int) -> list[Content]:
    if not analysis.lines:
        return [Content.styled(_("Analysing…"), "$muted")]
    depth = analysis.lines[0].depth
    parts = [analysis.engine_name, _("Depth {depth}").format(depth=depth) if depth else ""]
    heading = Content.styled(" ".join(filter(None, parts)), "$muted")
    speed = Content.styled(_speed_text(analysis.nodes_a_second), "$muted")
    return [spread(heading, speed, width), *(_line_row(line, width) for line in analysis.lines)]


def _speed_text(nodes_a_second: int) -> str:
    if nodes_a_second >= 10**6:
        return f"{nodes_a_second / 10**6:.1f} Mn/s"
    return f"{nodes_a_second // 1000} kn/s" if nodes_a_second else ""


def _line_row(line: Line, width: int) -> Content:
    first, *rest = map(move_name, line.moves[:_LONGEST_VARIATION])
    evaluation = Content(evaluation_text(line))
    moves = Content.styled(first, "bold")
    for name in rest:
        longer = moves + Content.styled(f" {name}", "$muted")
        if longer.cell_length + evaluation.cell_length >= width - 1:
            break
        moves = longer
    return linked(spread(moves, evaluation, width), f"play('{line.moves[0]}')")
