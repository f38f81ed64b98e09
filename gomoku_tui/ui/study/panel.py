"""The panel of the review screen, beside the board or below it."""

from dataclasses import dataclass
from typing import Final

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.lines import Colour
from gomoku_tui.i18n.language import _
from gomoku_tui.study.summary import mistakes_of
from gomoku_tui.ui.study.captions import panel_title, place_text, state_text
from gomoku_tui.ui.study.details import Details
from gomoku_tui.ui.study.graph import Graph
from gomoku_tui.ui.study.note_rows import note_rows
from gomoku_tui.ui.study.summary_rows import SUMMARY_ROWS
from gomoku_tui.ui.study.view import View, name_of
from gomoku_tui.ui.widgets.heading import Heading
from gomoku_tui.ui.widgets.match_view import spread, swatch
from gomoku_tui.ui.widgets.page import linked

_LOWEST_FULL_PANEL: Final = 17  # A lower one has no frame, and both players on one line.
_LOWEST_GRAPH: Final = 4
_PLAYER_ROWS: Final = 4
_PLAYER_ROWS_IN_LOW_PANEL: Final = 2
_GRAPH_HEIGHTS: Final = {40: 19, 30: 15, 22: 11, 19: 9, 0: 7}  # By the panel's least height.
_SIDES_GAP: Final = 3


class ReviewPanel(Widget):
    view: var[View | None] = var(None, init=False)

    @dataclass
    class Scrolled(Message):
        steps: int

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._players = Static(id="players")
        self._graph_heading = Heading(_("Black's chances"))
        self._graph = Graph()
        self._details_heading = Heading()
        self._details = Details()

    def compose(self) -> ComposeResult:
        yield self._players
        yield self._graph_heading
        yield self._graph
        yield self._details_heading
        yield self._details

    def on_resize(self) -> None:
        self.watch_view()

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Scrolled(-1))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Scrolled(1))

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
        has_graph = view.has_moves and not (view.is_unreviewed_library or view.exploration)
        self._graph.display = has_graph and graph_height >= _LOWEST_GRAPH
        self._graph_heading.display = self._graph.display and not is_low
        self._graph.styles.height = graph_height if is_low else max(0, graph_height - 1)
        self._graph.show(view.review, view.move)
        self._details_heading.display = not is_low
        self._details_heading.text = _("Summary") if view.summary else ""
        self._details.view = view
        title = panel_title(view)
        if self.border_title != title:
            self.border_title = title

    def _graph_height_above_summary(self, usual: int, *, is_low: bool) -> int:
        """With its heading, the graph takes an odd number of rows, and else an even one."""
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
        return Content("\n").join([*sides, place, _state(view)])

    def _low_players(self, view: View) -> Content:
        width = self.size.width
        sides = [self._side(view, colour, (width - _SIDES_GAP) // 2) for colour in Colour]
        place = Content(place_text(view))
        state = _state(view).truncate(max(1, width - place.cell_length - 1), ellipsis=True)
        lines = [Content.blank(_SIDES_GAP).join(sides), spread(place, state, width)]
        return Content("\n").join(lines)

    def _side(self, view: View, colour: Colour, width: int) -> Content:
        style = "bold $primary" if colour is view.position.to_move else ""
        player = Content.assemble(
            swatch(self.app, colour), " ", (name_of(view.game, colour), style)
        )
        figures = _mistake_count(view, colour) + _chance(view, colour)
        return spread(player, figures, width)


def _state(view: View) -> Content:
    return linked(Content.styled(state_text(view), "$muted"), "toggle_summary")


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
    count = len(mistakes_of(view.main_line, view.review, [colour]))
    return Content.styled(f"{count}? " if count else "", "$error")
