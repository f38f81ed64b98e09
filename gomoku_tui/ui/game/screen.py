"""The screen on which a match is played or watched, at any kind of table.

It turns keys into actions for the table, and the table's updates into what the widgets show. Hints,
the coach, fifth moves, dialogs and leaving each have a module of their own.
"""

from dataclasses import replace
from operator import attrgetter

from textual.app import ComposeResult
from textual.reactive import Initialize, var

from gomoku_tui.core.actions import WATCHER, Action, Answer, Command, Pick, Place
from gomoku_tui.core.match import Match
from gomoku_tui.core.plan import PickDue
from gomoku_tui.core.point import PASS, Point
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.i18n.engine import engine_failure_text
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.computer import EngineFailure
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH
from gomoku_tui.play.seat import Update
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.board.scene import Overlays, last_stone
from gomoku_tui.ui.board.stage import Stage
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.game import questions
from gomoku_tui.ui.game.coach import Coach
from gomoku_tui.ui.game.connection import Connection
from gomoku_tui.ui.game.dialog_opener import DialogOpener, DialogResult
from gomoku_tui.ui.game.hint import HintGiver
from gomoku_tui.ui.game.keys import GAME_KEYS, is_bound, is_timely, match_offers
from gomoku_tui.ui.game.leaving import leave
from gomoku_tui.ui.game.level import follow_result, rematch_at_new_level
from gomoku_tui.ui.game.news import news_and_advice, opening_advice
from gomoku_tui.ui.game.panel import MatchSummary, Panel
from gomoku_tui.ui.game.proposer import Proposer
from gomoku_tui.ui.game.questions import Resignation
from gomoku_tui.ui.game.scene import proposal_lettered, scene_of_match
from gomoku_tui.ui.game.title_bar import TitleBar
from gomoku_tui.ui.routes import LocalGame, MatchReview
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.input_guard import InputGuard
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import showing_storage_errors
from gomoku_tui.ui.widgets.status_line import Notice, StatusLine


class GameScreen(BoardPage):
    BINDINGS = [*GAME_KEYS]
    SHOWN_AT_START = True

    match: var[Match] = var(Initialize(attrgetter("_update.match")), init=False)

    def __init__(self, services: Services, connection: Connection) -> None:
        self._connection = connection
        self._session = connection.session
        self._seat = connection.seat
        self._update = self._seat.latest
        match = self._update.match
        board = Board(scene_of_match(match, Overlays()), centre(match.setup.size))
        super().__init__(services, board)
        time_source = services.local_games.time_source
        self._title_bar = TitleBar(self._update, connection, time_source)
        self._guard = InputGuard(time_source, services.input_guard_ms)
        self._dialogs = DialogOpener(self, connection, self._guard, self._after_dialog)
        self._coach = Coach(self, self._guard, self._submit)
        self._hints = HintGiver(self, self._session)
        self._proposer = Proposer(self._session, match)

    def compose(self) -> ComposeResult:
        summary = MatchSummary(self.match, self._seat, self).data_bind(GameScreen.match)
        status_line = StatusLine(self.match, self._session.holds)
        yield self._title_bar
        yield Stage(self.board, Panel(summary, *self._connection.panel_widgets()))
        yield status_line.data_bind(GameScreen.match, GameScreen.notice)
        yield self.prompt
        yield KeyHints()

    def on_mount(self) -> None:
        self.notice = Notice(opening_advice(self.match, self._session))
        self.run_worker(self._follow_table())
        ponders = self.services.settings.current.ponder and not self.services.runs_on_server
        for computer in self._session.computers:
            self.run_worker(computer.play(self._show_engine_failure, ponders=ponders))
        self.app.call_next(self._open_due_dialog)
        self.app.call_next(self._report_when_drawn)

    def on_unmount(self) -> None:
        self._session.close()

    @property
    def unfinished_local_match_id(self) -> int | None:
        is_resumable = not self._update.room and not self.match.outcome
        return self._session.match_id() if is_resumable else None

    # Following the table

    async def _follow_table(self) -> None:
        async for update in self._seat.updates():
            self.app.call_next(self.show_update, update)
        if self._connection.closed_reason:
            self._refuse(self._connection.closed_reason)

    async def show_update(self, update: Update) -> None:
        if not self.is_open:
            return
        self._title_bar.show_unsaved(update.unsaved)
        if not self._connection.is_new(update, self._update):
            return
        offer = update.match.offer
        if offer and offer != self.match.offer and not self._session.holds(offer.seat):
            self._guard.start()
        self._update = update
        self._proposer.follow(update.match)
        self.match = update.match
        self._hints.forget()
        self.overlays = self.overlays.for_next_position()
        self.notice = Notice(self._connection.follow(update) or self._news(update))
        self._title_bar.follow(update)
        self.refresh_bindings()
        await self._open_due_dialog()
        self._report_when_drawn()

    def _news(self, update: Update) -> str:
        return (
            follow_result(update.match, self.services.settings)
            or news_and_advice(update, self._session)
            or self._coach.praise(update.match.round.position)
        )

    def _report_when_drawn(self) -> None:
        self.app.call_after_refresh(self._connection.on_shown, self._update)

    def _show_engine_failure(self, failure: EngineFailure) -> None:
        text = engine_failure_text(failure, self.match.setup)
        self.app.notify(text)
        self.notice = Notice(text, bad=True)

    async def show_refusal(self, refusal: Refusal) -> None:
        self.notice = Notice(refusal_text(refusal, self.match.setup), bad=True)
        self.overlays = replace(self.overlays, foul=refusal.stones)
        await self._open_due_dialog()  # The refused action may have come from it.

    def _refuse(self, reason: Reason) -> None:
        self.notice = Notice(refusal_text(Refusal(reason), self.match.setup), bad=True)

    def watch_match(self, old: Match, match: Match) -> None:
        self.watch_overlays()
        stone = last_stone(match.round.position)
        was_under_way = old.round.outcome or len(old.round.steps) > 1
        if was_under_way and not match.round.steps:
            self.action_go_to_centre()
        elif stone and match.turn != old.turn:
            self.board.follow(stone, margin=0)

    def watch_overlays(self) -> None:
        self.board.scene = scene_of_match(self.match, self.overlays, self._proposer.points)

    # Dialogs

    async def uncovered(self) -> None:
        await self._open_due_dialog()

    async def prompt_closed(self) -> None:
        await self._open_due_dialog()

    async def _open_due_dialog(self) -> None:
        await self._dialogs.open_due(self._update, is_proposing=self._proposer.is_active)

    async def _after_dialog(self, result: DialogResult) -> None:
        if isinstance(result, Resignation):
            await self._submit(Command.RESIGN, result.seat)
        elif isinstance(result, str):
            await self.run_action(result)
        elif result:
            await self._submit(result)

    # Which keys apply

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return is_bound(action, self.match, self._session)

    def offers(self, action: str) -> bool:
        return match_offers(action, self.match.setup) and super().offers(action)

    def shows_hint(self, action: str) -> bool:
        if action in ("escape", "place") and self.can_run("answer"):
            return False
        return is_timely(action, self._update, self._seat.number) and self.offers(action)

    def _refuse_unless_offered(self, action: str) -> bool:
        """True if the match does not offer the action, and the player was told so."""
        if match_offers(action, self.match.setup):
            return False
        assisted = self.match.setup.assisted
        self._refuse(Reason.NOT_AGAINST_A_PERSON if assisted else Reason.UNASSISTED)
        return True

    # Acting

    async def _submit(self, action: Action, seat: int | None = None) -> None:
        """For the seat to act, unless another is named."""
        acting = self._session.seat_for(self.match.round.to_act if seat is None else seat)
        await self._connection.submit(self, acting, action)

    def point_named(self, text: str) -> Point | None:
        return proposal_lettered(self.match.round, text) or super().point_named(text)

    async def pick(self, point: Point) -> None:
        if self._proposer.is_active:
            await self._propose(point)
        elif isinstance(self.match.round.due, PickDue):
            await self._submit(Pick(point, self.match.turn))
        else:
            await self._coach.play(self.match, point)

    async def _propose(self, point: Point) -> None:
        try:
            action = self._proposer.toggle(point)
        except Refusal as refusal:
            await self.show_refusal(refusal)
            return
        if action:
            await self._submit(action)
        else:
            await self._show_proposals()

    async def _show_proposals(self) -> None:
        self._hints.forget()
        self.overlays = self.overlays.for_next_position()
        self.watch_overlays()
        self.notice = Notice(self._proposer.text if self._proposer.is_active else "")
        await self._open_due_dialog()

    async def action_propose(self) -> None:
        self._proposer.is_by_choice = True
        await self._show_proposals()

    async def action_pass_turn(self) -> None:
        await self._submit(Place(PASS, self.match.turn))

    async def action_undo(self) -> None:
        steps = self.match.round.steps
        if self._proposer.is_active and self._proposer.points:
            await self._propose(self._proposer.points[-1])
        else:
            await self._submit(Command.UNDO, steps[-1].seat if steps else None)

    async def action_redo(self) -> None:
        await self._submit(Command.REDO)

    async def action_pause(self) -> None:
        await self._submit(Command.PAUSE)

    async def action_resume(self) -> None:
        await self._submit(Command.RESUME)

    async def action_offer_draw(self) -> None:
        await self._submit(Command.OFFER_DRAW)

    async def action_claim(self) -> None:
        await self._submit(Command.CLAIM)

    async def action_answer(self, accept: bool) -> None:
        offer = self.match.offer
        if offer and not self._guard.is_blocking:
            await self._submit(Answer(offer.id, accept), 1 - offer.seat)

    async def action_resign(self) -> None:
        seats = [seat.number for seat in self._session.seats]
        await self.app.push_screen(questions.resign(self.match, seats), self._after_dialog)

    async def action_restart(self) -> None:
        if not self._refuse_unless_offered("restart"):
            await self.app.push_screen(questions.restart(), self._after_dialog)

    async def action_next(self) -> None:
        await self._submit(Command.NEXT_ROUND)

    async def action_rematch(self) -> None:
        setup = rematch_at_new_level(self.match, self.services.settings.current)
        if setup:
            self.replace_with(LocalGame(self.services.local_games.start(setup)))
        else:
            await self._submit(Command.REMATCH)

    # Help

    def action_toggle_threats(self) -> None:
        if not self._refuse_unless_offered("toggle_threats"):
            super().action_toggle_threats()

    async def action_hint(self) -> None:
        if not self._refuse_unless_offered("hint"):
            await self._hints.give_next(self.match, self._proposer.points)

    async def action_review(self) -> None:
        seats = tuple(seat.number for seat in self._session.seats if seat.number != WATCHER)
        review = MatchReview(self.match, self._session.match_id(), at_end=True, own_seats=seats)
        with showing_storage_errors(self.app):
            await self.open(review)
        await self._open_due_dialog()  # In case the review did not open.

    async def action_help(self) -> None:
        await self.open_help(with_rules=True, note=self._connection.help_note())

    # Chat

    def action_chat(self) -> None:
        self.prompt.open(_("Say:"), self._say, length=MAX_CHAT_LENGTH)

    async def _say(self, text: str) -> None:
        self._connection.say(self, text)

    def action_mute(self) -> None:
        self.notice = Notice(self._connection.toggle_mute())

    # Leaving

    async def action_escape(self) -> None:
        if self.prompt.is_open:
            self.prompt.close()
            await self._open_due_dialog()
        elif self.can_run("answer"):
            await self.action_answer(False)
        elif self._proposer.is_by_choice:
            self._proposer.give_up()
            await self._show_proposals()
        else:
            await self.action_home()

    async def action_home(self) -> None:
        await leave(self, self._connection, "home", on_stay=self._open_due_dialog)

    async def action_quit(self) -> None:
        await leave(self, self._connection, "quit", on_stay=self._open_due_dialog)
