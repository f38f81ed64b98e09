"""The matches that a server holds for a player whose app runs on their own computer."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.refusal import Refusal
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.play.lobby import ServerHistory
from gomoku_tui.storage.history import Entry
from gomoku_tui.storage.search import PageEnd
from gomoku_tui.ui.history.row import row_text
from gomoku_tui.ui.routes import MatchReview, Menu
from gomoku_tui.ui.widgets.list_page import ListPage


class PastGamesScreen(ListPage):
    """Requests run in the background, so that keys work on a bad line."""

    BINDINGS = [
        Binding("enter,r", "open", N_("Review")),
        Binding("h", "local_history", N_("On this computer")),
        Binding("question_mark", "app.help", N_("Help")),
        Binding("escape", "back", N_("Back")),
    ]

    def __init__(self, history: ServerHistory) -> None:
        super().__init__()
        self._history = history
        self._entries: list[Entry] = []
        self._next_page: PageEnd | None = None
        self._heading = Static(_("Asking the server…"))

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("History"), self._heading)

    def on_mount(self) -> None:
        self.watch(self.rows, "scroll_y", self._load_if_near_end, init=False)
        self.start_job("page", self._load_page, None)

    def _load_if_near_end(self) -> None:
        after = self._next_page
        if after and self.rows.is_near_end:
            self._next_page = None
            self.start_job("page", self._load_page, after)

    async def _load_page(self, after: PageEnd | None) -> None:
        try:
            entries, self._next_page = await self._history.page(after)
        except Refusal as refusal:
            self._next_page = after
            self._heading.update(Content.styled(refusal_text(refusal), "$error"))
            return
        self._entries += entries
        self.rows.add_options(row_text(entry, on_server=True) for entry in entries)
        if not self._entries:
            self._heading.update(_("This server holds no game of yours."))
            return
        self._heading.update(_("This server holds these games of yours."))
        self.rows.highlighted = self.rows.highlighted or 0

    def action_open(self) -> None:
        if self.rows.highlighted is not None:
            self.start_job("review", self._review, self._entries[self.rows.highlighted])

    async def _review(self, entry: Entry) -> None:
        try:
            match = await self._history.load(entry.id)
        except Refusal as refusal:
            self.complain(refusal_text(refusal))
            return
        self.complain("")
        # Like a click, the answer is dropped if keys have led to another screen meanwhile.
        self.after_click(self.open, MatchReview(match, None))

    async def action_local_history(self) -> None:
        await self.open(Menu.HISTORY)
