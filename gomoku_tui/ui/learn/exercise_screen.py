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
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.terms import rule_name
from gomoku_tui.learn.judge import Status
from gomoku_tui.ui.board.keys import CURSOR_KEYS, OVERLAY_KEYS, PLACE_KEY, SHOWING
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.board.side_question import SideQuestion
from gomoku_tui.ui.board.stage import Stage, title_rows
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.learn.ending_dialog import ending_dialog
from gomoku_tui.ui.learn.feedback import Feedback
from gomoku_tui.ui.learn.open_card import OpenCard
from gomoku_tui.ui.learn.panel import ExercisePanel, ExerciseView
from gomoku_tui.ui.learn.puzzle_series import PuzzleSeries
from gomoku_tui.ui.learn.scene import middle_of
from gomoku_tui.ui.learn.series import Card, Ending, Series
from gomoku_tui.ui.learn.theme_list import ThemeList
from gomoku_tui.ui.routes import Route
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine

_TICK_MS: Final = 250
_HELPING_ACTIONS: Final = ("hint", "solution", "undo", "toggle_threats")


class ExerciseScreen(BoardPage):
    BINDINGS = [
        PLACE_KEY,
        *CURSOR_KEYS,
        Binding("exclamation_mark", "hint", N_("Hint"), tooltip=N_("Hint"), group=SHOWING),
        Binding("s", "solution", N_("Solution"), tooltip=N_("Solution")),
        Binding("u,r", "undo", N_("Try again"), tooltip=N_("Try again")),
        Binding("tab", "next", N_("Skip"), tooltip=N_("Skip")),
        Binding("slash", "themes", N_("Themes"), tooltip=N_("Themes")),
        *OVERLAY_KEYS,
        Binding("question_mark", "help", N_("Help")),
        Binding("escape", "escape", N_("Back"), tooltip=N_("Back")),
        Binding("q", "app.leave", tooltip=N_("Quit")),
    ]

    def __init__(self, services: Services, series: Series) -> None:
        card = series.next_card()
        assert isinstance(card, Card)
        super().__init__(services, Board(Scene(card.exercise.position.size)))
        self._series = series
        self._pool = services.local_games.pool
        self._panel = ExercisePanel()
        self._title = Static(id="title")
        self.open_card = OpenCard(card, series, self._pool)
        self._engine_is_busy = False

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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "themes":
            return isinstance(self._series, PuzzleSeries)
        return not (self._series.is_race and action in _HELPING_ACTIONS)

    def shows_hint(self, action: str) -> bool:
        open_card = self.open_card
        attempt = open_card.attempt
        is_timely = {
            "place": open_card.takes_moves,
            "hint": open_card.takes_moves,
            "solution": not open_card.shows_solution and attempt.status is not Status.SOLVED,
            "undo": bool(attempt.pick_count) and attempt.status is not Status.FAILED,
            "next": open_card.takes_moves or not open_card.is_finished,
        }
        return self.offers(action) and is_timely.get(action, True)

    def hints(self) -> list[Binding]:
        if self.open_card.takes_moves or self.prompt.is_open:
            return super().hints()
        return [Binding("enter", "place", self.open_card.button_label), *super().hints()]

    async def action_help(self) -> None:
        await self.open_help(with_rules=True, note=self.open_card.card.text)

    # Going from card to card

    async def action_next(self) -> None:
        self.prompt.close()
        self._stop_engine()
        following = self._series.next_card()
        if isinstance(following, Ending):
            self.board.show_cursor(False)
            dialog = ending_dialog(self.services, self._series, following, self.board.scene.size)
            await self.app.push_screen(dialog, self._go_on)
        else:
            self.open_card = OpenCard(following, self._series, self._pool)
            self._show_card()

    def _go_on(self, route: Route | None) -> None:
        if route:
            self.replace_with(route)
        else:
            self.action_back()

    async def action_themes(self) -> None:
        assert isinstance(self._series, PuzzleSeries)
        await self.app.push_screen(ThemeList(self._series, self.action_next))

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

    # Solving

    async def action_place(self) -> None:
        if self.open_card.takes_moves or self.prompt.is_open:
            await super().action_place()
        elif self.open_card.is_finished:
            await self.action_next()
        else:
            await self.action_undo()

    async def pick(self, point: Point) -> None:
        open_card = self.open_card
        if not self._may_ask_engine():
            return
        try:
            open_card.play(point)
        except Refusal as refusal:
            self.complain(refusal, open_card.attempt.position)
            return
        await self._ask_engine(open_card.answer)
        if self._series.is_race and open_card.attempt.status is Status.SOLVED:
            await self.action_next()

    async def action_undo(self) -> None:
        if not self._series.is_race:
            self._stop_engine()
            self.open_card.restart()
            self._show()

    async def action_hint(self) -> None:
        if self._may_ask_engine():
            await self._ask_engine(self._advance_hint)

    async def _advance_hint(self) -> None:
        hint = await self.open_card.advance_hint()
        if hint.point:
            self.board.move_cursor(hint.point)

    def action_solution(self) -> None:
        self._stop_engine()
        self.open_card.show_solution()
        self._show()

    # The engine

    def _may_ask_engine(self) -> bool:
        """If a network game forbids it, the player is told."""
        if self._engine_is_busy or not self.open_card.takes_moves:
            return False
        if self.services.in_network_game():
            self.notice = Notice(no_help_text(), bad=True)
            return False
        return True

    async def _ask_engine(self, job: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await job()
            except EngineError as error:
                self.app.notify(engine_error_text(error, _("The computer")))
                self.open_card.restart()
            self._engine_is_busy = False
            self._show()

        self._engine_is_busy = True
        await self.start_job_and_wait_briefly("engine", run)
        if self._engine_is_busy:
            progress = self._pool.progress
            text = _("The computer is thinking.") if progress is None else preparing_text(progress)
            self.open_card.feedback = Feedback(text=text)
            self._show()

    def _stop_engine(self) -> None:
        self.workers.cancel_group(self, "engine")
        self._engine_is_busy = False

    # Showing

    def _show_card(self) -> None:
        card = self.open_card.card
        position = card.exercise.position
        self._title.update(Content(f"{card.task} · {rule_name(position.rule)}"))
        self._show()
        self.board.move_cursor(middle_of(position.stones, position.size))

    def _show(self) -> None:
        hint = self.open_card.hint
        feedback = self.open_card.feedback
        overlays = self.overlays.for_next_position()
        self.overlays = hint.added_to(overlays) if hint else overlays
        self.watch_overlays()
        self._show_panel()
        self.refresh_bindings()
        text = "" if self._panel.fits_feedback else feedback.on_one_line
        self.notice = Notice(text, feedback.bad)

    def _show_panel(self) -> None:
        open_card = self.open_card
        self._panel.view = ExerciseView(
            self._series.name,
            open_card.card,
            open_card.feedback if self._panel.fits_feedback else Feedback(),
            open_card.button_label,
            open_card.listed_moves,
            self._series.figures(),
        )

    def watch_overlays(self) -> None:
        self.board.scene = self.open_card.scene(self.overlays)
        self.board.show_cursor(self.open_card.takes_moves)
