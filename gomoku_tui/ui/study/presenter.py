"""Shows a `StudySession`, and the engine's results for it, on the review screen's widgets."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.point import Point, on_board
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.study import edit_error_text
from gomoku_tui.storage.game_filter import GameFilter
from gomoku_tui.study.orientation import turned_main_line, turned_review
from gomoku_tui.study.session import Mode, StudySession
from gomoku_tui.study.summary import summarise
from gomoku_tui.study.tree_editor import EditError
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.study.captions import caption_text, title_text
from gomoku_tui.ui.study.engine_jobs import EngineJobs
from gomoku_tui.ui.study.explorer_worker import ExplorerWorker
from gomoku_tui.ui.study.live_analysis import LiveAnalysis
from gomoku_tui.ui.study.panel import ReviewPanel
from gomoku_tui.ui.study.review_worker import ReviewWorker
from gomoku_tui.ui.study.scene import scene_of_view
from gomoku_tui.ui.study.solver_worker import SolverWorker
from gomoku_tui.ui.study.view import MistakeLine, SteppedLine, View, name_of
from gomoku_tui.ui.widgets.status_line import Notice


class ReviewPresenter:
    def __init__(self, page: BoardPage, session: StudySession) -> None:
        self._page = page
        self._session = session
        jobs = EngineJobs(page, self._show_engine_results)
        self._reviewer = ReviewWorker(jobs)
        self._analysis = LiveAnalysis(jobs)
        self._solver = SolverWorker(jobs)
        self._explorer = ExplorerWorker(jobs)
        self._position: Position = session.cursor.shown_position
        self._notes = session.editor.notes()
        self._barred: frozenset[Point] = frozenset()
        self._shows_summary = False
        self._mistake_line = MistakeLine.NONE
        self._stepped_line: SteppedLine | None = None
        self.view = self._new_view()

    async def close(self) -> None:
        await self._analysis.close()

    # Drawing

    def show_game(self) -> None:
        is_game = not self._session.is_library
        self._load_review()
        if is_game:
            self._reviewer.start_review()
        self._page.board.move_cursor(centre(self._session.game.size))
        self.show_position()
        if is_game and self.view.has_moves and not self._page.services.in_network_game():
            self.toggle_summary()

    def show_position(self, mistake_line: MistakeLine = MistakeLine.NONE) -> None:
        """After the place in the game, the game itself, the mode or a setting has changed."""
        session = self._session
        position = session.cursor.shown_position
        if position != self._position:
            self._barred = frozenset()
        self._position = position
        self._notes = session.editor.notes()
        self._shows_summary = False
        self._mistake_line = mistake_line
        self._stepped_line = None
        self._follow_with_engines()
        self._page.query_one("#title", Static).update(Content(title_text(session)), layout=False)
        self._page.board.show_cursor(session.mode is not Mode.STEP)
        self._draw()
        self._show_caption()
        if session.mode is Mode.STEP:
            self._page.board.follow_last_move()

    @contextmanager
    def updating(self) -> Iterator[None]:
        """Around a call on the session: shows its result, and says why if it was refused."""
        try:
            yield
        except Refusal as refusal:
            self.show_position()
            self._page.complain(refusal, self.view.position)
        except EditError as error:
            self.show_position()
            self._page.notice = Notice(edit_error_text(error), bad=True)
        else:
            self.show_position()

    def draw_board(self) -> None:
        self._page.board.scene = scene_of_view(self.view, self._page.overlays)

    def _draw(self) -> None:
        self.view = self._new_view()
        self._page.query_one(ReviewPanel).view = self.view
        self.draw_board()
        self._page.refresh_bindings()

    def _show_caption(self) -> None:
        self._page.notice = Notice(caption_text(self.view))

    def _show_engine_results(self) -> None:
        old_caption = caption_text(self.view)
        self._draw()
        if caption_text(self.view) != old_caption:
            self._show_caption()

    def _new_view(self) -> View:
        session = self._session
        symmetry = session.cursor.symmetry
        main_line = turned_main_line(session.main_line, symmetry)
        review = turned_review(self._reviewer.review, symmetry, session.game.size)
        return View(
            game=session.game,
            symmetry=symmetry,
            mode=session.mode,
            position=self._position,
            notes=self._notes,
            is_library=session.is_library,
            main_line=main_line,
            move=session.move_number,
            review=review,
            progress=self._reviewer.progress,
            analysis=self._analysis.latest,
            barred=self._barred,
            finding=self._solver.latest,
            exploration=self._explorer.latest,
            stepped_line=self._stepped_line,
            mistake_line=self._mistake_line,
            learners=session.learners,
            summary=summarise(main_line, review, session.learners) if self._shows_summary else None,
        )

    # Lines on the board

    def toggle_summary(self) -> None:
        self._shows_summary = not self._shows_summary
        self._draw()

    def cycle_line(self) -> None:
        """Through the engine's lines if it has any, and else through the mistake's."""
        lines = self.view.engine_lines
        mistake = self.view.mistake
        rank = self._stepped_line.rank + 1 if self._stepped_line else 1
        if rank <= len(lines):
            self._show_stepped_line(SteppedLine(rank, lines[rank - 1]))
        elif self._stepped_line:
            self.show_position()
        elif not mistake:
            self._page.notice = Notice(_("This move is not marked as a mistake."))
        elif self._mistake_line is MistakeLine.NONE:
            self.show_position(MistakeLine.BETTER)
        elif self._mistake_line is MistakeLine.BETTER and mistake.allowed:
            self.show_position(MistakeLine.ALLOWED)
            self._page.notice = Notice(_("How the move loses."))
        else:
            self.show_position()

    def step_along(self, line: SteppedLine, steps: int) -> None:
        count = max(1, min(line.count + steps, len(line.moves)))
        self._show_stepped_line(replace(line, count=count))

    def _show_stepped_line(self, line: SteppedLine) -> None:
        self._stepped_line = line
        self._draw()
        self._show_caption()

    # The engines

    def start_review(self) -> None:
        self._reviewer.start_review()
        self._show_engine_results()

    def stop_review(self) -> None:
        self._reviewer.stop_review()
        self._show_engine_results()

    def toggle_analysis(self) -> None:
        self._solver.stop()
        if self._analysis.latest:
            self._analysis.stop()
        else:
            self._analysis.analyse(self._position, self._barred)
        self.show_position()

    def toggle_bar(self, point: Point) -> None:
        """Raises `Refusal`."""
        if not on_board(point, self._position.size):
            raise Refusal(Reason.OFF_THE_BOARD, point)
        if point in self._position.stones:
            raise Refusal(Reason.OCCUPIED, point)
        self._barred ^= {point}
        self._solver.stop()
        self._analysis.analyse(self._position, self._barred)

    def cycle_solver(self) -> None:
        """From off to a win for the side to move, to its defences, and off again."""
        finding = self._solver.latest
        self._analysis.stop()
        if not finding:
            self._solver.solve(self._position, self._position.to_move)
        elif finding.question.attacker:
            self._solver.solve(self._position, None)
        else:
            self._solver.stop()
        self.show_position()

    def toggle_explorer(self) -> None:
        if self._explorer.latest:
            self._explorer.stop()
        else:
            self._explorer.explore(self._position)
        self.show_position()

    def turn_explorer_page(self) -> None:
        self._explorer.turn_page()

    @property
    def game_filter(self) -> GameFilter:
        return self._explorer.game_filter

    def set_game_filter(self, game_filter: GameFilter) -> None:
        self._explorer.game_filter = game_filter
        self._explorer.explore(self._position)
        self.show_position()

    def release_engines(self) -> None:
        self._analysis.stop()
        self._solver.stop()
        self._show_engine_results()

    def _follow_with_engines(self) -> None:
        """While moves are tried the attacker stays, so that any defence can be tried."""
        if self._reviewer.main_line is not self._session.main_line:
            self._load_review()
        if self._analysis.latest:
            self._analysis.analyse(self._position, self._barred)
        if self._explorer.latest:
            self._explorer.explore(self._position)
        finding = self._solver.latest
        if finding:
            attacker = finding.question.attacker
            has_moved = finding.question.position != self._position
            if attacker and has_moved and self._session.mode is not Mode.TRY:
                attacker = self._position.to_move
            self._solver.solve(self._position, attacker)

    def _load_review(self) -> None:
        game = self._session.game
        own_names = {colour: name_of(game, colour) for colour in self._session.own_colours}
        self._reviewer.load_review(self._session.main_line, own_names)
