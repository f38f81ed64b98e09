"""The screen on which puzzles are solved."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.point import DEFAULT_SIZE, Point, parse_move
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.engine import engine_error_text
from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.study import win_name
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.learn.attempt import Attempt, AttemptStatus
from gomoku_tui.learn.puzzles import PuzzleSelector
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.keys import CURSOR_KEYS, OVERLAY_KEYS
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Scene, scene_of, scene_of_line
from gomoku_tui.ui.board.stage import PANEL_WIDTH, Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.match_view import spread, swatch
from gomoku_tui.ui.widgets.page import showing_storage_errors
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine


class PuzzleScreen(BoardPage):
    BINDINGS = [
        Binding("enter,space", "place", N_("Place"), tooltip=N_("Place a stone")),
        *CURSOR_KEYS,
        Binding("i", "hint", N_("Hint"), tooltip=N_("Hint")),
        Binding("s", "solution", N_("Solution"), tooltip=N_("Solution")),
        Binding("r,u", "undo", N_("Retry"), key_display="r", tooltip=N_("Retry")),
        Binding("n", "next", N_("Next puzzle"), tooltip=N_("Next puzzle")),
        *OVERLAY_KEYS,
        Binding("question_mark", "help", N_("Keys")),
        Binding("escape", "escape", N_("Back")),
        Binding("q", "app.leave"),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__(services, Board(Scene(DEFAULT_SIZE), centre(DEFAULT_SIZE)))
        self._pool = services.local_games.pool
        self._selector = PuzzleSelector(services.local_games.history.studies)
        self._helped = False  # Or has failed: then solving it no longer counts.
        self._busy = False
        self._revealed = False

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        with Stage(self.board), Vertical(classes="panel only-roomy") as panel:
            panel.border_title = _("Puzzles")
            yield Static(id="task")
            yield Static(id="standing")
        yield NoticeLine().data_bind(PuzzleScreen.notice)
        yield self.prompt
        yield KeyHints()

    def on_mount(self) -> None:
        with showing_storage_errors(self.app):
            self._selector.load()
        self.action_next()

    @property
    def _open(self) -> bool:
        return self._attempt.status is AttemptStatus.WINNING and not self._revealed

    def shows_hint(self, action: str) -> bool:
        return self._open or action not in ("place", "hint")

    def action_next(self) -> None:
        self._puzzle, self._helped = self._selector.next(), False
        self._begin()
        stones = self._attempt.position.stones
        self.board.move_cursor(
            Point(*(sum(axis) // len(stones) for axis in zip(*stones, strict=True)))
        )

    async def action_undo(self) -> None:
        self._begin()

    def _begin(self) -> None:
        self.workers.cancel_node(self)
        self._attempt, self._busy, self._revealed = Attempt(self._puzzle, self._pool), False, False
        self._show(Notice())

    async def action_place(self) -> None:
        if self._open or self.prompt.is_open:
            await super().action_place()
        elif self._attempt.status is AttemptStatus.SOLVED:
            self.action_next()
        else:
            self._begin()

    async def pick(self, point: Point) -> None:
        if self._busy or not self._open:
            return
        try:
            self._attempt.play(point)
        except Refusal as refusal:
            self.complain(refusal, self._attempt.position)
            return
        if self._open:
            self._show(Notice(_("The computer looks for a defence.")))
            self._ask_engine(self._answer)
        else:
            self._judge()

    async def _answer(self) -> None:
        await self._attempt.answer()
        self._judge()

    def _judge(self) -> None:
        status = self._attempt.status
        solved = _("Solved. Press Enter for the next.")
        if self._helped:
            solved = _("Solved, but it counts as a miss. Press Enter for the next.")
        if status is not AttemptStatus.WINNING:
            self._record(solved=status is AttemptStatus.SOLVED)
        text = {
            AttemptStatus.WINNING: _("Correct. Go on."),
            AttemptStatus.SOLVED: solved,
            AttemptStatus.REFUTED: _("That loses by force. Press Enter to try again."),
            AttemptStatus.UNPROVEN: _(
                "No forced win is found after that. Press Enter to try again."
            ),
        }[status]
        self._show(Notice(text, bad=status in (AttemptStatus.REFUTED, AttemptStatus.UNPROVEN)))

    def _record(self, *, solved: bool) -> None:
        if not self._helped:
            with showing_storage_errors(self.app):
                self._selector.record(self._puzzle, solved=solved)
        self._helped = True

    def action_hint(self) -> None:
        async def hint() -> None:
            move = (await self._attempt.best_continuation())[0]
            self._record(solved=False)
            self._show(Notice(_("Hint: {move}").format(move=move)))
            if isinstance(move, Point):
                self.overlays = replace(self.overlays, hint=move)
                self.board.move_cursor(move)

        if self._open and not self._busy:
            self._ask_engine(hint)

    def action_solution(self) -> None:
        self._record(solved=False)
        self._begin()
        self._revealed = True
        self._show(Notice(_("The solution: {win}.").format(win=win_name(self._puzzle.win))))

    def action_escape(self) -> None:
        if self.prompt.is_open:
            self.prompt.close()
        else:
            self.action_back()

    def _ask_engine(self, job: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await job()
            except EngineError as error:
                self.app.notify(engine_error_text(error, _("The computer")))
                self.call_next(self._begin)
            self._busy = False

        self._busy = True
        self.start_job("engine", run)

    def _show(self, notice: Notice) -> None:
        puzzle, progress = self._puzzle, self._selector.progress
        self.notice, self.overlays = notice, replace(self.overlays, hint=None)
        self.watch_overlays()
        self.refresh_bindings()
        task = _("{colour} wins in {moves}").format(
            colour=colour_name(puzzle.to_move), moves=puzzle.win.moves
        )
        self.query_one("#title", Static).update(f"{task} · {rule_name(puzzle.rule)}")
        origin = _("Difficulty {rating}").format(rating=puzzle.rating)
        origin += "\n\n" + _("A hint counts as a miss.")
        if puzzle.missed_by:
            origin = _("{name} missed this in a game that you reviewed.").format(
                name=puzzle.missed_by
            )
        self.query_one("#task", Static).update(
            Content.assemble(
                swatch(self.app, puzzle.to_move),
                "\n\n",
                (task, "bold $primary"),
                "\n\n",
                (origin, "$muted"),
            )
        )
        facts = {_("Your rating"): progress.rating, _("Solved"): sum(progress.results.values())}
        lines = (
            spread(Content(k), Content.styled(str(v), "bold"), PANEL_WIDTH - 4)
            for k, v in facts.items()
        )
        self.query_one("#standing", Static).update(Content("\n").join(lines))

    def watch_overlays(self) -> None:
        position = self._attempt.position
        if self._revealed:
            self.board.scene = scene_of_line(position, map(parse_move, self._puzzle.win.line))
        else:
            self.board.scene = scene_of(position, self.overlays)
        self.board.show_cursor(self._open)
