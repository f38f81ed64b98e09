"""Steps through games and their variations, with the engine's review and analysis."""

from contextlib import suppress
from enum import Enum, auto
from typing import Final

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center
from textual.content import Content
from textual.reactive import var
from textual.widgets import Static

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.tree import Game
from gomoku_tui.i18n.files import player_names
from gomoku_tui.i18n.game import round_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import explanation
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.study.records import GameSet, main_positions
from gomoku_tui.study.tree_cursor import TreeCursor
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.keys import CURSOR_KEYS
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.study.analysis_worker import AnalysisWorker
from gomoku_tui.ui.study.graph import Graph
from gomoku_tui.ui.study.panel import ReviewPanel, place_text
from gomoku_tui.ui.study.view import Sketch, View
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine

FAR: Final = 10_000
_LARGEST_ABOVE_GRAPH: Final = 18  # At 80x24. A larger board has the graph in the panel.


class Mode(Enum):
    STEP = auto()  # The arrows go through the game.
    TRY = auto()  # They move the cursor, as in the next.
    EDIT = auto()


class ExplorerPage(BoardPage):
    """What only looks. `ReviewScreen` adds what changes a game, and names the keys."""

    BINDINGS = [
        Binding("left,h", "arrow(-1,0)"),
        Binding("right,l", "arrow(1,0)"),
        Binding("up,k", "arrow(0,1)"),
        Binding("down,j", "arrow(0,-1)"),
        *(binding for binding in CURSOR_KEYS if binding.key.startswith(("shift", "colon"))),
    ]

    view: var[View | None] = var(None, init=False)

    def __init__(self, services: Services, game_set: GameSet, index: int, move: int) -> None:
        super().__init__(services, Board(Scene(game_set.games[index].size)))
        self.board.always_clickable = True
        self._first_move = move
        self.game_set = game_set
        self.index = index
        self.tree_cursor = TreeCursor(self.game)
        self.mode = Mode.STEP
        self._sketch = Sketch.NONE
        self._positions: list[Position] = []
        self._analysis = AnalysisWorker(self, services, self.show)
        self._graph = Graph(classes="only-roomy")

    @property
    def game(self) -> Game:
        return self.game_set.games[self.index]

    def compose(self) -> ComposeResult:
        below = self.game.size <= _LARGEST_ABOVE_GRAPH
        yield Static(id="title")
        yield Stage(self.board, ReviewPanel() if below else ReviewPanel(self._graph))
        if below:
            yield Center(self._graph)
        yield NoticeLine().data_bind(ExplorerPage.notice)
        yield self.prompt
        yield KeyHints()

    def on_mount(self) -> None:
        self.action_change_game(0)
        if self._first_move:
            self.action_step(self._first_move)

    # Showing

    def take_up_game(self, *, start_review: bool) -> None:
        """After the main line has changed."""
        computers = self.game_set.computers[self.index] if self.game_set.computers else set()
        people = dict(zip(Colour, player_names(self.game), strict=True))
        people = {colour: name for colour, name in people.items() if colour not in computers}
        self._positions = main_positions(self.game)
        self._analysis.take_up(self._positions, people, start=start_review)

    def moved(self, sketch: Sketch = Sketch.NONE) -> None:
        self._sketch = sketch
        if self._analysis.lines is not None:
            self._analysis.analyse(self.tree_cursor.position)
        self.show()
        self.notice = Notice(self.caption())
        if not self.board.cursor:
            self.board.follow_last_move()

    def show(self) -> None:
        tree_cursor, analysis, position = (
            self.tree_cursor,
            self._analysis,
            self.tree_cursor.position,
        )
        count, before = len(position.moves), self.view and self.view.mistake
        on_main = count < len(self._positions) and self._positions[count] == position
        self.view = View(
            self.game,
            position,
            tree_cursor.node.comment,
            tuple(node.move for node in tree_cursor.alternatives if node.move),
            count if on_main else None,
            (self._positions[-1] if on_main else position).moves,
            analysis.review,
            analysis.progress,
            analysis.lines,
            self._sketch,
        )
        if self.view.mistake and not before:
            self.notice = Notice(self.caption())

    def caption(self) -> str:
        if not (view := self.view):
            return ""
        if view.mistake:
            return explanation(view.mistake, view.review, view.position, player_names(self.game))
        return f"{place_text(view)} {clean_text(view.comment[:200])}" if self.compact else ""

    def watch_view(self, view: View) -> None:
        self.query_one(ReviewPanel).view = view
        self._graph.chances = tuple(view.review.chances)
        self._graph.mistakes = frozenset(mistake.number for mistake in view.review.mistakes)
        self._graph.current = -1 if view.move is None else view.move
        self.watch_overlays()
        self.refresh_bindings()

    def watch_overlays(self) -> None:
        if self.view:
            self.board.scene = self.view.scene(self.overlays)

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.board.show_cursor(mode is not Mode.STEP)
        self.moved()

    # Moving about

    def action_arrow(self, right: int, up: int) -> None:
        if self.mode is not Mode.STEP:
            self.board.step_cursor(right, up)
        elif right:
            self.action_step(right)
        else:
            self.action_mistake(-up)

    def action_step(self, count: int) -> None:
        try:
            self.tree_cursor.step(count)
            self.moved()
        except Refusal as refusal:
            self.moved()
            self.complain(refusal, self.tree_cursor.position)

    def action_mistake(self, direction: int) -> None:
        """After the last comes the first."""
        numbers = [mistake.number for mistake in self._analysis.review.mistakes][::direction]
        here = len(self.tree_cursor.position.moves)
        if numbers:
            self.tree_cursor.go_to(
                next((n for n in numbers if (n - here) * direction > 0), numbers[0])
            )
            self.moved(Sketch.BETTER)
        elif self._analysis.progress is not None:
            self.notice = Notice(_("The review is still under way."))
        else:
            unseen = None in self._analysis.review.chances
            self.notice = Notice(_("Press r to review.") if unseen else _("No mistake was found."))

    def action_sketch(self) -> None:
        if not (mistake := self.view and self.view.mistake):
            self.notice = Notice(_("This move is not marked as a mistake."))
        elif self._sketch is Sketch.BETTER and mistake.allowed:
            self.moved(Sketch.ALLOWED)
            self.notice = Notice(_("How the move loses."))
        else:
            self.moved(Sketch.BETTER if self._sketch is Sketch.NONE else Sketch.NONE)

    def action_go_to(self, move: int) -> None:
        self.tree_cursor.go_to(move)
        self.moved(Sketch.BETTER)

    def on_graph_picked(self, picked: Graph.Picked) -> None:
        self.after_click(self.action_go_to, picked.move)

    def action_next_variation(self) -> None:
        with suppress(Refusal):
            if not self.tree_cursor.next_variation():
                self.notice = Notice(_("There is no variation here."))
                return
        self.moved()

    def action_main_line(self) -> None:
        self.tree_cursor.leave_variation()
        self.moved()

    def action_change_game(self, steps: int) -> None:
        self.index = (self.index + steps) % len(self.game_set.games)
        self.tree_cursor, game = TreeCursor(self.game), self.game
        several = len(self.game_set.games) > 1
        parts = [rule_name(game.empty_board().rule), f"{game.size}x{game.size}"]
        if not game.rule:
            parts[0] = _("{rule} (not stated)").format(rule=parts[0])
        if several:
            parts.append(f"{round_name(self.index + 1)}/{len(self.game_set.games)}")
        self.query_one("#title", Static).update(Content(" · ".join(parts)))
        self.query_one(ReviewPanel).border_title = _("Review")
        self.take_up_game(start_review=True)
        self.board.move_cursor(centre(game.size))
        self.set_mode(Mode.STEP if game.root.children else Mode.TRY)

    # The engine

    def action_toggle_review(self) -> None:
        if self._analysis.progress is None:
            self.take_up_game(start_review=True)
        else:
            self._analysis.stop_review()
        self.show()

    def action_toggle_analysis(self) -> None:
        self._sketch = Sketch.NONE
        self._analysis.analyse(self.tree_cursor.position if self._analysis.lines is None else None)
        self.show()

    def on_screen_suspend(self) -> None:
        """A game that is played on from here needs the engine."""
        if self._analysis.lines is not None and not self.app.screen.is_modal:
            self.action_toggle_analysis()
