"""Chooses a game file."""

from pathlib import Path
from typing import Final

from textual.app import ComposeResult
from textual.content import Content

from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.errors import FormatError
from gomoku_tui.formats.reading import read_games
from gomoku_tui.i18n.files import format_error_text
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.ui.routes import GameFile
from gomoku_tui.ui.widgets.fields import LineInput
from gomoku_tui.ui.widgets.list_page import ListPage
from gomoku_tui.ui.widgets.status_line import Notice

_SUFFIXES: Final = (".sgf", ".psq", ".pos", ".lib", ".rif", ".xml", ".txt")
_MOST_FILES: Final = 2000  # Typing narrows a longer list.


class FilePicker(ListPage):
    """The list shows what the typed path could go on to."""

    def __init__(self, files: Files) -> None:
        super().__init__()
        self._files = files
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
            listing, self.line.notice = [], Notice(error_cause(error), bad=True)
        fitting = [entry for entry in listing if _fits(*entry, start)]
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
            found = read_games(self._files.read(path), path.name)
            self.replace_with(GameFile(found, path.name))
        except OSError as error:
            self.line.notice = Notice(clean_text(f"{path.name}: {error_cause(error)}"), bad=True)
        except FormatError as error:
            self.line.notice = Notice(format_error_text(error, path.name), bad=True)


def _fits(name: str, is_folder: bool, typed: str) -> bool:
    """A file with an unusual suffix is listed once a part of its name is typed."""
    if typed:
        return typed.casefold() in name.casefold()
    return is_folder or name.lower().endswith(_SUFFIXES)


def _as_folder(path: Path) -> str:
    return clean_text(str(path / "x")[:-1])
