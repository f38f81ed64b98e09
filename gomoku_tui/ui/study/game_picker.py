"""Chooses a game from a collection."""

from typing import Final

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.tree import LazyGame
from gomoku_tui.i18n.explorer import game_count
from gomoku_tui.i18n.files import format_error_text, game_summary
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.routes import GameFile
from gomoku_tui.ui.widgets.list_page import ListPage

_PAGE_SIZE: Final = 100


class GamePicker(ListPage):
    """A game is read when its line comes into view."""

    def __init__(self, games: list[LazyGame], source: str) -> None:
        super().__init__()
        self._games = games
        self._source = source

    def compose(self) -> ComposeResult:
        count = game_count(len(self._games))
        heading = f"{self._source} · {count}" if self._source else count
        yield from self.compose_list(_("Choose a game"), Static(Content(clean_text(heading))))

    def on_mount(self) -> None:
        self.watch(self.rows, "scroll_y", self._load_if_near_end)
        self.rows.highlighted = 0

    def _load_if_near_end(self) -> None:
        if self.rows.is_near_end:
            start = self.rows.option_count
            end = min(start + _PAGE_SIZE, len(self._games))
            self.rows.add_options(self._row(index) for index in range(start, end))

    def _row(self, index: int) -> Content:
        try:
            text = Content(game_summary(self._games[index]()))
        except FormatError as error:
            text = Content.styled(format_error_text(error, _("Unreadable")), "$error")
        return Content.assemble(f"{index + 1:>3}  ", text)

    async def action_open(self) -> None:
        index = self.rows.highlighted or 0
        try:
            await self.open(GameFile([self._games[index]]))
        except FormatError as error:
            self.complain(format_error_text(error, self._source, index + 1))
