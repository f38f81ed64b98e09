"""The form that saves a game, or a whole match, to a file."""

from collections.abc import Callable
from functools import partial
from typing import Final

from textual.app import ComposeResult

from gomoku_tui.formats.tree import Game
from gomoku_tui.formats.writing import Format, Loss, write_games
from gomoku_tui.i18n.files import losses_text
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys

_SUFFIXES: Final = {Format.SGF: ".sgf", Format.PSQ: ".psq", Format.POS: ".txt"}


class SaveForm(FormPage):
    BINDINGS = form_keys("save", N_("Save"))

    def __init__(
        self, files: Files, games: list[Game], index: int, saved: Callable[[str, bool], None]
    ) -> None:
        """`saved` gets a message, and whether the file holds everything."""
        super().__init__()
        self._files = files
        self._games = games
        self._index = index
        self._saved = saved
        about = _("A name or a path. The folder is {folder}").format(folder=files.path(""))
        self._file_name = TextField(_("File"), "game", about, length=4000)
        main_line = _("It keeps only the main line.")
        self._format = ChoiceField(
            _("Format"),
            {Format.SGF: "SGF", Format.PSQ: "Piskvork PSQ", Format.POS: _("Moves, as h8i9")},
            Format.SGF,
            {Format.SGF: _("It keeps everything."), Format.PSQ: main_line, Format.POS: main_line},
        )
        self._whole = ChoiceField(
            _("Games"), {False: _("This round"), True: _("Whole match")}, False
        )

    def compose(self) -> ComposeResult:
        fields: list[Field] = [self._file_name, self._format]
        fields += [self._whole] if self._games[1:] else []
        yield from self.compose_form(_("Save to a file"), fields, ActionButton(_("Save"), "save"))

    async def action_save(self, overwrite: bool | None = False) -> None:
        if overwrite is None:
            return
        path, format = self._files.path(self._file_name.value.strip() or "game"), self._format.value
        by_suffix = {suffix: each for each, suffix in _SUFFIXES.items()} | {".pos": Format.POS}
        if path.suffix.lower() in by_suffix:
            format = by_suffix[path.suffix.lower()]
        elif not path.suffix:
            path = path.parent / f"{path.name}{_SUFFIXES[format]}"
        games = self._games if self._whole.value else [self._games[self._index]]
        losses: set[Loss] = set()
        try:
            self._files.write(path, write_games(games, format, losses), overwrite=overwrite)
        except FileExistsError:
            question = ConfirmDialog(_("Replace this file?"), str(path), {True: _("Replace")})
            await self.app.push_screen(question, partial(self.app.call_next, self.action_save))
        except OSError as error:
            self.complain(self._file_name, f"{path}: {error_cause(error)}")
        else:
            done = _("Saved as {name}.").format(name=path.name)
            self._saved(f"{done} {losses_text(losses)}".strip(), format is Format.SGF)
            self.action_back()
