"""Choosing a file, and a game from a collection."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.setup import clean_text
from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.reading import entries
from gomoku_tui.formats.tree import Entry, Game
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.trouble import cause_of
from gomoku_tui.ui.screens.base import Page
from gomoku_tui.ui.widgets.fields import LineInput
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.rows import Rows
from gomoku_tui.ui.widgets.status_line import Notice, NoticeLine
from gomoku_tui.words.files import flaw_text, summary
from gomoku_tui.words.language import N_, _

ScreenFor = Callable[[Game], Page[None]]

_PAGE: Final = 100
_MOST_FILES: Final = 2000  # Typing narrows a longer list.


class ListPage(Page[None]):
    BINDINGS = [
        Binding("up", "select('cursor_up')", show=False),
        Binding("down", "select('cursor_down')", show=False),
        Binding("pageup", "select('page_up')", show=False),
        Binding("pagedown", "select('page_down')", show=False),
        Binding("enter", "open", N_("Open"), key_display="Enter"),
        Binding("escape", "back", N_("Back"), key_display="Esc"),
    ]

    def compose_list(self, title: str, above: Widget) -> ComposeResult:
        self.rows, self.line = Rows(), NoticeLine()
        with Vertical(Vertical(above, id="above"), self.rows, self.line, classes="panel") as panel:
            panel.border_title = title
        yield KeyHints()

    async def action_select(self, movement: str) -> None:
        await self.rows.run_action(movement)

    def on_option_list_option_selected(self) -> None:
        self.app.call_next(self.run_action, "open")


class FilePicker(ListPage):
    """The list shows what the typed path could go on to."""

    def __init__(self, files: Files, screen_for: ScreenFor) -> None:
        super().__init__()
        self._files = files
        self._screen_for = screen_for
        self._field = LineInput(_as_folder(files.path("")), "", 4000, keeps_arrows=True)
        self._paths: list[tuple[Path, bool]] = []

    def compose(self) -> ComposeResult:
        yield from self.compose_list(_("Open a file"), self._field)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self.watch(self._field, "value", self._list)
        self.call_later(self._field.action_end)

    def _list(self) -> None:
        text = self._field.value
        typed = self._files.path(text)
        folder, start = (typed, "") if text[-1:] in ("", "/", "\\") else (typed.parent, typed.name)
        self._paths, self.line.notice = [], Notice()
        try:
            listing = [("..", True), *self._files.listing(folder)]
        except OSError as error:
            listing, self.line.notice = [], Notice(cause_of(error), bad=True)
        fitting = [entry for entry in listing if start.casefold() in entry[0].casefold()]
        fitting = sorted(fitting, key=lambda entry: entry[0] != start)[:_MOST_FILES]
        self._paths = [
            (folder.parent if name == ".." else folder / name, more) for name, more in fitting
        ]
        self.rows.set_options(Content(clean_text(name) + "/" * more) for name, more in fitting)
        self.rows.highlighted = 0 if fitting else None

    def action_open(self) -> None:
        index = self.rows.highlighted
        path, is_folder = (
            (self._files.path(self._field.value), False) if index is None else self._paths[index]
        )
        if is_folder:
            self._field.value = _as_folder(path)
            self._field.action_end()
            return
        try:
            found = entries(self._files.read(path), path.name)
            picker = GamePicker(found, path.name, self._screen_for)
            self.replace_with(picker if found[1:] else self._screen_for(found[0]()))
        except OSError as error:
            self.line.notice = Notice(clean_text(f"{path.name}: {cause_of(error)}"), bad=True)
        except FormatError as error:
            self.line.notice = Notice(flaw_text(error, path.name), bad=True)


class GamePicker(ListPage):
    """A game is read when its line comes into view."""

    def __init__(self, games: list[Entry], source: str, screen_for: ScreenFor) -> None:
        super().__init__()
        self._games = games
        self._source = source
        self._screen_for = screen_for

    def compose(self) -> ComposeResult:
        count = _("{count} games").format(count=len(self._games))
        heading = Static(Content(clean_text(f"{self._source} {count}")))
        yield from self.compose_list(_("Choose a game"), heading)

    def on_mount(self) -> None:
        self.watch(self.rows, "scroll_y", self._load_if_near_end)
        self.rows.highlighted = 0

    def _load_if_near_end(self) -> None:
        if self.rows.scroll_y >= self.rows.max_scroll_y - 2:
            first = self.rows.option_count
            self.rows.add_options(
                map(self._row, range(first, min(first + _PAGE, len(self._games))))
            )

    def _row(self, index: int) -> Content:
        try:
            return Content(f"{index + 1:>3}  {summary(self._games[index]())}")
        except FormatError as error:
            return Content.styled(flaw_text(error, f"{index + 1:>3}"), "$error")

    async def action_open(self) -> None:
        index = self.rows.highlighted or 0
        try:
            await self.app.push_screen(self._screen_for(self._games[index]()))
        except FormatError as error:
            self.line.notice = Notice(flaw_text(error, self._source, index + 1), bad=True)


def _as_folder(path: Path) -> str:
    return clean_text(str(path / "x")[:-1])
