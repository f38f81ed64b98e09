"""A server's lobby: what a visitor can do there, and the live list of tables."""

from dataclasses import replace
from typing import Final

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static
from textual.widgets.option_list import Option

from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import DEFAULT_LEVEL, Setup
from gomoku_tui.i18n.game import full_names
from gomoku_tui.i18n.language import N_, _, ngettext
from gomoku_tui.i18n.network import network_error_text, reconnecting
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.i18n.terms import headline, score_line
from gomoku_tui.play.lobby import CODE_LENGTH, Listing, Lobby, OnlineSeat, TableList
from gomoku_tui.play.seat_requests import SeatRequest, creating, joining
from gomoku_tui.ui.game.screen import GameScreen
from gomoku_tui.ui.online.connection import ServerConnection
from gomoku_tui.ui.online.past_games import PastGamesScreen
from gomoku_tui.ui.online.table_form import ANYONE, TableForm
from gomoku_tui.ui.routes import Menu
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.help_dialog import HelpDialog
from gomoku_tui.ui.widgets.list_page import ListPage
from gomoku_tui.ui.widgets.text_dialog import TextDialog

_PLAYERS_WIDTH: Final = 30


class LobbyScreen(ListPage):
    """Each row's id is the action that it runs."""

    BINDINGS = [
        Binding(
            "enter,space", "open", N_("Open"), tooltip=N_("Sit at an open table, or watch a game")
        ),
        Binding("n", f"new({ANYONE})", N_("New table"), tooltip=N_("New table")),
        Binding("c", "ask_code", N_("Join by code"), tooltip=N_("Join by code")),
        Binding("question_mark", "help", N_("Help")),
        Binding("escape", "back", N_("Home"), tooltip=N_("Home")),
        Binding("q", "app.leave", N_("Quit"), tooltip=N_("Quit")),
    ]

    def __init__(
        self, services: Services, lobby: Lobby, seat_request: SeatRequest | None = None
    ) -> None:
        super().__init__()
        self._services = services
        self._lobby = lobby
        self._seat_request = seat_request
        self._requesting = False
        self._table_list = TableList()
        self._shown: object = None  # All that the rows and the welcome were made from.

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("Lobby"), Static(id="welcome"))

    def on_mount(self) -> None:
        self._show_list()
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

    async def _follow_table_list(self) -> None:
        async for table_list in self._lobby.table_lists():
            self._table_list = table_list
            self._show_list()
        if self._lobby.ended_by:
            self.app.notify(network_error_text(self._lobby.ended_by))
            self.app.call_next(self._go_to, None)

    def _show_list(self) -> None:
        """Only what has changed, since a server draws this for every visitor in the lobby."""
        count = self._table_list.visitors
        online = ngettext("{count} online", "{count} online", count)
        self.query_one(".panel").border_subtitle = online.format(count=count)
        tables = replace(self._table_list, visitors=0)
        wanted = (tables, self._lobby.own_table, self.compact, self._welcome().plain)
        if wanted != self._shown:
            self._shown = wanted
            self.query_one("#welcome", Static).update(self._welcome())
            self._show_rows()

    def _show_rows(self) -> None:
        options = self._options()
        ids = [option.id for option in options]
        chosen = self.rows.highlighted_option
        scroll = self.rows.scroll_y
        self.rows.set_options(options)
        if chosen and chosen.id in ids:
            self.rows.highlighted = ids.index(chosen.id)
        else:
            self.rows.highlighted = 0
        self.rows.scroll_y = scroll

    def _welcome(self) -> Content:
        if not self._table_list.connected:
            return Content.styled(reconnecting(), "bold $error")
        text = _("You are {name}.")
        if self._lobby.rejoin_code:
            text = _("You are {name}, a guest. Your rejoin code is {code}.")
        return Content(text.format(name=self._lobby.name, code=self._lobby.rejoin_code))

    def _options(self) -> list[Option]:
        options = [
            Option(_("New table"), f"new({ANYONE})"),
            Option(_("Join by code"), "ask_code"),
            Option(_("Play the computer"), f"new({DEFAULT_LEVEL})"),
            Option(_("Your past games"), "history"),
        ]
        if self._lobby.own_table:
            options.insert(0, Option(_("Back to your table"), "return"))
        # Row ids must differ, whatever a server sends.
        tables = {table.code: table for table in self._table_list.tables}.values()
        waiting = [table for table in tables if table.setup.has_free_seat]
        playing = [table for table in tables if not table.setup.has_free_seat]
        options += _section(_("Open tables"), waiting, self.compact)
        options += _section(_("Games in progress"), playing, self.compact)
        return options

    async def action_open(self) -> None:
        option = self.rows.highlighted_option
        if option and option.id:
            await self.run_action(option.id)

    async def action_new(self, opponent: int) -> None:
        def create(setup: Setup, listed: bool) -> None:
            self._request_seat(creating(setup, listed=listed))

        await self.app.push_screen(TableForm(self._services, opponent, create))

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

    async def action_help(self) -> None:
        dialog = HelpDialog(self.help_keys(), self.key_label, runnable=False, with_rules=True)
        await self.app.push_screen(dialog)

    def _request_seat(self, seat_request: SeatRequest) -> None:
        """One request at a time."""
        if not self._requesting:
            self._requesting = True
            self.start_job("seat", self._wait_for_seat, seat_request)

    async def _wait_for_seat(self, seat_request: SeatRequest) -> None:
        try:
            seat = await seat_request(self._lobby)
            self.app.call_next(self._go_to, seat)
        except Refusal as refusal:
            self.app.notify(refusal_text(refusal))
            if refusal.reason is Reason.ALREADY_SEATED and self._lobby.own_table:
                self.app.call_next(self.action_return)
        finally:
            self._requesting = False

    async def _go_to(self, seat: OnlineSeat | None) -> None:
        """To a table or, without one, home."""
        if not self.is_open:
            return
        with self.app.batch_update():
            while not self.is_active:
                await self.app.pop_screen()
            if seat:
                connection = ServerConnection(
                    self._services, self._lobby, seat, lambda: self.app.bell()
                )
                await self.app.push_screen(GameScreen(self._services, connection))
            else:
                self.action_back()


def _section(heading: str, tables: list[Listing], compact: bool) -> list[Option]:
    options = [Option("", disabled=True), Option(Content.styled(heading, "bold"), disabled=True)]
    if not tables:
        options.append(Option("  " + _("None"), disabled=True))
    for table in tables:
        options.append(Option(_table_row(table, compact), f"join({table.code!r})"))
    return options


def _table_row(table: Listing, compact: bool) -> Content:
    names = full_names(table.setup)
    players = names[0] if table.setup.has_free_seat else score_line(names, table.scores)
    column = Content(players).truncate(_PLAYERS_WIDTH, ellipsis=True, pad=not compact)
    # The end of a long row is cut off, and nobody should sit down without seeing the clock.
    return Content.assemble("  ", column, "  ", headline(table.setup, clock_first=True))
