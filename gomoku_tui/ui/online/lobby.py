"""A server's lobby: what a visitor can do there, and the live list of tables."""

from collections.abc import Awaitable, Callable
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
from gomoku_tui.ui.history.screen import HistoryScreen
from gomoku_tui.ui.online.game import OnlineGameScreen
from gomoku_tui.ui.online.table_form import ANYONE, TableForm
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.list_page import ListPage
from gomoku_tui.ui.widgets.text_dialog import TextDialog

SeatRequest = Callable[[Lobby], Awaitable[OnlineSeat]]

_PLAYERS_WIDTH: Final = 30


def joining(code: str) -> SeatRequest:
    """Whoever comes too late for the seat watches."""

    async def join(lobby: Lobby) -> OnlineSeat:
        try:
            return await lobby.join(code)
        except Refusal as refusal:
            if refusal.reason is not Reason.TABLE_FULL:
                raise
            return await lobby.watch(code)

    return join


def creating(setup: Setup, *, listed: bool = False) -> SeatRequest:
    return lambda lobby: lobby.create(setup, listed=listed)


class LobbyScreen(ListPage):
    """Each row's id is the action that it runs."""

    BINDINGS = [
        Binding("enter,space", "open", N_("Open"), key_display="Enter"),
        Binding("n", f"new({ANYONE})", N_("New table")),
        Binding("c", "ask_code", N_("Join by code")),
        Binding("escape", "back", N_("Home"), key_display="Esc"),
        Binding("q", "app.leave", N_("Quit")),
    ]

    def __init__(
        self, services: Services, lobby: Lobby, seat_request: SeatRequest | None = None
    ) -> None:
        super().__init__()
        self._services = services
        self._lobby = lobby
        self._seat_request = seat_request or (joining(lobby.own_table) if lobby.own_table else None)
        self._table_list = TableList()

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("Lobby"), Static(id="welcome"))

    def on_mount(self) -> None:
        self._list()
        self.run_worker(self._follow())
        if self._seat_request:
            self._run(self._seat_request)

    def on_unmount(self) -> None:
        self._lobby.close()

    def on_screen_suspend(self) -> None:
        for widget in self.walk_children(Widget, with_self=True):
            widget.refresh()  # Drops its cached lines, which a server holds for every visitor.

    async def revisit(self) -> None:
        self._list()

    async def _follow(self) -> None:
        async for table_list in self._lobby.table_lists():
            self._table_list = table_list
            self._list()
        if error := self._lobby.ended_by:
            self.app.notify(network_error_text(error))
            self.app.call_next(self._go_to, None)

    def _list(self) -> None:
        lobby, table_list, rows = self._lobby, self._table_list, self.rows
        welcome = _("You are {name}.")
        if lobby.rejoin_code:
            welcome = _("You are {name}, a guest. Your rejoin code is {code}.")
        welcome = welcome.format(name=lobby.name, code=lobby.rejoin_code)
        self.query_one("#welcome", Static).update(
            Content(welcome)
            if table_list.connected
            else Content.styled(reconnecting(), "bold $error")
        )
        online = ngettext("{count} online", "{count} online", table_list.visitors)
        self.query_one(".panel").border_subtitle = online.format(count=table_list.visitors)

        options = [
            Option(_("New table"), f"new({ANYONE})"),
            Option(_("Join by code"), "ask_code"),
            Option(_("Play the computer"), f"new({DEFAULT_LEVEL})"),
            Option(_("Your past games"), "history"),
        ]
        if lobby.own_table:
            options.insert(0, Option(_("Back to your table"), "return"))
        tables = {table.code: table for table in table_list.tables}.values()
        for heading, is_open in ((_("Open tables"), True), (_("Games in progress"), False)):
            options += _section(heading, [t for t in tables if t.open == is_open], self.compact)
        chosen, scroll = rows.highlighted_option, rows.scroll_y
        ids = [option.id for option in options]
        rows.set_options(options)
        rows.highlighted = ids.index(chosen.id) if chosen and chosen.id in ids else 0
        rows.scroll_y = scroll

    async def action_open(self) -> None:
        if (option := self.rows.highlighted_option) and option.id:
            await self.run_action(option.id)

    async def action_new(self, opponent: int) -> None:
        def create(setup: Setup, listed: bool) -> None:
            self._run(creating(setup, listed=listed))

        await self.app.push_screen(TableForm(self._services, opponent, create))

    async def action_ask_code(self) -> None:
        question = TextDialog(_("The table's code"), "K7M2QX", 2 * CODE_LENGTH)
        await self.app.push_screen(question, self.action_join)

    def action_join(self, code: str | None) -> None:
        if code:
            self._run(joining(code))

    def action_return(self) -> None:
        self.action_join(self._lobby.own_table)

    async def action_history(self) -> None:
        await self.app.push_screen(HistoryScreen(self._services))

    def _run(self, seat_request: SeatRequest) -> None:
        async def run() -> None:
            try:
                self.app.call_next(self._go_to, await seat_request(self._lobby))
            except Refusal as refusal:
                self.app.notify(refusal_text(refusal))
                if refusal.reason is Reason.ALREADY_SEATED and self._lobby.own_table:
                    self.app.call_next(self.action_return)

        if not any(worker.group == "errand" and not worker.is_finished for worker in self.workers):
            self.run_worker(run(), group="errand")

    async def _go_to(self, seat: OnlineSeat | None) -> None:
        """To a table or, without one, home."""
        if not self.is_open:
            return
        with self.app.batch_update():
            while not self.is_active:
                await self.app.pop_screen()
            if seat:
                await self.app.push_screen(OnlineGameScreen(self._services, self._lobby, seat))
            else:
                self.action_back()


def _section(heading: str, tables: list[Listing], compact: bool) -> list[Option]:
    options = [Option("", disabled=True), Option(Content.styled(heading, "bold"), disabled=True)]
    for table in tables:
        names = full_names(table.setup)
        players = Content(names[0] if table.open else score_line(names, table.scores))
        players = players.truncate(_PLAYERS_WIDTH, ellipsis=True, pad=not compact)
        row = Content.assemble("  ", players, "  ", headline(table.setup))
        options.append(Option(row, f"join({table.code!r})"))
    return options if tables else [*options, Option("  " + _("None"), disabled=True)]
