"""The screen on which exercises are solved: those of a lesson, puzzles, or one's own mistakes."""

from collections.abc import Awaitable, Callable
from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.point import Point
from gomoku_tui.core.refusal import Refusal
from gomoku_tui.gomocup.process import EngineError
from gomoku_tui.i18n.engine import engine_error_text, no_help_text, preparing_text
from gomoku_tui.i18n.game import move_name
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.learn.attempt import Attempt
from gomoku_tui.learn.judge import Status
from gomoku_tui.learn.themes import Theme
from gomoku_tui.ui.board.hint import Hint
from gomoku_tui.ui.board.keys import CURSOR_KEYS, OVERLAY_KEYS, PLACE_KEY
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.board.side_question import SideQuestion
from gomoku_tui.ui.board.stage import Stage, title_rows
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.learn.feedback import Feedback, feedback_on
from gomoku_tui.ui.learn.panel import ExercisePanel, ExerciseView
from gomoku_tui.ui.learn.puzzle_series import PuzzleSeries
from gomoku_tui.ui.learn.scene import middle_of, scene_of_attempt, scene_of_solution
from gomoku_tui.ui.learn.series import Card, Ending, Series
from gomoku_tui.ui.learn.theme_list import ThemeList
from gomoku_tui.ui.routes import Route
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.input_guard import InputGuard
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine

_TICK_MS: Final = 250
_LEAST_PANEL_ROWS_FOR_FEEDBACK: Final = 5  # With fewer, it goes on the line under the board.
_HELPING_ACTIONS: Final = ("hint", "solution", "undo", "toggle_threats")


class ExerciseScreen(BoardPage):
    BINDINGS = [
        PLACE_KEY,
        *CURSOR_KEYS,
        Binding("exclamation_mark", "hint", N_("Hint"), tooltip=N_("Hint")),
        Binding("s", "solution", N_("Solution"), tooltip=N_("Solution")),
        Binding("u,r", "undo", N_("Retry"), tooltip=N_("Retry")),
        Binding("tab", "next", N_("Skip"), tooltip=N_("Skip")),
        Binding("slash", "themes", N_("Themes"), tooltip=N_("Themes")),
        *OVERLAY_KEYS,
        Binding("question_mark", "help", N_("Keys")),
        Binding("escape", "escape", N_("Back")),
        Binding("q", "app.leave"),
    ]

    def __init__(self, services: Services, series: Series) -> None:
        card = series.next_card()
        assert isinstance(card, Card)
        super().__init__(services, Board(Scene(card.exercise.position.size)))
        self._series = series
        self._pool = services.local_games.pool
        self._panel = ExercisePanel()
        self._title = Static(id="title")
        self._take_card(card)

    def compose(self) -> ComposeResult:
        yield self._title
        yield Stage(self.board, self._panel)
        yield NoticeLine().data_bind(ExerciseScreen.notice)
        yield self.prompt
        yield KeyHints()

    def on_mount(self) -> None:
        self._show_card()
        self.start_job("warm-up", self._pool.warm_up)
        if self._series.time_left is not None:
            self.start_job("clock", self._keep_time)

    def on_resize(self, _event: events.Resize) -> None:
        self._title.display = bool(title_rows(self.size))
        self.call_after_refresh(self._show)

    # Which keys apply

    @property
    def _takes_moves(self) -> bool:
        return self._attempt.status is Status.GOING and not self._shows_solution

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "themes":
            return isinstance(self._series, PuzzleSeries)
        return not (self._series.is_race and action in _HELPING_ACTIONS)

    def shows_hint(self, action: str) -> bool:
        is_timely = {
            "place": self._takes_moves,
            "hint": self._takes_moves,
            "undo": bool(self._attempt.pick_count) and self._attempt.status is not Status.FAILED,
            "next": self._takes_moves or not self._is_finished,
        }
        return self.offers(action) and is_timely.get(action, True)

    def hints(self) -> list[Binding]:
        if self._takes_moves or self.prompt.is_open:
            return super().hints()
        return [Binding("enter", "place", self._button_label()), *super().hints()]

    async def action_help(self) -> None:
        await self.open_help(with_rules=True, note=self._card.text)

    # Going from card to card

    def _take_card(self, card: Card) -> None:
        self._card = card
        self._has_result = False
        self._start_attempt()

    def _start_attempt(self) -> None:
        self._attempt = Attempt(self._card.exercise, self._pool)
        self._feedback = Feedback()
        self._hint: Hint | None = None
        self._engine_is_busy = False
        self._shows_solution = False

    async def action_next(self) -> None:
        self.prompt.close()
        self.workers.cancel_group(self, "engine")
        following = self._series.next_card()
        if isinstance(following, Ending):
            await self._show_ending(following)
        else:
            self._take_card(following)
            self._show_card()

    async def action_undo(self) -> None:
        if not self._series.is_race:
            self.workers.cancel_group(self, "engine")
            self._start_attempt()
            self._show()

    async def action_themes(self) -> None:
        assert isinstance(self._series, PuzzleSeries)
        await self.app.push_screen(ThemeList(self._series.selector.progress, self._use_theme))

    async def _use_theme(self, theme: Theme | None) -> None:
        assert isinstance(self._series, PuzzleSeries)
        self._series.theme = theme
        await self.action_next()

    async def _keep_time(self) -> None:
        while self._series.time_left:
            await self.services.local_games.time_source.sleep(_TICK_MS)
            self._show_panel()
        self.app.call_next(self._end_if_time_is_up)

    async def uncovered(self) -> None:
        await self._end_if_time_is_up()

    async def _end_if_time_is_up(self) -> None:
        while self._series.time_left == 0 and self.is_open and not self.is_active:
            if isinstance(self.app.screen, SideQuestion):
                return
            await self.app.pop_screen()
        if self._series.time_left == 0 and self.is_active:
            await self.action_next()

    async def _show_ending(self, ending: Ending) -> None:
        ways = dict[Route | None, str](ending.ways_on.items()) | {None: _("Back")}
        size = self.board.scene.size
        dialog = SideQuestion(size, self._series.name, ending.heading, ending.detail, ways)
        if self._series.is_race:  # It comes in the middle of a move.
            services = self.services
            dialog.guard = InputGuard(services.local_games.time_source, services.input_guard_ms)
            dialog.guard.start()
        self.board.show_cursor(False)
        await self.app.push_screen(dialog, self._go_on)

    def _go_on(self, route: Route | None) -> None:
        if route:
            self.replace_with(route)
        else:
            self.action_back()

    # Solving

    async def action_place(self) -> None:
        if self._takes_moves or self.prompt.is_open:
            await super().action_place()
        elif self._is_finished:
            await self.action_next()
        else:
            await self.action_undo()

    @property
    def _is_finished(self) -> bool:
        return self._attempt.status is Status.SOLVED or self._series.is_race

    async def pick(self, point: Point) -> None:
        if self._engine_is_busy or not self._takes_moves or not self._may_use_engine():
            return
        try:
            self._attempt.play(point)
        except Refusal as refusal:
            self.complain(refusal, self._attempt.position)
            return
        self._series.note_move()
        self._hint = None
        await self._ask_engine(self._answer)
        if self._series.is_race and self._attempt.status is Status.SOLVED:
            await self.action_next()

    async def _answer(self) -> None:
        await self._attempt.answer()
        status = self._attempt.status
        if status is not Status.GOING:
            self._record_first_result(solved=status is Status.SOLVED)
        if status is Status.SOLVED:
            self._series.record_solved()
        self._feedback = feedback_on(self._attempt, self._card)

    def _record_first_result(self, *, solved: bool) -> None:
        if not self._has_result:
            self._series.record_first_result(solved=solved)
        self._has_result = True

    # Help

    async def action_hint(self) -> None:
        if self._takes_moves and not self._engine_is_busy and self._may_use_engine():
            await self._ask_engine(self._advance_hint)

    async def _advance_hint(self) -> None:
        attempt = self._attempt
        hint = self._hint.next() if self._hint else Hint(attempt.position, await attempt.advice())
        self._hint = hint
        self._feedback = Feedback(text=hint.text)
        self._record_first_result(solved=False)
        if hint.point:
            self.board.move_cursor(hint.point)

    def action_solution(self) -> None:
        self.workers.cancel_group(self, "engine")
        self._record_first_result(solved=False)
        self._start_attempt()
        self._shows_solution = True
        move = move_name(self._card.exercise.answer[0])
        text = _("The solution: {move}.").format(move=move)
        self._feedback = Feedback(text=f"{text} {self._card.conclusion}")
        self._show()

    # The engine

    def _may_use_engine(self) -> bool:
        """If not, the player is told."""
        if self.services.in_network_game():
            self.notice = Notice(no_help_text(), bad=True)
        return not self.services.in_network_game()

    async def _ask_engine(self, job: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await job()
            except EngineError as error:
                self.app.notify(engine_error_text(error, _("The computer")))
                self._start_attempt()
            self._engine_is_busy = False
            self._show()

        self._engine_is_busy = True
        await self.start_job_and_wait_briefly("engine", run)
        if self._engine_is_busy:
            progress = self._pool.progress
            text = _("The computer is thinking.") if progress is None else preparing_text(progress)
            self._feedback = Feedback(text=text)
            self._show()

    # Showing

    def _show_card(self) -> None:
        position = self._card.exercise.position
        self._title.update(Content(f"{self._card.task} · {rule_name(position.rule)}"))
        self._show()
        self.board.move_cursor(middle_of(position.stones, position.size))

    def _show(self) -> None:
        overlays = self.overlays.for_next_position()
        self.overlays = self._hint.added_to(overlays) if self._hint else overlays
        self.watch_overlays()
        self._show_panel()
        self.refresh_bindings()
        text = "" if self._panel_fits_feedback else self._feedback.on_one_line
        self.notice = Notice(text, self._feedback.bad)

    @property
    def _panel_fits_feedback(self) -> bool:
        return not 0 < self._panel.size.height < _LEAST_PANEL_ROWS_FOR_FEEDBACK

    def _show_panel(self) -> None:
        attempt = self._attempt
        played = attempt.position.moves[len(attempt.exercise.position.moves) :]
        self._panel.view = ExerciseView(
            self._series.name,
            self._card,
            self._feedback if self._panel_fits_feedback else Feedback(),
            "" if self._takes_moves else self._button_label(),
            attempt.exercise.answer if self._shows_solution else played,
            self._series.figures(),
        )

    def _button_label(self) -> str:
        return _("Next") if self._is_finished else _("Try again")

    def watch_overlays(self) -> None:
        if self._shows_solution:
            self.board.scene = scene_of_solution(self._attempt)
        else:
            self.board.scene = scene_of_attempt(self._attempt, self.overlays)
        self.board.show_cursor(self._takes_moves)
