"""The list of stored matches."""

import asyncio
from typing import Final

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.files import stored_names
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import storage_problem_text
from gomoku_tui.i18n.terms import rule_name, score_line
from gomoku_tui.storage.history import Entry
from gomoku_tui.storage.problems import StorageError
from gomoku_tui.ui.history.preview import Preview
from gomoku_tui.ui.history.row import row_text
from gomoku_tui.ui.routes import LocalGame, MatchReview
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.fields import LineInput
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import Page, showing_storage_errors
from gomoku_tui.ui.widgets.rows import Rows

_PAGE_SIZE: Final = 50
_LOWEST_WITH_PREVIEW_BELOW: Final = 26
_FILTER_KEYS: Final = [
    Binding("enter", "review", N_("OK")),
    Binding("escape", "escape", N_("Cancel")),
]


class HistoryScreen(Page[None]):
    BINDINGS = [
        Binding("up,k", "select(-1)"),
        Binding("down,j", "select(1)"),
        Binding("pageup", "select(-8)"),
        Binding("pagedown", "select(8)"),
        Binding("home", "select_end(False)"),
        Binding("end", "select_end(True)"),
        Binding("enter,r", "review", N_("Review")),
        Binding("c", "continue", N_("Continue")),
        Binding("delete,x,d", "delete", N_("Delete")),
        Binding("slash,tab", "filter", N_("Filter")),
        Binding("question_mark", "app.help", N_("Help")),
        Binding("escape", "escape", N_("Back")),
        Binding("q", "app.leave"),
    ]

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        self._history = services.local_games.history
        self._entries: list[Entry] = []
        self._all_loaded = False
        self._loaded_filter: str | None = None  # What the entries fit.
        self._loading = asyncio.Lock()
        self._previewed: Entry | None = None
        self._filter = LineInput("", _("Name, rule or date"), 60, keeps_arrows=True)
        self._list = Rows()
        self._preview = Preview()

    def compose(self) -> ComposeResult:
        with Horizontal(id="halves"):
            with Vertical(id="matches", classes="panel") as matches:
                matches.border_title = _("History")
                yield Horizontal(Static(_("Filter")), self._filter, id="filter")
                yield self._list
                yield Static(id="nothing")
            yield self._preview
        yield KeyHints()

    @on(events.Mount)
    async def _load_first_page(self) -> None:
        self.watch(self._filter, "value", self._follow_filter, init=False)
        self.watch(self._list, "scroll_y", self._load_if_near_end, init=False)
        await self._follow_filter()

    def on_resize(self, _event: events.Resize) -> None:
        fits_beside = not self.compact
        fits_below = self.size.height >= _LOWEST_WITH_PREVIEW_BELOW
        self._preview.display = fits_beside or fits_below

    @property
    def _selected(self) -> Entry | None:
        index = self._list.highlighted
        return None if index is None else self._entries[index]

    async def _follow_filter(self) -> None:
        """A key that leaves the filter awaits this too, so the next key acts on the right list."""
        async with self._loading:
            text = self._filter.value
            if text == self._loaded_filter:
                return
            self._loaded_filter = text
            page = await self._read_page(after=None)
            if not self.is_open:
                return
            self._entries = page
            self._list.clear_options()
            self._list.add_options(map(self._row_text, page))
            self._list.highlighted = 0 if page else None
            self._show_selection()

    async def _load_next_page(self) -> None:
        async with self._loading:
            if self._entries and not self._all_loaded:
                page = await self._read_page(after=self._entries[-1])
                self._entries += page
                self._list.add_options(map(self._row_text, page))

    async def _read_page(self, after: Entry | None) -> list[Entry]:
        page: list[Entry] = []
        with showing_storage_errors(self.app):
            page = await self._history.thread.run(
                self._history.entries,
                _PAGE_SIZE,
                after=after,
                containing=self._loaded_filter or "",
                rule_name=rule_name,
            )
        self._all_loaded = len(page) < _PAGE_SIZE
        return page

    def _row_text(self, entry: Entry) -> Content:
        # On a server the times are local to it, and the visitor may be anywhere.
        on_server = self._services.runs_on_server
        return row_text(entry, with_zone=on_server, on_server=on_server)

    async def _load_if_near_end(self) -> None:
        if self._list.is_near_end:
            await self._load_next_page()

    def on_option_list_option_highlighted(self) -> None:
        self._show_selection()

    def _show_selection(self) -> None:
        entry = self._selected
        self.set_class(not entry, "-empty")
        self.refresh_bindings()
        if not entry:
            nothing = _("No match fits the filter.") if self._filter.value else _("No matches yet.")
            self.query_one("#nothing", Static).update(nothing)
        elif entry != self._previewed:
            self.start_job("preview", self._show_preview, entry)
        self._previewed = entry

    async def _show_preview(self, entry: Entry) -> None:
        thread = self._history.thread
        try:
            match = await thread.run(self._history.load, entry.id)
            counts = [await thread.run(self._history.tally, name) for name in entry.names]
            tallies = dict(zip(stored_names(entry.names), counts, strict=True))
        except StorageError as error:
            self._preview.show_error(storage_problem_text(error.problem))
        else:
            self._preview.show(match, tallies)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._selected
        if action == "continue":
            return bool(entry and entry.resumable)
        if action in ("delete", "select", "select_end"):
            return bool(entry)
        return True

    def hints(self) -> list[Binding]:
        return _FILTER_KEYS if self.focused else super().hints()

    def shows_hint(self, action: str) -> bool:
        return bool(self._selected) if action == "review" else super().shows_hint(action)

    async def action_select(self, steps: int) -> None:
        self.set_focus(None)
        await self._follow_filter()
        index = (self._list.highlighted or 0) + steps
        if index >= len(self._entries):
            await self._load_next_page()
        self._list.highlighted = max(0, min(index, len(self._entries) - 1))

    async def action_select_end(self, last: bool) -> None:
        """The last of those that are loaded, after which more are."""
        await self._follow_filter()
        if self._entries:
            self._list.highlighted = len(self._entries) - 1 if last else 0

    async def action_filter(self) -> None:
        await self._follow_filter()
        self.set_focus(None if self.focused else self._filter)

    async def action_escape(self) -> None:
        if self.focused or self._filter.value:
            self._filter.value = ""
            self.set_focus(None)
            await self._follow_filter()
        else:
            self.action_back()

    async def action_review(self) -> None:
        await self._follow_filter()
        entry = self._selected
        if self.focused:
            self.set_focus(None)
        elif entry:
            with showing_storage_errors(self.app):
                match = await self._history.thread.run(self._history.load, entry.id)
                await self.open(MatchReview(match, entry.id))

    async def action_continue(self) -> None:
        entry = self._selected
        if entry:
            with showing_storage_errors(self.app):
                session = await self._services.local_games.resume(entry.id)
                self.replace_with(LocalGame(session))

    async def action_delete(self) -> None:
        entry = self._selected
        if entry:
            detail = score_line(stored_names(entry.names), entry.scores)
            question = ConfirmDialog(_("Delete this match?"), detail, {entry: _("Delete")})
            await self.app.push_screen(question, self._delete)

    async def _delete(self, entry: Entry | None) -> None:
        if not entry:
            return
        with showing_storage_errors(self.app):
            await self._history.thread.run(self._history.delete, entry.id)
            index = self._entries.index(entry)
            del self._entries[index]
            self._list.remove_option_at_index(index)
            self._show_selection()
