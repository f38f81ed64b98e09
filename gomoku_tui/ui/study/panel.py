"""The panel of the review screen, beside the board or below it."""

from functools import partial
from typing import Final

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.reactive import reactive, var
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.lines import Colour
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import mistake_text
from gomoku_tui.study.review import Mistake
from gomoku_tui.ui.study.captions import place_text, state_text
from gomoku_tui.ui.study.explorer_rows import explorer_rows
from gomoku_tui.ui.study.graph import Graph
from gomoku_tui.ui.study.note_rows import note_rows
from gomoku_tui.ui.study.summary_view import SUMMARY_ROWS, SummaryView
from gomoku_tui.ui.study.view import View, name_of
from gomoku_tui.ui.widgets.listings import move_list
from gomoku_tui.ui.widgets.match_view import spread, swatch
from gomoku_tui.ui.widgets.page import linked

_LOWEST_FULL_PANEL: Final = 17  # A lower one has no frame, and both players on one line.
_LOWEST_GRAPH: Final = 4
_PLAYER_ROWS: Final = 4
_PLAYER_ROWS_IN_LOW_PANEL: Final = 2
_GRAPH_HEIGHTS: Final = {40: 19, 30: 15, 22: 11, 19: 9, 0: 7}  # By the panel's least height.
_LEAST_ROWS_FOR_MISTAKES: Final = 12
_SIDES_GAP: Final = 3


class ReviewPanel(Widget):
    view: var[View | None] = var(None, init=False)

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._players = Static(id="players")
        self._graph = Graph()
        self._details = _Details(id="details")
        self._summary = SummaryView(id="summary")

    def compose(self) -> ComposeResult:
        self.border_title = _("Review")
        yield self._players
        yield self._graph
        yield self._details
        yield self._summary

    def on_resize(self) -> None:
        self.watch_view()

    def watch_view(self) -> None:
        view = self.view
        if not view:
            return
        is_low = self.outer_size.height < _LOWEST_FULL_PANEL
        self.set_class(is_low, "-low")
        players = self._low_players(view) if is_low else self._full_players(view)
        self._players.update(players, layout=False)
        graph_height = self._low_graph_height(view) if is_low else self._full_graph_height()
        if view.summary:
            graph_height = self._graph_height_above_summary(graph_height, is_low=is_low)
        elif not is_low and len(note_rows(view, self.size.width)) > self._rows_below(graph_height):
            graph_height = 0
        is_reviewed = view.is_reviewed or not view.is_library
        has_graph = view.has_moves and is_reviewed and not view.exploration
        self._graph.display = has_graph and graph_height >= _LOWEST_GRAPH
        self._graph.styles.height = graph_height
        self._graph.show(view.review, view.move)
        self._details.view = view
        self._details.display = not view.summary
        self._summary.view = view
        self._summary.display = bool(view.summary)

    def _graph_height_above_summary(self, usual: int, *, is_low: bool) -> int:
        """With its border, the graph takes an odd number of rows, and else an even one."""
        if is_low:
            rows = self.size.height - _PLAYER_ROWS_IN_LOW_PANEL - SUMMARY_ROWS
            return max(0, rows - rows % 2)
        rows = self.size.height - _PLAYER_ROWS - SUMMARY_ROWS - 1
        return min(usual, rows - (rows + 1) % 2)

    def _rows_below(self, graph_height: int) -> int:
        return self.size.height - _PLAYER_ROWS - graph_height - 1

    def _full_graph_height(self) -> int:
        return next(rows for least, rows in _GRAPH_HEIGHTS.items() if self.size.height >= least)

    def _low_graph_height(self, view: View) -> int:
        """The analysis and the comment come first. The graph takes an even number of rows."""
        notes = note_rows(view, self.size.width)
        rows = max(0, self.size.height - _PLAYER_ROWS_IN_LOW_PANEL - len(notes))
        return rows - rows % 2

    def _full_players(self, view: View) -> Content:
        width = self.size.width
        sides = [self._side(view, colour, width) for colour in Colour]
        place = Content(place_text(view))
        state = Content.styled(state_text(view), "$muted")
        return Content("\n").join([*sides, place, state])

    def _low_players(self, view: View) -> Content:
        width = self.size.width
        sides = [self._side(view, colour, (width - _SIDES_GAP) // 2) for colour in Colour]
        place = Content(place_text(view))
        state = Content.styled(state_text(view), "$muted")
        state = state.truncate(max(1, width - place.cell_length - 1), ellipsis=True)
        lines = [Content.blank(_SIDES_GAP).join(sides), spread(place, state, width)]
        return Content("\n").join(lines)

    def _side(self, view: View, colour: Colour, width: int) -> Content:
        style = "bold $primary" if colour is view.position.to_move else ""
        player = Content.assemble(
            swatch(self.app, colour), " ", (name_of(view.game, colour), style)
        )
        figures = _mistake_count(view, colour) + _chance(view, colour)
        return spread(player, figures, width)


class _Details(Widget):
    """The analysis, the comment, the moves and the mistakes, as far as they fit."""

    view = reactive[View | None](None)

    def render(self) -> Content:
        view = self.view
        if not view:
            return Content()
        width, height = self.size
        lines = note_rows(view, width)
        if view.exploration:
            lines += explorer_rows(view.exploration, width, height - len(lines))
        if view.is_empty and not lines:
            advice = _("Try moves here, or open a game to have its mistakes found.")
            return Content.styled(advice, "$muted")
        rows_left = height - len(lines)
        mistakes = []
        if rows_left >= _LEAST_ROWS_FOR_MISTAKES and view.review.mistakes:
            mistakes = [Content(), *_mistake_lines(view, width, rows_left // 2)]
        if rows_left > 0:
            room = Size(width, rows_left - len(mistakes))
            link = partial(_linked_move, view)
            lines.append(move_list(view.listed_moves, view.move_count, room, link))
        return Content("\n").join([*lines, *mistakes])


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


def _chance(view: View, colour: Colour) -> Content:
    black = None if view.move is None else view.review.chances[view.move]
    if black is None:
        return Content.blank(4)
    black_percent = round(100 * black)
    percent = black_percent if colour is Colour.BLACK else 100 - black_percent
    return Content.styled(f"{percent:>3}%", "bold")


def _mistake_count(view: View, colour: Colour) -> Content:
    if view.move is None:
        return Content()
    count = sum(
        1 for mistake in view.review.mistakes if view.main_line.mover(mistake.number) is colour
    )
    return Content.styled(f"{count}? " if count else "", "$error")
