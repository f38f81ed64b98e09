"""Chooses a game file."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Final, NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.reading import ReadOptions, read_games
from gomoku_tui.i18n.files import format_error_text
from gomoku_tui.i18n.language import _, current_language
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.ui.routes import GameFile
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.fields import LineInput
from gomoku_tui.ui.widgets.list_page import ListPage
from gomoku_tui.ui.widgets.status_line import Notice

_SUFFIXES: Final = (
    *(".sgf", ".psq", ".pos", ".lib", ".rif", ".xml", ".txt"),
    *(".pgn", ".sav", ".bdt", ".gz", ".zip", ".rar"),
)
_MOST_FILES: Final = 2000  # Typing narrows a longer list.


class _Entry(NamedTuple):
    name: str
    path: Path
    is_folder: bool


class FilePicker(ListPage):
    """The list shows what the typed path could go on to."""

    def __init__(
        self,
        services: Services,
        heading: str = "",
        take: Callable[[GameFile], Awaitable[None]] | None = None,
    ) -> None:
        """It opens the file's games, unless it is to hand them to `take`."""
        super().__init__()
        self._heading = heading or _("Open a file")
        self._take = take
        assert services.files
        self._files = services.files
        self._options = ReadOptions(
            encodings=services.settings.current.encodings(current_language())
        )
        self._field = LineInput(_as_folder(self._files.path("")), "", 4000, keeps_arrows=True)
        self._entries: list[_Entry] = []

    def compose(self) -> ComposeResult:
        yield from self.compose_list(self._heading, self._field)

    def on_mount(self) -> None:
        self.set_focus(self._field)
        self.watch(self._field, "value", self._show_entries)
        self.call_later(self._field.action_end)

    def _show_entries(self) -> None:
        self.notice_line.notice = Notice()
        try:
            self._entries = self._entries_for(self._field.value)
        except OSError as error:
            self._entries = []
            self.complain(error_cause(error))
        self.rows.set_options(map(_label, self._entries))
        self.rows.highlighted = 0 if self._entries else None

    def _entries_for(self, text: str) -> list[_Entry]:
        folder = self._files.path(text)
        typed_name = ""
        if text and not text.endswith(("/", "\\")):
            typed_name = folder.name
            folder = folder.parent
        entries = [_Entry("..", folder.parent, is_folder=True)]
        for name, is_folder in self._files.listing(folder):
            entries.append(_Entry(name, folder / name, is_folder))
        fitting = [entry for entry in entries if _fits(entry, typed_name)]
        fitting.sort(key=lambda entry: entry.name != typed_name)  # An exact match comes first.
        return fitting[:_MOST_FILES]

    async def action_open(self) -> None:
        if self.rows.highlighted is None:
            await self._open_file(self._files.path(self._field.value))
            return
        entry = self._entries[self.rows.highlighted]
        if entry.is_folder:
            self._field.value = _as_folder(entry.path)
            self._field.action_end()
        else:
            await self._open_file(entry.path)

    async def _open_file(self, path: Path) -> None:
        def read() -> GameFile:
            games = read_games(self._files.read(path), path.name, self._options)
            if len(games) > 1:
                return GameFile(games, path.name)
            game = games[0]()  # Here, so that a fault in it is reported here.
            return GameFile([lambda: game], path.name, path)

        self.show_notice(Notice(_("Opening…")))
        try:
            file = await asyncio.to_thread(read)
            if self._take:
                await self._take(file)
                self.action_back()
            else:
                self.replace_with(file)
        except OSError as error:
            self.complain(clean_text(f"{path.name}: {error_cause(error)}"))
        except FormatError as error:
            self.complain(format_error_text(error, path.name))


def _fits(entry: _Entry, typed_name: str) -> bool:
    """A file with an unusual suffix is listed once a part of its name is typed."""
    if typed_name:
        return typed_name.casefold() in entry.name.casefold()
    return entry.is_folder or entry.name.lower().endswith(_SUFFIXES)


def _label(entry: _Entry) -> Content:
    name = clean_text(entry.name)
    return Content(f"{name}/" if entry.is_folder else name)


def _as_folder(path: Path) -> str:
    """With a separator at its end."""
    return clean_text(str(path).removesuffix(os.sep) + os.sep)
