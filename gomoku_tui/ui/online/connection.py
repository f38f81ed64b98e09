"""The game screen's connection to a server's table: chat, the bell, invitations and leaving."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.widget import Widget

from gomoku_tui.club.ratings import rated_scores
from gomoku_tui.core.actions import WATCHER, Action
from gomoku_tui.core.match import Match
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n import network as words
from gomoku_tui.i18n.game import full_names, keys_to_press
from gomoku_tui.i18n.language import _, ngettext
from gomoku_tui.play.lobby import Lobby, OnlineSeat
from gomoku_tui.play.local_games import GameSession
from gomoku_tui.play.seat import Seat, Update
from gomoku_tui.ui.game import questions
from gomoku_tui.ui.game.connection import Connection, ShowsAnswers
from gomoku_tui.ui.game.questions import WayOut
from gomoku_tui.ui.online.chat_log import ChatLog
from gomoku_tui.ui.online.invite_dialog import InviteDialog, SlowInviteDialog
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.dialog import Dialog


class ServerConnection(Connection):
    seat: OnlineSeat
    closed_reason = None  # The lobby screen says why.

    def __init__(
        self,
        services: Services,
        lobby: Lobby,
        seat: OnlineSeat,
        ring_bell: Callable[[], None],
        on_rated: Callable[[Rule], None],
    ) -> None:
        super().__init__(GameSession((seat,), match_id=lambda: seat.match_id))
        self._services = services
        self._lobby = lobby
        self._ring_bell = ring_bell
        self._chat_log = ChatLog()
        self._chat = seat.room.chat
        self._muted = False
        self._was_my_turn = False
        self._on_rated = on_rated
        self._rated_count = len(rated_scores(seat.latest.match))
        self._leaves_table_open = False

    @property
    def _is_player(self) -> bool:
        return self.seat.number != WATCHER

    def panel_widgets(self) -> list[Widget]:
        self._show_chat()
        return [self._chat_log]

    def title_prefix(self) -> str:
        room = self.seat.room
        parts = [words.code_line(room.code)]
        if self._lobby.rejoin_code and self._is_player:
            parts.append(_("Rejoin: {code}").format(code=self._lobby.rejoin_code))
        if room.watchers:
            watching = ngettext("{count} watching", "{count} watching", room.watchers)
            parts.append(watching.format(count=room.watchers))
        return "".join(f"{part} · " for part in parts)

    def title_alert(self, update: Update) -> str:
        match = update.match
        if match.ready is not None:  # Only that alert says how much time is left.
            match = match.at(max(self.seat.now(), match.time))
        return words.situation(match, update.room or self.seat.room, self.seat.number)

    def help_note(self) -> str:
        return words.rejoin_line(self._lobby.rejoin_code)

    def leave_label(self) -> str:
        return _("Back") if self.seat.room.in_tournament else _("Lobby")

    def is_new(self, update: Update, shown: Update) -> bool:
        """Updates come only by the stream, and one may change the room but not the match."""
        return True

    def follow(self, update: Update) -> str:
        match = update.match
        self._ring_if_turn_began(match)
        self._report_if_rated(match)
        if not update.room or update.room.chat == self._chat:
            return ""
        self._chat = update.room.chat
        self._show_chat()
        if match.offer or not self._chat_log.lines:
            return ""
        return ": ".join(self._chat_log.lines[-1])

    def on_shown(self, update: Update) -> None:
        self.seat.report_shown(update)

    def _ring_if_turn_began(self, match: Match) -> None:
        is_my_turn = not match.paused and match.is_waiting_for(self.seat.number)
        turn_began = is_my_turn and not self._was_my_turn
        self._was_my_turn = is_my_turn
        if turn_began and self._services.settings.current.bell:
            self._ring_bell()

    def _report_if_rated(self, match: Match) -> None:
        count = len(rated_scores(match))
        if count > self._rated_count and self._is_player:
            self._on_rated(match.setup.rule)
        self._rated_count = count

    def _show_chat(self) -> None:
        names = full_names(self.seat.latest.match.setup)
        shown = () if self._muted else self._chat
        self._chat_log.lines = tuple((names[line.seat], line.text) for line in shown)

    def waiting_dialog(self) -> Dialog[WayOut] | None:
        room = self.seat.room
        if not room.waiting or room.closed:
            return None
        commands = self._lobby.invitation(room.code)
        if self.seat.latest.match.setup.is_slow:
            return SlowInviteDialog(room.code, commands, self._leave_table_open)
        return InviteDialog(room.code, commands, self._lobby.rejoin_code)

    def _leave_table_open(self) -> None:
        self._leaves_table_open = True

    @property
    def _is_slow_game(self) -> bool:
        return self.seat.latest.match.setup.is_slow and not self.seat.room.waiting

    async def submit(self, page: ShowsAnswers, seat: Seat, action: Action) -> None:
        _send(page, partial(seat.submit, action))

    def say(self, page: ShowsAnswers, text: str) -> None:
        _send(page, partial(self.seat.say, text))

    def toggle_mute(self) -> str:
        self._muted = not self._muted
        self._show_chat()
        if not self._muted:
            return ""
        keys = keys_to_press("x", self.seat.latest.match.setup.size)
        return _("Chat is muted. Press {keys} to hear it.").format(keys=keys)

    def question_before_leaving(self, way: WayOut) -> Dialog[WayOut] | None:
        room = self.seat.room
        is_over = room.closed or self.seat.latest.match.outcome
        if is_over or room.waiting or self._is_slow_game or not self._is_player:
            return None
        if way == "home":
            match = self.seat.latest.match
            may_claim = words.may_claim(match, room, self.seat.number)
            in_tournament = room.in_tournament
            return questions.leave_table(match, may_claim=may_claim, in_tournament=in_tournament)
        return questions.disconnect(hosting=self._services.is_hosting)

    def give_up_seat(self) -> None:
        self.seat.leave(keep_seat=self._is_slow_game or self._leaves_table_open)


def _send(page: ShowsAnswers, request: Callable[[], Awaitable[object]]) -> None:
    """In the background: on a bad line, the keys must go on working."""

    async def wait_for_answer() -> None:
        try:
            await request()
        except Refusal as refusal:
            if refusal.reason is not Reason.STALE:  # A resent move was already played.
                page.app.call_next(page.show_refusal, refusal)

    page.start_job(f"request {id(request)}", wait_for_answer)
