"""The review screen. More of its actions are in `stepping`, `editing` and `navigation`."""

from dataclasses import replace
from typing import Final

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from gomoku_tui.core.point import Point
from gomoku_tui.i18n.files import assumptions
from gomoku_tui.i18n.language import _
from gomoku_tui.study.session import Mode, StudySession
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.study.analysis_form import AnalysisForm
from gomoku_tui.ui.study.captions import unsaved_text
from gomoku_tui.ui.study.editing import Editing
from gomoku_tui.ui.study.graph import Graph
from gomoku_tui.ui.study.keys import REVIEW_KEYS, is_hinted
from gomoku_tui.ui.study.navigation import Navigation
from gomoku_tui.ui.study.panel import ReviewPanel
from gomoku_tui.ui.study.paste import ask_for_moves, open_pasted
from gomoku_tui.ui.study.presenter import ReviewPresenter
from gomoku_tui.ui.study.stepping import Stepping
from gomoku_tui.ui.study.view import MistakeLine, View
from gomoku_tui.ui.terminal.ascii import stones_are_letters
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine

_LOWEST_PHONE: Final = 28  # A narrow window of this height has rows to spare.
# Keys and clicks reach these while a point or a comment is typed, which is for this position.
_LEAVING_THE_POSITION: Final = (
    *("arrow", "step", "go_to", "play", "tab", "change_game"),
    *("delete", "search", "rule"),
)


class ReviewScreen(BoardPage):
    BINDINGS = [*REVIEW_KEYS]

    def __init__(
        self, services: Services, session: StudySession, *, explores: bool = False
    ) -> None:
        super().__init__(services, Board(Scene(session.game.size)))
        self.board.always_clickable = True
        self.session = session
        self._starts_exploring = explores
        self._presenter = ReviewPresenter(self, session)
        self._editing = Editing(self, session, self._presenter)
        self._editing.add_actions_to_page()
        Stepping(self, session, self._presenter).add_actions_to_page()
        Navigation(self, session, self._presenter).add_actions_to_page()

    @property
    def view(self) -> View:
        return self._presenter.view

    @property
    def unsaved(self) -> bool:
        return bool(self.session.unsaved) or self.prompt.has_long_text

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Stage(self.board, ReviewPanel())
        yield NoticeLine().data_bind(ReviewScreen.notice)
        yield self.prompt
        yield KeyHints()

    def on_mount(self) -> None:
        for assumption in assumptions(self.session.game):
            self.app.notify(assumption)
        self._presenter.show_game()
        if self._starts_exploring:
            self._presenter.toggle_explorer()

    @on(events.Unmount)
    async def _close_engines(self) -> None:
        await self._presenter.close()

    def on_resize(self, _event: events.Resize) -> None:
        height = self.size.height
        self.set_class(self.compact and height >= _LOWEST_PHONE, "-phone")
        self.set_class(self.compact and height < _LOWEST_PHONE, "-short")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.prompt.is_open and action in _LEAVING_THE_POSITION:
            return False
        if action == "change_game":
            return len(self.session.games) > 1
        if action == "list_games":
            exploration = self.view.exploration
            return bool(exploration and exploration.statistics and exploration.statistics.games)
        if action == "start_review":
            return self.view.progress is None
        if action == "stop_review":
            return self.view.progress is not None
        if action == "toggle_summary":
            return self.view.has_moves
        if action in ("open", "save", "merge"):
            return bool(self.services.files)
        return True

    def offers(self, action: str) -> bool:
        return action == "list_games" or super().offers(action)

    def shows_hint(self, action: str) -> bool:
        return is_hinted(action, self.view) and self.can_run(action)

    def key_label(self, binding: Binding) -> str:
        """Arrows are named only while they step, and not in ASCII, where ↓ would read as v."""
        if self.session.mode is not Mode.STEP or stones_are_letters(self.app):
            binding = replace(binding, key_display=None)
        return super().key_label(binding)

    def watch_overlays(self) -> None:
        self._presenter.draw_board()

    def on_graph_picked(self, picked: Graph.Picked) -> None:
        self.after_click(self.run_action, f"go_to({picked.move})")

    def on_review_panel_scrolled(self, scrolled: ReviewPanel.Scrolled) -> None:
        self.after_click(self.run_action, f"step({scrolled.steps})")

    # What is shown

    def action_cycle_line(self) -> None:
        self._presenter.cycle_line()

    def action_toggle_summary(self) -> None:
        self._presenter.toggle_summary()

    def action_start_review(self) -> None:
        self._presenter.start_review()

    def action_stop_review(self) -> None:
        self._presenter.stop_review()

    def action_toggle_analysis(self) -> None:
        self._presenter.toggle_analysis()

    def action_solve(self) -> None:
        self._presenter.cycle_solver()

    def action_toggle_explorer(self) -> None:
        self._presenter.toggle_explorer()

    def on_screen_suspend(self) -> None:
        """A game that is played on from here needs the engine."""
        is_for_a_moment = self.app.screen.is_modal or isinstance(self.app.screen, AnalysisForm)
        if self.is_open and not is_for_a_moment:
            self._presenter.release_engines()

    # Picking a point

    def action_mode(self, name: str) -> None:
        with self._presenter.updating():
            self.session.toggle_mode(Mode[name])

    async def action_place(self) -> None:
        if self.session.mode is Mode.STEP and not self.prompt.is_open:
            self.action_mode("TRY")
        else:
            await super().action_place()

    async def pick(self, point: Point) -> None:
        if self.session.mode is Mode.LABEL:
            self._editing.label(point)
        elif self.session.mode is Mode.BAR:
            with self._presenter.updating():
                self._presenter.toggle_bar(point)
        else:
            await self._editing.place(point)

    async def action_undo(self) -> None:
        await self._editing.apply(self.session.editor.log.undo)

    # The clipboard

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.session.moves_as_text())
        self.notice = Notice(_("Copied, if your terminal allows it."))

    async def action_paste(self) -> None:
        await ask_for_moves(self, self.take_paste)

    async def take_paste(self, text: str | None) -> None:
        await open_pasted(self, text, self.show_notice, like=self.session.game)

    # Leaving

    async def action_escape(self) -> None:
        view = self.view
        if self.prompt.is_open:
            self.prompt.close()
        elif view.stepped_line or (view.mistake and view.mistake_line is not MistakeLine.NONE):
            self._presenter.show_position()
        elif view.mode is not Mode.STEP and not (view.mode is Mode.TRY and view.is_empty):
            with self._presenter.updating():
                self.session.mode = Mode.STEP
        else:
            await self._close()

    async def _close(self) -> None:
        await self._editing.store_notes()  # An earlier try may have failed.
        if not self.unsaved:
            self.action_back()
            return
        actions = {"back": _("Close")}
        if self.can_run("save"):
            actions["save"] = _("Save")
        question = ConfirmDialog(_("Close the review?"), unsaved_text(self.session), actions)
        await self.app.push_screen(question, self._run_answer)

    async def _run_answer(self, action: str | None) -> None:
        if action:
            await self.run_action(action)
