"""Shows a match, and follows its table."""

from dataclasses import replace
from operator import attrgetter

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.reactive import Initialize, var
from textual.widget import Widget

from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.i18n.engine import engine_failure_text
from gomoku_tui.i18n.game import news
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.computer import EngineFailure
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.seat import Update
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Overlays, last_stone, scene_of_round
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.game.panel import Panel
from gomoku_tui.ui.game.player_card import PlayerCard
from gomoku_tui.ui.game.title_bar import TitleBar
from gomoku_tui.ui.game.turn_prompt import TurnPrompt
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import warn
from gomoku_tui.ui.widgets.status_line import Notice, StatusLine


class MatchPage(BoardPage):
    """What only looks. `GameScreen` adds the keys and the dialogs."""

    match: var[Match] = var(Initialize(attrgetter("_seat.latest.match")), init=False)

    def __init__(self, services: Services, session: GameSession) -> None:
        self._services = services
        self._session = session
        self._seat = session.seats[0]
        self._due: object = None  # Stands for the dialog that was last due.
        match = self._seat.latest.match
        super().__init__(Board(scene_of_round(match.round, Overlays()), centre(match.setup.size)))

    def compose(self) -> ComposeResult:
        def progress() -> int | None:
            return self._services.local_games.pool.progress

        yield TitleBar(self.match).data_bind(MatchPage.match)
        with Horizontal(id="players", classes="only-compact"):
            yield PlayerCard(self.match, 0, self._seat).data_bind(MatchPage.match)
            yield PlayerCard(self.match, 1, self._seat).data_bind(MatchPage.match)
        with Stage():
            yield self.board
            panel = Panel(self.match, self._seat, self.board, progress, *self.panel_footer())
            yield panel.data_bind(MatchPage.match)
        yield TurnPrompt(self.match, progress, classes="only-compact").data_bind(MatchPage.match)
        yield StatusLine(self.match, self._session.holds).data_bind(
            MatchPage.match, MatchPage.notice
        )
        yield self.prompt
        yield KeyHints()

    def panel_footer(self) -> list[Widget]:
        return []

    def on_mount(self) -> None:
        self.run_worker(self._follow_table())
        for computer in self._session.computers:
            self.run_worker(computer.play(self._tell_of_setback))
        self.app.call_next(self.revisit)

    def on_unmount(self) -> None:
        self._session.leave()

    async def _follow_table(self) -> None:
        async for update in self._seat.updates():
            self.app.call_next(self.show, update)
        self.table_closed()

    def table_closed(self) -> None:
        self.notice = Notice(refusal_text(Refusal(Reason.TAKEN_OVER), self.match.setup), bad=True)

    async def show(self, update: Update) -> None:
        """An update comes both as the answer to an action and by the stream; the first counts."""
        if update.match.version > self.match.version and self.is_open:
            await self.take_in(update)

    async def take_in(self, update: Update) -> None:
        title_bar = self.query_one(TitleBar)
        if update.unsaved and not title_bar.unsaved:
            warn(self.app, update.unsaved)
        title_bar.unsaved = bool(update.unsaved)
        self.match = update.match
        self.workers.cancel_group(self, "hint")
        self.overlays = replace(self.overlays, foul=(), hint=None)
        self.notice = Notice(news(update.match, update.event) if update.event else "")
        await self.revisit()

    def _tell_of_setback(self, failure: EngineFailure) -> None:
        text = engine_failure_text(failure, self.match.setup)
        self.app.notify(text)
        self.notice = Notice(text, bad=True)

    def watch_match(self, old: Match, match: Match) -> None:
        self.watch_overlays()
        self.refresh_bindings()
        if not match.round.steps and (old.round.outcome or len(old.round.steps) > 1):
            self.action_go_to_centre()
        elif match.turn != old.turn and (stone := last_stone(match.round.position)):
            self.board.follow(stone, margin=0)

    def watch_overlays(self) -> None:
        self.board.scene = scene_of_round(self.match.round, self.overlays)
