"""The game screen at a server's table: chat, an opponent who may be away, and leaving."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Final

from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget

from gomoku_tui.core.actions import WATCHER, Action, Command
from gomoku_tui.core.opening import Choice
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.i18n import network as words
from gomoku_tui.i18n.game import full_names
from gomoku_tui.i18n.language import N_, _, ngettext
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.lobby import Lobby, OnlineSeat
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH, RoomState
from gomoku_tui.play.seat import Update
from gomoku_tui.ui.game import questions
from gomoku_tui.ui.game.chat_log import ChatLog
from gomoku_tui.ui.game.colour_dialog import Aside
from gomoku_tui.ui.game.invite_dialog import InviteDialog
from gomoku_tui.ui.game.result_dialog import Sequel
from gomoku_tui.ui.game.screen import GameScreen
from gomoku_tui.ui.game.title_bar import TitleBar
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.status_line import Notice

_AIDS: Final = {"hint", "toggle_threats", "pause", "restart"}


class OnlineGameScreen(GameScreen):
    BINDINGS = [
        Binding("v", "claim", N_("Claim the round")),
        Binding("slash", "chat", N_("Chat"), key_display="/"),
        Binding("x", "mute", N_("Mute")),
    ]

    def __init__(self, services: Services, lobby: Lobby, seat: OnlineSeat) -> None:
        super().__init__(services, GameSession((seat,), lambda: None))
        self._lobby = lobby
        self._online_seat = seat
        self._room: RoomState = seat.room
        self._chat = ChatLog()
        self._muted = False
        self._awaited = False

    def panel_footer(self) -> list[Widget]:
        return [self._chat]

    def on_mount(self) -> None:
        self._show_company()

    # Showing the table

    async def show(self, update: Update) -> None:
        if update.room and self.is_open:
            before, self._room = self._room, update.room
            await self.take_in(update)
            self._show_company()
            if self._room.chat != before.chat and self._chat.lines and not self.match.offer:
                self.notice = Notice(": ".join(self._chat.lines[-1]))
            self._ring_if_awaited()

    def _show_company(self) -> None:
        room, match, bar = self._room, self.match, self.query_one(TitleBar)
        parts = [words.code_line(room.code)]
        if self._lobby.rejoin_code and self._is_player:
            parts.append(_("Rejoin: {code}").format(code=self._lobby.rejoin_code))
        if count := room.watchers:
            parts.append(
                ngettext("{count} watching", "{count} watching", count).format(count=count)
            )
        bar.prefix = " · ".join([*parts, ""])
        bar.alert = words.situation(match, room, self._seat.number)
        heard = () if self._muted else room.chat
        self._chat.lines = tuple((full_names(match.setup)[each.seat], each.text) for each in heard)
        self.refresh_bindings()

    def _ring_if_awaited(self) -> None:
        round = self.match.round
        my_turn = round.to_act == self._seat.number and not (round.outcome or self._room.waiting)
        if my_turn and not self._awaited and self._services.settings.current.bell:
            self.app.bell()
        self._awaited = my_turn

    def table_closed(self) -> None:
        """The lobby screen says why."""

    def due_dialog(self) -> Screen[Any] | None:
        room, match = self._room, self.match
        if not self._is_player or self.prompt.is_long:  # The rest of a remark must not press keys.
            return None
        if room.waiting and not room.closed:
            return InviteDialog(
                room.code, self._lobby.invitation(room.code), self._lobby.rejoin_code
            )
        if match.offer or (match.ready == self._seat.number and not room.closed):
            return None
        return super().due_dialog()

    def barred_sequels(self) -> set[Sequel]:
        if self._room.closed:
            return {"next", "undo", "chat"}
        if not self.match.setup.policy.needs_consent:
            return {"chat"}
        return {"undo"} if self.match.outcome else {"undo", "review"}

    async def after_dialog(self, result: Sequel | Aside | Choice | None) -> None:
        if result == "chat":
            self.action_chat()
        elif result in ("home", "quit"):
            await self.leave("home" if result == "home" else "quit")
        else:
            await super().after_dialog(result)

    # Acting

    @property
    def _is_player(self) -> bool:
        return self._seat.number != WATCHER

    def hinted_bindings(self) -> list[BindingType]:
        claim, *others = self.BINDINGS
        return [claim, *GameScreen.BINDINGS[:-3], *others, *GameScreen.BINDINGS[-3:]]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("claim", "chat", "pause", "restart") and not self._is_player:
            return False
        return super().check_action(action, parameters)

    def shows_hint(self, action: str) -> bool:
        people = self.match.setup.policy.needs_consent
        return super().shows_hint(action) and {
            "claim": words.may_claim(self.match, self._room, self._seat.number),
            "chat": people,
            "mute": bool(self._room.chat),
        }.get(action, not (people and action in _AIDS))

    async def submit(self, action: Action, seat: int | None = None) -> None:
        self._await_answer(partial(self._seat.submit, action))

    def _await_answer(self, ask: Callable[[], Awaitable[object]]) -> None:
        """In the background: on a bad line, the keys must go on working."""

        async def wait() -> None:
            try:
                await ask()
            except Refusal as refusal:
                if refusal.reason is not Reason.STALE:  # A resent move was already played.
                    self.app.call_next(self.show_refusal, refusal)
                self.app.call_next(self.revisit)

        self.start_job(f"request {id(wait)}", wait)

    def _allows_aids(self) -> bool:
        if self.match.setup.policy.needs_consent:
            self.notice = Notice(refusal_text(Refusal(Reason.NOT_AGAINST_A_PERSON)), bad=True)
        return not self.match.setup.policy.needs_consent

    def action_hint(self) -> None:
        if self._allows_aids():
            super().action_hint()

    def action_toggle_threats(self) -> None:
        if self._allows_aids():
            super().action_toggle_threats()

    async def action_restart(self) -> None:
        if self._allows_aids():
            await super().action_restart()

    def help_note(self) -> str:
        return words.rejoin_line(self._lobby.rejoin_code)

    async def action_claim(self) -> None:
        await self.submit(Command.CLAIM)

    def action_chat(self) -> None:
        self.prompt.open(_("Say:"), self._say, length=MAX_CHAT_LENGTH)

    async def _say(self, text: str) -> None:
        self._await_answer(partial(self._online_seat.say, text))
        await self.revisit()

    def action_mute(self) -> None:
        self._muted = not self._muted
        self.notice = Notice(_("Chat is muted. Press x to hear it.") if self._muted else "")
        self._show_company()

    async def action_escape(self) -> None:
        was_typing = self.prompt.is_open
        await super().action_escape()
        if was_typing:
            await self.revisit()

    async def leave(self, way: questions.WayOut) -> None:
        room, hosting = self._room, self._services.is_hosting
        if self._is_player and not (room.waiting or room.closed) and self.match.outcome is None:
            question = (
                questions.leave_table() if way == "home" else questions.disconnect(hosting=hosting)
            )
            await self.app.push_screen(question, self._go)
        else:
            await self._go(way)

    async def _go(self, way: questions.WayOut | None) -> None:
        if way == "home":
            self._online_seat.leave()
        if way:
            await super().after_dialog(way)
        else:
            await self.revisit()
