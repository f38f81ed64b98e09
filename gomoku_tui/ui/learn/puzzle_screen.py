"""The screen on which puzzles are solved."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from gomoku_tui.core.point import DEFAULT_SIZE, Move, Point, parse_move
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.engine import engine_error_text
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.study import win_name
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.learn.attempt import Attempt, AttemptStatus
from gomoku_tui.learn.puzzles import PuzzleSelector
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.keys import CURSOR_KEYS, OVERLAY_KEYS, PLACE_KEY
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Scene, scene_of, scene_of_line
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.learn.panel import PuzzlePanel, task_text
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import showing_storage_errors
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine


class PuzzleScreen(BoardPage):
    BINDINGS = [
        PLACE_KEY,
        *CURSOR_KEYS,
        Binding("exclamation_mark", "hint", N_("Hint"), tooltip=N_("Hint")),
        Binding("s", "solution", N_("Solution"), tooltip=N_("Solution")),
        Binding("u,r", "undo", N_("Retry"), tooltip=N_("Retry")),
        Binding("tab", "next", N_("Next puzzle"), tooltip=N_("Next puzzle")),
        *OVERLAY_KEYS,
        Binding("question_mark", "help", N_("Keys")),
        Binding("escape", "escape", N_("Back")),
        Binding("q", "app.leave"),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(services, Board(Scene(DEFAULT_SIZE), centre(DEFAULT_SIZE)))
        self._pool = services.local_games.pool
        self._selector = PuzzleSelector(services.local_games.history.studies)
        self._is_rated = True  # Only the first try is, and only without help.
        self._engine_is_busy = False
        self._shows_solution = False

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield Stage(self.board, PuzzlePanel())
        yield NoticeLine().data_bind(PuzzleScreen.notice)
        yield self.prompt
        yield KeyHints()

    @on(events.Mount)
    async def _show_first_puzzle(self) -> None:
        with showing_storage_errors(self.app):
            await self._selector.load()
        self.action_next()

    @property
    def _takes_moves(self) -> bool:
        return self._attempt.status is AttemptStatus.WINNING and not self._shows_solution

    @property
    def _solution(self) -> tuple[Move, ...]:
        return tuple(map(parse_move, self._puzzle.win.line))

    def shows_hint(self, action: str) -> bool:
        return self._takes_moves if action in ("place", "hint") else True

    # Solving

    def action_next(self) -> None:
        self.prompt.close()
        self._puzzle = self._selector.next()
        self._is_rated = True
        self._start_attempt()
        self.board.move_cursor(_middle_of(self._attempt.position.stones))

    async def action_undo(self) -> None:
        self._start_attempt()

    def _start_attempt(self) -> None:
        self.workers.cancel_node(self)
        self._attempt = Attempt(self._puzzle, self._pool)
        self._engine_is_busy = False
        self._shows_solution = False
        self._show(Notice())

    async def action_place(self) -> None:
        if self._takes_moves or self.prompt.is_open:
            await super().action_place()
        elif self._attempt.status is AttemptStatus.SOLVED:
            self.action_next()
        else:
            self._start_attempt()

    async def pick(self, point: Point) -> None:
        if self._engine_is_busy or not self._takes_moves:
            return
        try:
            self._attempt.play(point)
        except Refusal as refusal:
            self.complain(refusal, self._attempt.position)
            return
        if self._takes_moves:
            self._show(Notice(_("The computer looks for a defence.")))
            self._ask_engine(self._defend)
        else:
            self._report_status()

    async def _defend(self) -> None:
        await self._attempt.answer()
        self._report_status()

    def _report_status(self) -> None:
        status = self._attempt.status
        notice = _status_notice(status, is_rated=self._is_rated)
        if status is not AttemptStatus.WINNING:
            self._record_result(solved=status is AttemptStatus.SOLVED)
        self._show(notice)

    def _record_result(self, *, solved: bool) -> None:
        if self._is_rated:
            self._selector.record(self._puzzle, solved=solved)
        self._is_rated = False

    # Help

    def action_hint(self) -> None:
        if self._takes_moves and not self._engine_is_busy:
            self._ask_engine(self._show_hint)

    async def _show_hint(self) -> None:
        continuation = await self._attempt.best_continuation()
        move = continuation[0]
        self._record_result(solved=False)
        self._show(Notice(_("Hint: {move}").format(move=move)))
        if isinstance(move, Point):
            self.overlays = replace(self.overlays, hint=move)
            self.board.move_cursor(move)

    def action_solution(self) -> None:
        self._record_result(solved=False)
        self._start_attempt()
        self._shows_solution = True
        text = _("The solution: {win}.").format(win=win_name(self._puzzle.win))
        self._show(Notice(text))

    def _ask_engine(self, job: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await job()
            except EngineError as error:
                self.app.notify(engine_error_text(error, _("The computer")))
                self.call_next(self._start_attempt)
            self._engine_is_busy = False

        self._engine_is_busy = True
        self.start_job("engine", run)

    # Showing

    def _show(self, notice: Notice) -> None:
        puzzle = self._puzzle
        self.notice = notice
        self.overlays = replace(self.overlays, hint=None)
        self.watch_overlays()
        self.refresh_bindings()
        title = f"{task_text(puzzle)} · {rule_name(puzzle.rule)}"
        self.query_one("#title", Static).update(title)
        moves = self._solution if self._shows_solution else self._attempt.position.moves
        self.query_one(PuzzlePanel).show(puzzle, moves, self._selector.progress)

    def watch_overlays(self) -> None:
        position = self._attempt.position
        if self._shows_solution:
            self.board.scene = scene_of_line(position, self._solution)
        else:
            self.board.scene = scene_of(position, self.overlays)
        self.board.show_cursor(self._takes_moves)


def _middle_of(points: Collection[Point]) -> Point:
    x = sum(point.x for point in points) // len(points)
    y = sum(point.y for point in points) // len(points)
    return Point(x, y)


def _status_notice(status: AttemptStatus, *, is_rated: bool) -> Notice:
    match status:
        case AttemptStatus.WINNING:
            return Notice(_("Correct. Go on."))
        case AttemptStatus.SOLVED if is_rated:
            return Notice(_("Solved. Press Enter for the next."))
        case AttemptStatus.SOLVED:
            return Notice(_("Solved, but it counts as a miss. Press Enter for the next."))
        case AttemptStatus.REFUTED:
            return Notice(_("That loses by force. Press Enter to try again."), bad=True)
        case AttemptStatus.UNPROVEN:
            text = _("No forced win is found after that. Press Enter to try again.")
            return Notice(text, bad=True)
