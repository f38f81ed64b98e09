"""The screen on which a match is played. It submits actions, and shows what comes back."""

from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any, Final

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.reactive import Initialize, var
from textual.screen import Screen
from textual.widget import Widget

from gomoku_tui.core.actions import WATCHER, Action, Answer, Choose, Command, Place
from gomoku_tui.core.match import Match
from gomoku_tui.core.opening import Choice
from gomoku_tui.core.point import PASS, Point
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.play.club import Sitting
from gomoku_tui.play.computer import Setback
from gomoku_tui.play.seat import Update
from gomoku_tui.ui.board.geometry import centre
from gomoku_tui.ui.board.picture import Overlays, last_stone, picture_of_round
from gomoku_tui.ui.board.widget import Board
from gomoku_tui.ui.dialogs import questions
from gomoku_tui.ui.dialogs.colour import Aside, ColourDialog
from gomoku_tui.ui.dialogs.help import HelpDialog
from gomoku_tui.ui.dialogs.result import ResultDialog, Sequel
from gomoku_tui.ui.screens.base import warn
from gomoku_tui.ui.screens.board_page import BoardPage
from gomoku_tui.ui.screens.hint import find_hint
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.panel import Panel
from gomoku_tui.ui.widgets.player_card import PlayerCard
from gomoku_tui.ui.widgets.stage import Stage
from gomoku_tui.ui.widgets.status_line import Notice, StatusLine
from gomoku_tui.ui.widgets.title_bar import TitleBar
from gomoku_tui.ui.widgets.turn_prompt import TurnPrompt
from gomoku_tui.words.engine import no_help_now, setback_text
from gomoku_tui.words.game import news
from gomoku_tui.words.language import N_
from gomoku_tui.words.problems import refusal_text

_PLAYERS_ACTIONS: Final = {"place", "undo", "hint", "pass_turn", "offer_draw", "resign"}


class GameScreen(BoardPage):
    BINDINGS = [
        Binding("y", "answer(True)", N_("Accept")),
        Binding("n", "answer(False)", N_("Decline")),
        Binding("enter,space", "place", N_("Place"), key_display="Enter"),
        Binding("u", "undo", N_("Undo")),
        Binding("i", "hint", N_("Hint")),
        Binding("p", "pause", N_("Pause")),
        Binding("s", "pass_turn", N_("Pass")),
        Binding("d", "offer_draw", N_("Draw")),
        Binding("r", "resign", N_("Resign")),
        Binding("n", "restart", N_("Restart")),
        Binding("escape", "escape", show=False),
        Binding("question_mark", "help", N_("Help"), key_display="?"),
        Binding("q", "quit", N_("Quit")),
    ]

    match: var[Match] = var(Initialize(attrgetter("_seat.latest.match")), init=False)

    def __init__(self, services: Services, sitting: Sitting) -> None:
        self._services = services
        self._sitting = sitting
        self._seat = sitting.seats[0]
        self._due: object = None  # Stands for the dialog that was last due.
        match = self._seat.latest.match
        super().__init__(Board(picture_of_round(match.round, Overlays()), centre(match.setup.size)))

    def compose(self) -> ComposeResult:
        def progress() -> int | None:
            return self._services.club.pool.progress

        yield TitleBar(self.match).data_bind(GameScreen.match)
        with Horizontal(id="players", classes="only-compact"):
            yield PlayerCard(self.match, 0, self._seat.now).data_bind(GameScreen.match)
            yield PlayerCard(self.match, 1, self._seat.now).data_bind(GameScreen.match)
        with Stage():
            yield self.board
            panel = Panel(self.match, self._seat.now, self.board, progress, *self.panel_footer())
            yield panel.data_bind(GameScreen.match)
        yield TurnPrompt(self.match, progress, classes="only-compact").data_bind(GameScreen.match)
        yield StatusLine(self.match, self._sitting.holds).data_bind(
            GameScreen.match, GameScreen.notice
        )
        yield self.prompt
        yield KeyHints()

    def panel_footer(self) -> list[Widget]:
        return []

    def on_mount(self) -> None:
        self.run_worker(self._follow_table())
        for computer in self._sitting.computers:
            self.run_worker(computer.play(self._tell_of_setback))
        self.app.call_next(self.revisit)

    def on_unmount(self) -> None:
        self._sitting.leave()

    # Showing the match

    async def _follow_table(self) -> None:
        async for update in self._seat.updates():
            self.app.call_next(self.show, update)
        self.table_closed()

    def table_closed(self) -> None:
        self.notice = Notice(refusal_text(Refusal(Reason.TAKEN_OVER), self.match.setup), bad=True)

    async def show(self, update: Update) -> None:
        """An update comes both as the answer to an action and by the stream; the first counts."""
        if update.match.version > self.match.version and self in self.app.screen_stack:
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

    def _tell_of_setback(self, setback: Setback) -> None:
        text = setback_text(setback, self.match.setup)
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
        self.board.picture = picture_of_round(self.match.round, self.overlays)

    def due_dialog(self) -> Screen[Any] | None:
        round = self.match.round
        if round.outcome:
            return ResultDialog(self.match, barred=self.barred_sequels())
        if round.choices_due and self._sitting.holds(round.to_act) and not self.match.paused:
            return ColourDialog(self._seat)
        return None

    def barred_sequels(self) -> set[Sequel]:
        return {"chat", "undo"} if self._seat.number == WATCHER else {"chat"}

    async def revisit(self) -> None:
        """Open the dialog that is due, and close one that no longer is."""
        if self not in self.app.screen_stack:
            return
        dialog, round = self.due_dialog(), self.match.round
        due = (type(dialog), self.match.turn, self.barred_sequels()) if dialog else None
        if due == self._due and (not self.is_active or self.prompt.is_open):
            return
        while due != self._due and not self.is_active:
            await self.app.pop_screen()
        self._due = due
        self.set_class(bool(dialog), "-beside-dialog")
        if dialog:
            self.prompt.close()
            line = round.outcome.line if round.outcome else ()
            if point := line[len(line) // 2] if line else last_stone(round.position):
                self.board.follow(point)
            await self.app.push_screen(dialog, self.after_dialog)
        self.board.show_cursor(not dialog)

    async def after_dialog(self, result: Sequel | Aside | Choice | None) -> None:
        match result:
            case Choice():
                await self.submit(Choose(result, self.match.turn))
            case "next" | "rematch":
                await self.submit(Command.NEXT_ROUND if result == "next" else Command.REMATCH)
            case "undo" | "pause":
                await self.run_action(result)
            case "review":
                await self._review()
            case "home":
                self.action_back()
            case "quit":
                self.app.exit()

    async def _review(self) -> None:
        from gomoku_tui.ui.study.opening import review_match  # It can start a game in turn.

        await review_match(self, self._services, self.match, self._sitting.match_id(), last=True)

    # Acting

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer":
            return bool(self.match.offer and self._sitting.holds(1 - self.match.offer.seat))
        return self._seat.number != WATCHER or action not in _PLAYERS_ACTIONS

    def shows_hint(self, action: str) -> bool:
        """A key without a hint still works, if only to say why it does nothing."""
        return super().shows_hint(action) and {
            "offer_draw": not self.match.offer,
            "restart": not self.match.offer,
            "hint": any(self.match.setup.computers),
            "pause": self.match.setup.can_pause,
            "pass_turn": self.match.setup.rule is Rule.RENJU,
        }.get(action, True)

    async def submit(self, action: Action, seat: int | None = None) -> None:
        acting = self._sitting.seat_for(self.match.round.to_act if seat is None else seat)
        try:
            await self.show(await acting.submit(action))
        except Refusal as refusal:
            await self.show_refusal(refusal)

    async def show_refusal(self, refusal: Refusal) -> None:
        self.notice = Notice(refusal_text(refusal, self.match.setup), bad=True)
        self.overlays = replace(self.overlays, foul=refusal.stones)

    async def pick(self, point: Point) -> None:
        await self.submit(Place(point, self.match.turn))

    async def action_pass_turn(self) -> None:
        await self.submit(Place(PASS, self.match.turn))

    async def action_undo(self) -> None:
        steps = self.match.round.steps
        await self.submit(Command.UNDO, steps[-1].seat if steps else None)

    def action_hint(self) -> None:
        if self._services.in_network_game():
            self.notice = Notice(no_help_now(), bad=True)
        elif not self._sitting.holds(self.match.round.to_act):
            self.notice = Notice(refusal_text(Refusal(Reason.NOT_YOUR_TURN), self.match.setup))
        else:
            self.start_job("hint", self._show_hint)

    async def _show_hint(self) -> None:
        say = partial(setattr, self, "notice")
        move = await find_hint(self._services.club.pool, self.match.round, say)
        if isinstance(move, Point):
            self.overlays = replace(self.overlays, hint=move)
            self.board.move_cursor(move)

    async def action_pause(self) -> None:
        await self.submit(Command.RESUME if self.match.paused else Command.PAUSE)

    async def action_offer_draw(self) -> None:
        await self.submit(Command.OFFER_DRAW)

    async def action_answer(self, accept: bool) -> None:
        if offer := self.match.offer:
            await self.submit(Answer(offer.id, accept), 1 - offer.seat)

    async def action_resign(self) -> None:
        seat = self._sitting.seat_for(self.match.round.to_act).number
        await self.app.push_screen(questions.resign(self.match, seat), self._submit_confirmed)

    async def action_restart(self) -> None:
        await self.app.push_screen(questions.restart(), self._submit_confirmed)

    async def _submit_confirmed(self, command: Command | None) -> None:
        if command:
            await self.submit(command)

    async def action_escape(self) -> None:
        if self.prompt.is_open:
            self.prompt.close()
        elif self.check_action("answer", ()):
            await self.action_answer(False)
        else:
            await self.leave("home")

    async def action_quit(self) -> None:
        await self.leave("quit")

    async def leave(self, way: questions.WayOut) -> None:
        question = questions.leave(way, saved=not self._seat.latest.unsaved)
        await self.app.push_screen(question, self.after_dialog)

    async def action_help(self) -> None:
        dialog = HelpDialog(in_game=True, online=self.match.setup.networked, note=self.help_note())
        await self.app.push_screen(dialog, self._run_from_help)

    def help_note(self) -> str:
        return ""

    async def _run_from_help(self, action: str | None) -> None:
        if action:
            await self.run_action(action)
