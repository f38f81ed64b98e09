"""The form that saves a game, or a whole match, to a file."""

from collections.abc import Callable
from pathlib import Path
from typing import Final

from textual.app import ComposeResult

from gomoku_tui.formats.writing import Format, Loss, write_games
from gomoku_tui.i18n.files import losses_text
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.study.session import StudySession
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys
from gomoku_tui.ui.widgets.status_line import Notice

_SUFFIXES: Final = {Format.SGF: ".sgf", Format.PSQ: ".psq", Format.POS: ".txt"}
_FORMATS: Final = {".sgf": Format.SGF, ".psq": Format.PSQ, ".txt": Format.POS, ".pos": Format.POS}


class SaveForm(FormPage):
    BINDINGS = form_keys("save", N_("Save"))

    def __init__(
        self, files: Files, session: StudySession, report: Callable[[Notice], None]
    ) -> None:
        """`report` is given a message once the file is written."""
        super().__init__()
        self._files = files
        self._session = session
        self._report = report
        about = _("A name or a path. The folder is {folder}").format(folder=files.path(""))
        self._file_name = TextField(_("File"), "game", about, length=4000)
        main_line = _("It keeps only the main line.")
        self._format = ChoiceField(
            _("Format"),
            {Format.SGF: "SGF", Format.PSQ: "Piskvork PSQ", Format.POS: _("Moves, as h8i9")},
            Format.SGF,
            {Format.SGF: _("It keeps everything."), Format.PSQ: main_line, Format.POS: main_line},
        )
        self._whole_match = ChoiceField(
            _("Games"), {False: _("This round"), True: _("Whole match")}, False
        )

    def compose(self) -> ComposeResult:
        fields: list[Field] = [self._file_name, self._format]
        if len(self._session.games) > 1:
            fields.append(self._whole_match)
        yield from self.compose_form(_("Save to a file"), fields, ActionButton(_("Save"), "save"))

    async def action_save(self) -> None:
        await self._save(overwrite=False)

    def _overwrite_if(self, confirmed: bool | None) -> None:
        if confirmed:
            self.app.call_next(self._save, overwrite=True)

    async def _save(self, *, overwrite: bool) -> None:
        session = self._session
        path, format = self._path_and_format()
        indexes = range(len(session.games)) if self._whole_match.value else [session.index]
        games = [session.games[index] for index in indexes]
        losses: set[Loss] = set()
        try:
            content = write_games(games, format, losses)
            self._files.write(path, content, overwrite=overwrite)
        except FileExistsError:
            question = ConfirmDialog(_("Replace this file?"), str(path), {True: _("Replace")})
            await self.app.push_screen(question, self._overwrite_if)
            return
        except OSError as error:
            self.complain(self._file_name, f"{path}: {error_cause(error)}")
            return
        if format is Format.SGF:  # No other format holds variations and comments.
            session.mark_saved(indexes)
        done = _("Saved as {name}.").format(name=path.name)
        self._report(Notice(f"{done} {losses_text(losses)}".strip()))
        self.action_back()

    def _path_and_format(self) -> tuple[Path, Format]:
        """A known suffix overrules the chosen format. A name without any gets the format's."""
        name = self._file_name.value.strip() or "game"
        path = self._files.path(name)
        format = _FORMATS.get(path.suffix.lower(), self._format.value)
        if not path.suffix:
            path = path.parent / f"{path.name}{_SUFFIXES[format]}"
        return path, format
