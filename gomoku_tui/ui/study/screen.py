"""The review screen. It turns keys into calls on a `StudySession`."""

from dataclasses import replace
from typing import Final

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from gomoku_tui.core.point import Point, parse_move
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.symmetry import MIRROR, QUARTER_TURN
from gomoku_tui.i18n.engine import no_help_text
from gomoku_tui.i18n.files import assumptions, player_names
from gomoku_tui.i18n.language import _
from gomoku_tui.study.review import Mistake
from gomoku_tui.study.session import Mode, StudySession
from gomoku_tui.study.summary import summarise
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.routes import Menu, MistakePractice, NextLesson
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.study.analysis_form import AnalysisForm
from gomoku_tui.ui.study.captions import no_mistake_text, unsaved_text
from gomoku_tui.ui.study.editing import Editing
from gomoku_tui.ui.study.file_picker import FilePicker
from gomoku_tui.ui.study.filter_form import FilterForm
from gomoku_tui.ui.study.graph import Graph
from gomoku_tui.ui.study.keys import REVIEW_KEYS, is_hinted
from gomoku_tui.ui.study.panel import ReviewPanel
from gomoku_tui.ui.study.paste import ask_for_moves, open_pasted
from gomoku_tui.ui.study.play_on import PlayOnForm
from gomoku_tui.ui.study.presenter import ReviewPresenter
from gomoku_tui.ui.study.save import SaveForm
from gomoku_tui.ui.study.scene import scene_of_view
from gomoku_tui.ui.study.view import MistakeLine, View
from gomoku_tui.ui.study.visit_list import VisitList
from gomoku_tui.ui.terminal.ascii import stones_are_letters
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import showing_storage_errors
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine

_LOWEST_PHONE: Final = 28  # A narrow window of this height has rows to spare.
_MOST_LISTED_GAMES: Final = 200
# Their keys reach the screen while a point or a comment is typed, which is for this position.
_LEAVING_THE_POSITION: Final = (
    "arrow",
    "tab",
    "change_game",
    "delete",
    "search",
    "rule",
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

    @property
    def view(self) -> View:
        return self._presenter.view

    @property
    def unsaved(self) -> bool:
        return bool(self.session.unsaved)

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

    # Moving about

    async def action_arrow(self, right: int, up: int) -> None:
        view = self.view
        if right and (view.stepped_line or view.mode is Mode.STEP):
            await self.action_step(right)
        elif view.mode is not Mode.STEP:
            self.board.step_cursor(right, up)
        elif view.is_library and not view.is_reviewed:
            self.action_next_variation(-up)
        elif up > 0:
            self.action_previous_mistake()
        else:
            self.action_next_mistake()

    async def action_step(self, count: int) -> None:
        view = self.view
        known_elsewhere = view.is_library and view.notes.continuations
        if view.stepped_line:
            self._presenter.step_along(view.stepped_line, count)
        elif count > 0 and self.session.cursor.is_at_end and known_elsewhere:
            await self.action_play(str(view.notes.continuations[0]))
        else:
            with self._presenter.updating():
                self.session.cursor.step(count)

    def action_first_move(self) -> None:
        with self._presenter.updating():
            self.session.cursor.step_to_start()

    def action_last_move(self) -> None:
        with self._presenter.updating():
            self.session.cursor.step_to_end()

    def action_tab(self) -> None:
        if self.view.exploration:
            self._presenter.turn_explorer_page()
        else:
            self.action_next_variation()

    def action_next_variation(self, steps: int = 1) -> None:
        if not self.session.cursor.has_variation:
            self.notice = Notice(_("There is no variation here."))
            return
        with self._presenter.updating():
            self.session.cursor.next_variation(steps)

    def action_main_line(self) -> None:
        with self._presenter.updating():
            self.session.cursor.leave_variation()

    def action_change_game(self, steps: int) -> None:
        self.session.select_game(self.session.index + steps)
        self._presenter.show_game()

    def action_go_to(self, move: int) -> None:
        self.session.cursor.go_to(move)
        self._presenter.show_position(MistakeLine.BETTER)

    def on_graph_picked(self, picked: Graph.Picked) -> None:
        self.after_click(self.action_go_to, picked.move)

    # Mistakes

    def action_next_mistake(self) -> None:
        self._go_to_mistake(self.view.review.mistake_after(self.view.move_count))

    def action_previous_mistake(self) -> None:
        self._go_to_mistake(self.view.review.mistake_before(self.view.move_count))

    def _go_to_mistake(self, mistake: Mistake | None) -> None:
        if mistake:
            self.action_go_to(mistake.number)
        else:
            self.notice = Notice(no_mistake_text(self.view))

    def action_cycle_line(self) -> None:
        self._presenter.cycle_line()

    def action_toggle_summary(self) -> None:
        self._presenter.toggle_summary()

    async def action_practise(self) -> None:
        view = self.view
        if self._has_own_mistakes():
            names = player_names(view.game)
            await self.open(MistakePractice(view.main_line, view.review, view.own_mistakes, names))

    async def action_lesson(self) -> None:
        view = self.view
        if self._has_own_mistakes():
            summary = summarise(view.main_line, view.review, view.learners)
            await self.open(NextLesson(summary.practice))

    def _has_own_mistakes(self) -> bool:
        """If not, the player is told."""
        if not self.view.own_mistakes:
            self.notice = Notice(no_mistake_text(self.view))
        return bool(self.view.own_mistakes)

    # The engine

    def action_toggle_review(self) -> None:
        self._presenter.toggle_review()

    def action_toggle_analysis(self) -> None:
        self._presenter.toggle_analysis()

    def action_solve(self) -> None:
        self._presenter.cycle_solver()

    async def action_analysis_settings(self) -> None:
        form = AnalysisForm(self.services)
        await self.app.push_screen(form, lambda _result: self._presenter.show_position())

    def on_screen_suspend(self) -> None:
        """A game that is played on from here needs the engine."""
        is_for_a_moment = self.app.screen.is_modal or isinstance(self.app.screen, AnalysisForm)
        if self.is_open and not is_for_a_moment:
            self._presenter.release_engines()

    # The explorer

    def action_toggle_explorer(self) -> None:
        self._presenter.toggle_explorer()

    async def action_filter_games(self) -> None:
        presenter = self._presenter
        await self.app.push_screen(FilterForm(presenter.game_filter, presenter.set_game_filter))

    async def action_list_games(self) -> None:
        view = self.view
        history = self.services.local_games.history
        assert view.exploration and view.exploration.statistics
        question = (view.position, view.exploration.game_filter, _MOST_LISTED_GAMES)
        with showing_storage_errors(self.app):
            visits = await history.thread.run(history.explorer.visits, *question)
            if visits:
                total = view.exploration.statistics.games
                await self.app.push_screen(VisitList(history, visits, total))

    # Changing the game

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
            await self._editing.apply(lambda: self.session.place(point))

    async def action_play(self, move: str) -> None:
        await self._editing.apply(lambda: self.session.editor.play(parse_move(move)))

    async def action_switch_side(self) -> None:
        await self._editing.apply(self.session.switch_side)

    async def action_undo(self) -> None:
        await self._editing.apply(self.session.editor.log.undo)

    async def action_redo(self) -> None:
        await self._editing.apply(self.session.editor.log.redo)

    async def action_delete(self) -> None:
        await self._editing.delete()

    async def action_promote(self) -> None:
        await self._editing.apply(self.session.editor.promote, _("This line now comes first."))

    async def action_reorder(self, steps: int) -> None:
        message = _("This line has moved up.") if steps < 0 else _("This line has moved down.")
        await self._editing.apply(lambda: self.session.editor.reorder(steps), message)

    def action_comment(self) -> None:
        self._editing.comment()

    def action_search(self) -> None:
        self._editing.search()

    async def action_merge(self) -> None:
        await self._editing.merge()

    async def action_rule(self) -> None:
        await self._editing.set_rule_and_size()

    def action_turn(self) -> None:
        with self._presenter.updating():
            self.session.turn_board(QUARTER_TURN)

    def action_mirror(self) -> None:
        with self._presenter.updating():
            self.session.turn_board(MIRROR)

    # Games in and out

    async def action_play_on(self) -> None:
        position = self.view.position
        if position.outcome:
            self.complain(Refusal(Reason.ROUND_OVER), position)
        elif self.services.in_network_game():
            self.notice = Notice(no_help_text(), bad=True)
        else:
            await self.app.push_screen(PlayOnForm(self.services, position))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.session.moves_as_text())
        self.notice = Notice(_("The moves are copied, if your terminal allows it."))

    async def action_save(self) -> None:
        if self.services.files:
            scene = scene_of_view(self.view, replace(self.overlays, numbers=True))
            form = SaveForm(self.services.files, self.session, scene, self.show_notice)
            await self.app.push_screen(form)

    async def action_history(self) -> None:
        await self.open(Menu.HISTORY)

    async def action_open(self) -> None:
        await self.app.push_screen(FilePicker(self.services))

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
        if self.unsaved:
            detail = unsaved_text(self.session)
            question = ConfirmDialog(_("Close the review?"), detail, {True: _("Close")})
            await self.app.push_screen(question, self._close_if)
        else:
            self.action_back()

    def _close_if(self, confirmed: bool | None) -> None:
        if confirmed:
            self.action_back()
