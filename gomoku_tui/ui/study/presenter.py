"""Shows a `StudySession`, and the engine's results for it, on the review screen's widgets."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.refusal import Refusal
from gomoku_tui.i18n.language import _
from gomoku_tui.study.session import Mode, StudySession
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.study.analysis_worker import AnalysisWorker
from gomoku_tui.ui.study.captions import caption_text, title_text
from gomoku_tui.ui.study.panel import ReviewPanel
from gomoku_tui.ui.study.view import MistakeLine, name_of, scene_of_view, view_of
from gomoku_tui.ui.widgets.status_line import Notice


class ReviewPresenter:
    def __init__(self, page: BoardPage, session: StudySession) -> None:
        self._page = page
        self._session = session
        self._analysis = AnalysisWorker(page, page.services, self._show_engine_results)
        self._shows_summary = False
        self.view = view_of(session, self._analysis)

    @property
    def is_analysing(self) -> bool:
        return self._analysis.is_analysing

    def show_game(self) -> None:
        self._load_review()
        self._analysis.start_review()
        self._page.board.move_cursor(centre(self._session.game.size))
        self.show_position()
        if self.view.has_moves and not self._page.services.in_network_game():
            self.toggle_summary()

    def toggle_summary(self) -> None:
        self._shows_summary = not self._shows_summary
        self._draw(self.view.mistake_line)

    def show_position(self, mistake_line: MistakeLine = MistakeLine.NONE) -> None:
        """After the place in the game, the game itself or the mode has changed."""
        session = self._session
        self._shows_summary = False
        if self._analysis.main_line is not session.main_line:
            self._load_review()
        if self._analysis.is_analysing:
            self._analysis.analyse(session.cursor.position)
        title = Content(title_text(session))
        self._page.query_one("#title", Static).update(title, layout=False)
        self._page.board.show_cursor(session.mode is not Mode.STEP)
        self._draw(mistake_line)
        self._show_caption()
        if session.mode is Mode.STEP:
            self._page.board.follow_last_move()

    def _show_engine_results(self) -> None:
        was_mistake = self.view.mistake
        self._draw(self.view.mistake_line)
        if self.view.mistake and not was_mistake:
            self._show_caption()

    def _draw(self, mistake_line: MistakeLine) -> None:
        self.view = view_of(
            self._session, self._analysis, mistake_line, with_summary=self._shows_summary
        )
        self._page.query_one(ReviewPanel).view = self.view
        self.draw_board()
        self._page.refresh_bindings()

    def draw_board(self) -> None:
        self._page.board.scene = scene_of_view(self.view, self._page.overlays)

    def _show_caption(self) -> None:
        self._page.notice = Notice(caption_text(self.view))

    @contextmanager
    def updating(self) -> Iterator[None]:
        """Around a call on the session: shows its result, and says why if it was refused."""
        try:
            yield
        except Refusal as refusal:
            self.show_position()
            self._page.complain(refusal, self.view.position)
        else:
            self.show_position()

    def cycle_mistake_line(self) -> None:
        mistake = self.view.mistake
        if not mistake:
            self._page.notice = Notice(_("This move is not marked as a mistake."))
        elif self.view.mistake_line is MistakeLine.NONE:
            self.show_position(MistakeLine.BETTER)
        elif self.view.mistake_line is MistakeLine.BETTER and mistake.allowed:
            self.show_position(MistakeLine.ALLOWED)
            self._page.notice = Notice(_("How the move loses."))
        else:
            self.show_position()

    def _load_review(self) -> None:
        game = self._session.game
        own_names = {colour: name_of(game, colour) for colour in self._session.own_colours}
        self._analysis.load_review(self._session.main_line, own_names)

    def toggle_review(self) -> None:
        if self._analysis.progress is None:
            self._analysis.start_review()
        else:
            self._analysis.stop_review()
        self._show_engine_results()

    def toggle_analysis(self) -> None:
        self._shows_summary = False
        if self._analysis.is_analysing:
            self._analysis.stop_analysis()
        else:
            self._analysis.analyse(self.view.position)
        self._draw(MistakeLine.NONE)
