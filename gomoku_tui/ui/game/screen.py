"""The screen on which a match is played. It submits actions, and asks what is due."""

from dataclasses import replace
from functools import partial
from typing import Any, Final

from textual.binding import Binding
from textual.screen import Screen

from gomoku_tui.core.actions import WATCHER, Action, Answer, Choose, Command, Place
from gomoku_tui.core.opening import Choice
from gomoku_tui.core.point import PASS, Point
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n.engine import no_help_text
from gomoku_tui.i18n.language import N_
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.ui.board.scene import last_stone
from gomoku_tui.ui.game import questions
from gomoku_tui.ui.game.colour_dialog import Aside, ColourDialog
from gomoku_tui.ui.game.hint import find_hint
from gomoku_tui.ui.game.match_page import MatchPage
from gomoku_tui.ui.game.result_dialog import ResultDialog, Sequel
from gomoku_tui.ui.widgets.help import HelpDialog
from gomoku_tui.ui.widgets.status_line import Notice

_PLAYERS_ACTIONS: Final = {"place", "undo", "hint", "pass_turn", "offer_draw", "resign"}


class GameScreen(MatchPage):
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
        Binding("escape", "escape", N_("Leave"), key_display="Esc"),
        Binding("question_mark", "help", N_("Help"), key_display="?"),
        Binding("q", "quit", N_("Quit")),
    ]

    # Dialogs

    def due_dialog(self) -> Screen[Any] | None:
        round = self.match.round
        if round.outcome:
            return ResultDialog(self.match, barred=self.barred_sequels())
        if round.choices_due and self._session.holds(round.to_act) and not self.match.paused:
            return ColourDialog(self._seat)
        return None

    def barred_sequels(self) -> set[Sequel]:
        return {"chat", "undo"} if self._seat.number == WATCHER else {"chat"}

    async def revisit(self) -> None:
        """Open the dialog that is due, and close one that no longer is."""
        if not self.is_open:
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

        await review_match(self, self._services, self.match, self._session.match_id(), last=True)

    # Acting

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "answer":
            return bool(self.match.offer and self._session.holds(1 - self.match.offer.seat))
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
        acting = self._session.seat_for(self.match.round.to_act if seat is None else seat)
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
            self.notice = Notice(no_help_text(), bad=True)
        elif not self._session.holds(self.match.round.to_act):
            self.notice = Notice(refusal_text(Refusal(Reason.NOT_YOUR_TURN), self.match.setup))
        else:
            self.start_job("hint", self._show_hint)

    async def _show_hint(self) -> None:
        say = partial(setattr, self, "notice")
        move = await find_hint(self._services.local_games.pool, self.match.round, say)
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
        seat = self._session.seat_for(self.match.round.to_act).number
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
        await self.app.push_screen(dialog, self.run_chosen)

    def help_note(self) -> str:
        return ""
