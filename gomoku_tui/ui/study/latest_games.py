"""Where "Review a game" leads: the latest matches, and the other ways to a game."""

from typing import Final

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.language import N_, _
from gomoku_tui.storage.history import Entry
from gomoku_tui.ui.history.row import row_text
from gomoku_tui.ui.routes import MatchReview, Menu
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.study.file_picker import FilePicker
from gomoku_tui.ui.study.paste import ask_for_moves, open_pasted
from gomoku_tui.ui.widgets.list_page import ListPage
from gomoku_tui.ui.widgets.page import showing_storage_errors

_MOST_MATCHES: Final = 5
_OTHER_WAYS: Final = [
    Binding("slash", "history", tooltip=N_("History")),
    Binding("ctrl+o", "open_file", tooltip=N_("Open a file")),
    Binding("ctrl+v", "paste", tooltip=N_("Paste moves")),
    Binding("v", "empty_board", tooltip=N_("Try moves on an empty board")),
    Binding("percent_sign", "explore", tooltip=N_("Explore openings")),
]
_KEY_WIDTH: Final = 8


class LatestGames(ListPage):
    BINDINGS = [
        *_OTHER_WAYS,
        Binding("enter", "open", N_("Open")),
        Binding("question_mark", "app.help", N_("Help")),
        Binding("escape", "back", N_("Back")),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._history = services.local_games.history
        self._entries: list[Entry] = []
        self._ways = [way for way in _OTHER_WAYS if self.offers(way.action)]
        self._heading = Static()

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("Review a game"), self._heading)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "open_file" or bool(self._services.files)

    @on(events.Mount)
    async def uncovered(self) -> None:
        with showing_storage_errors(self.app):
            self._entries = await self._history.thread.run(self._history.entries, _MOST_MATCHES)
        self._heading.update(_("Your latest matches") if self._entries else _("No matches yet."))
        with_zone = self._services.runs_on_server
        matches = [row_text(entry, with_zone=with_zone) for entry in self._entries]
        divider = [None] if matches else []
        highlighted = self.rows.highlighted or 0
        self.rows.clear_options()
        self.rows.add_options([*matches, *divider, *map(self._way_text, self._ways)])
        self.rows.highlighted = highlighted

    def _way_text(self, way: Binding) -> Content:
        key = self.key_label(way).ljust(_KEY_WIDTH)
        return Content.assemble(" ", (key, "bold"), _(way.tooltip))

    async def action_open(self) -> None:
        index = self.rows.highlighted or 0
        if index >= len(self._entries):
            await self.run_action(self._ways[index - len(self._entries)].action)
            return
        match_id = self._entries[index].id
        with showing_storage_errors(self.app):
            match = await self._history.thread.run(self._history.load, match_id)
            await self.open(MatchReview(match, match_id, at_end=True))

    async def action_history(self) -> None:
        await self.open(Menu.HISTORY)

    async def action_open_file(self) -> None:
        await self.app.push_screen(FilePicker(self._services))

    async def action_paste(self) -> None:
        await ask_for_moves(self, self.take_paste)

    async def take_paste(self, text: str | None) -> None:
        await open_pasted(self, text, self.show_notice)

    async def action_empty_board(self) -> None:
        await self.open(Menu.EMPTY_BOARD)

    async def action_explore(self) -> None:
        await self.open(Menu.EXPLORER)
