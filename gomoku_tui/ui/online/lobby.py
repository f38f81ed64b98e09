"""A server's lobby: it follows the live list of tables, and takes the visitor to a seat."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static
from textual.widgets.option_list import Option

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import Setup
from gomoku_tui.i18n.language import N_, _, ngettext
from gomoku_tui.i18n.network import network_error_text, reconnecting
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.lobby import CODE_LENGTH, OnlineSeat, TableList
from gomoku_tui.play.room_state import MAX_CHAT_LENGTH
from gomoku_tui.play.seat_requests import SeatRequest, creating, joining
from gomoku_tui.protocol.club_access import ClubLobby
from gomoku_tui.ui.game.screen import GameScreen
from gomoku_tui.ui.online.club.lobby_actions import LobbyActions
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.club.lobby_side import LobbySide
from gomoku_tui.ui.online.club.tournament import TournamentPage
from gomoku_tui.ui.online.connection import ServerConnection
from gomoku_tui.ui.online.lobby_rows import lobby_rows, options_of
from gomoku_tui.ui.online.past_games import PastGamesScreen
from gomoku_tui.ui.online.table_form import ANYONE, TableForm
from gomoku_tui.ui.routes import Menu
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.list_page import ListPage
from gomoku_tui.ui.widgets.prompt import Prompt
from gomoku_tui.ui.widgets.text_dialog import TextDialog


class LobbyScreen(ListPage):
    BINDINGS = [
        Binding("enter,space", "open", N_("Open"), tooltip=N_("Sit down, or watch")),
        Binding("n", f"new({ANYONE})", N_("New table")),
        Binding("c", "ask_code", N_("Join by code")),
        Binding("slash", "chat", N_("Chat")),
        Binding("escape", "escape", N_("Home")),
        Binding("question_mark", "app.help", N_("Help")),
        Binding("q", "app.leave", N_("Quit")),
    ]

    def __init__(
        self, services: Services, lobby: ClubLobby, seat_request: SeatRequest | None = None
    ) -> None:
        super().__init__()
        self._services = services
        self._lobby = lobby
        self._seat_request = seat_request
        self._requesting = False
        self._table_list = TableList()
        self._shown: object = None  # All that the rows and the welcome were made from.
        self._prompt = Prompt(self.uncovered)
        self._club: LobbyActions | None = None
        if lobby.club:
            session = LobbySession(services, lobby, lobby.club, self._request_seat)
            self._club = LobbyActions(self, session)

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("Lobby"), Static(id="welcome"))

    def compose_rows(self) -> ComposeResult:
        with Horizontal(id="columns"):
            yield self.rows
            if self._club:
                yield LobbySide(self._club.session)
        yield self._prompt

    def on_mount(self) -> None:
        if self._lobby.club:
            self._lobby.club.listeners.append(lambda: self.call_later(self._on_news))
            self._lobby.club.on_seated = lambda code: self.call_later(self.action_join, code)
        self._on_news()
        self.run_worker(self._follow_table_list())
        if self._seat_request:
            self._request_seat(self._seat_request)
        else:
            self.action_return()

    def on_unmount(self) -> None:
        self._lobby.close()

    def on_screen_suspend(self) -> None:
        for widget in self.walk_children(Widget, with_self=True):
            widget.refresh()  # Drops its cached lines, which a server holds for every visitor.

    async def uncovered(self) -> None:
        self._show_list()

    def _on_news(self) -> None:
        if self._club:
            self._club.follow_challenges()
        self._show_list()

    async def _follow_table_list(self) -> None:
        async for table_list in self._lobby.table_lists():
            self._table_list = table_list
            self._show_list()
        if self._lobby.ended_by:
            self.app.notify(network_error_text(self._lobby.ended_by))
            self.app.call_next(self._go_home)

    def _show_list(self) -> None:
        """Only what has changed, since a server draws this for every visitor in the lobby."""
        count = self._table_list.visitors
        online = ngettext("{count} online", "{count} online", count)
        self.query_one(".panel").border_subtitle = online.format(count=count)
        club = self._lobby.club
        state = club.state if club else None
        rows = lobby_rows(self._table_list.tables, self._lobby.own_table, state)
        welcome = self._welcome()
        if (rows, welcome) != self._shown:
            self._shown = (rows, welcome)
            self.query_one("#welcome", Static).update(welcome)
            self._show_options(options_of(rows))
        for side in self.query(LobbySide):
            side.show_state()

    def _show_options(self, options: list[Option]) -> None:
        ids = [option.id for option in options]
        chosen = self.rows.highlighted_option
        scroll = self.rows.scroll_y
        self.rows.set_options(options)
        first_id = next(filter(None, ids))
        self.rows.highlighted = ids.index(chosen.id if chosen and chosen.id in ids else first_id)
        self.rows.scroll_y = scroll

    def _welcome(self) -> Content:
        if not self._table_list.connected:
            return Content.styled(reconnecting(), "bold $error")
        text = _("You are {name}.")
        if self._lobby.rejoin_code:
            text = _("You are {name}, a guest. Your rejoin code is {code}.")
        name = self._club.session.you.name if self._club else self._lobby.name
        welcome = Content(text.format(name=name, code=self._lobby.rejoin_code))
        motd = self._lobby.club.state.motd if self._lobby.club else ""
        return Content.assemble(welcome, "\n", (motd, "$primary")) if motd else welcome

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "chat" or bool(self._club)

    async def action_escape(self) -> None:
        question = self._club.question_before_leaving() if self._club else None
        if self._prompt.is_open:
            self._prompt.close()
        elif question:
            await self.app.push_screen(question, self._leave_if)
        else:
            self.action_back()

    def _leave_if(self, confirmed: bool | None) -> None:
        if confirmed:
            self.action_back()

    def action_chat(self) -> None:
        if self._club:
            self._prompt.open(_("Say:"), self._club.say, length=MAX_CHAT_LENGTH)

    async def action_club(self, page: str) -> None:
        if self._club:
            await self._club.open_page(page)

    async def action_tournament(self, code: str) -> None:
        if self._club:
            await self._club.open_tournament(code)

    async def action_challenge(self, code: str) -> None:
        if self._club:
            await self._club.open_challenge(code)

    def _tell_rating(self, rule: Rule) -> None:
        if self._club:
            self._club.tell_rating(rule)

    async def action_open(self) -> None:
        option = self.rows.highlighted_option
        if option and option.id:
            await self.run_action(option.id)

    async def action_new(self, opponent: int) -> None:
        def create(setup: Setup, listed: bool) -> None:
            self._request_seat(creating(setup, listed=listed))

        has_account = bool(self._club) and not self._lobby.rejoin_code
        form = TableForm(self._services, opponent, create, has_account=has_account)
        await self.app.push_screen(form)

    async def action_ask_code(self) -> None:
        question = TextDialog(_("The table's code"), "K7M2QX", 2 * CODE_LENGTH)
        await self.app.push_screen(question, self.action_join)

    def action_join(self, code: str | None) -> None:
        if code:
            self._request_seat(joining(code))

    def action_return(self) -> None:
        self.action_join(self._lobby.own_table)

    async def action_history(self) -> None:
        history = self._lobby.history
        if history and not self._services.runs_on_server:
            await self.app.push_screen(PastGamesScreen(history))
        else:
            await self.open(Menu.HISTORY)

    def _request_seat(self, seat_request: SeatRequest) -> None:
        """One request at a time."""
        if not self._requesting:
            self._requesting = True
            self.start_job("seat", self._wait_for_seat, seat_request)

    async def _wait_for_seat(self, seat_request: SeatRequest) -> None:
        try:
            seat = await seat_request(self._lobby)
            self.app.call_next(self._go_to_table, seat)
        except Refusal as refusal:
            self.app.notify(refusal_text(refusal))
            if refusal.reason is Reason.ALREADY_SEATED and self._lobby.own_table:
                self.app.call_next(self.action_return)
        finally:
            self._requesting = False

    async def _go_to_table(self, seat: OnlineSeat) -> None:
        """A tournament's page and a review with unsaved work stay, to come back to."""
        if not self.is_open:
            return
        tournaments = [each for each in self.app.screen_stack if isinstance(each, TournamentPage)]
        base = tournaments[-1] if tournaments else self
        connection = ServerConnection(
            self._services, self._lobby, seat, lambda: self.app.bell(), self._tell_rating
        )
        with self.app.batch_update():
            for page in await base.close_pages_above():
                await self.app.push_screen(page)
            await self.app.push_screen(GameScreen(self._services, connection))

    async def _go_home(self) -> None:
        """A review with unsaved work stays on show."""
        if not self.is_open:
            return
        app = self.app
        with app.batch_update():
            unsaved_pages = await self.close_pages_above()
            await self.go_back()
            for page in unsaved_pages:
                await app.push_screen(page)
