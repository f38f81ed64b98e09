"""The form that saves a game, a whole match, or a diagram of the board, to a file."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import Final, NamedTuple

from textual.app import ComposeResult

from gomoku_tui.core.text import clean_text
from gomoku_tui.formats.losses import Loss
from gomoku_tui.formats.writing import Format, write_games
from gomoku_tui.i18n.files import losses_text
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.storage.files import Files
from gomoku_tui.storage.problems import error_cause
from gomoku_tui.study.session import StudySession
from gomoku_tui.ui.board.diagram import DiagramFormat, draw_diagram
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.confirm_dialog import ConfirmDialog
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys
from gomoku_tui.ui.widgets.status_line import Notice

_AnyFormat = Format | DiagramFormat
_SUFFIXES: Final[dict[_AnyFormat, tuple[str, ...]]] = {
    Format.SGF: (".sgf",),
    Format.LIB: (".lib",),
    Format.PSQ: (".psq",),
    Format.POS: (".txt", ".pos"),
    DiagramFormat.SVG: (".svg",),
    DiagramFormat.PNG: (".png",),
    DiagramFormat.TEXT: (".txt",),
}
_HOLDING_A_TREE: Final = (Format.SGF, Format.LIB)


class _Draft(NamedTuple):
    path: Path
    content: bytes
    losses: set[Loss]
    saved_games: list[int]  # The indexes of those that it holds whole.


class SaveForm(FormPage):
    BINDINGS = form_keys("save", N_("Save"))

    def __init__(
        self, files: Files, session: StudySession, scene: Scene, report: Callable[[Notice], None]
    ) -> None:
        """`report` is given a message once the file is written."""
        super().__init__()
        self._files = files
        self._session = session
        self._scene = scene
        self._report = report
        name = "game"
        format: _AnyFormat = Format.SGF
        opened = session.path
        if opened and opened.suffix.lower() in (".sgf", ".lib"):
            format = _format_for(opened, format)
            is_here = opened.parent == files.path("")
            name = opened.name if is_here else str(opened)
        about = _("A name or a path. The folder is {folder}").format(folder=files.path(""))
        self._file_name = TextField(_("File"), clean_text(name), about, length=4000)
        self._format = ChoiceField(_("Format"), _names(), format, _abouts(), self._follow_format)
        self._whole_match = ChoiceField(
            _("What"), {False: _("This round"), True: _("Whole match")}, False
        )

    def compose(self) -> ComposeResult:
        fields: list[Field] = [self._file_name, self._format]
        if len(self._session.games) > 1:
            fields.append(self._whole_match)
        yield from self.compose_form(_("Save to a file"), fields, ActionButton(_("Save"), "save"))

    def _follow_format(self, format: _AnyFormat) -> None:
        stem, dot, suffix = self._file_name.value.rpartition(".")
        if any(dot + suffix.lower() in each for each in _SUFFIXES.values()):
            self._file_name.value = stem + _SUFFIXES[format][0]

    async def action_save(self) -> None:
        self.tell(_("Saving…"))
        await self._write(await asyncio.to_thread(self._draft), overwrite=False)

    def _draft(self) -> _Draft:
        """A known suffix overrules the chosen format. Any other name gets the format's."""
        session = self._session
        path = self._files.path(self._file_name.value.strip() or "game")
        format = _format_for(path, self._format.value)
        if path.suffix.lower() not in _SUFFIXES[format]:
            path = path.parent / f"{path.name}{_SUFFIXES[format][0]}"
        if isinstance(format, DiagramFormat):
            return _Draft(path, draw_diagram(self._scene, format), set(), [])
        indexes = list(range(len(session.games))) if self._whole_match.value else [session.index]
        losses: set[Loss] = set()
        content = b"".join(write_games([session.games[each] for each in indexes], format, losses))
        is_whole = format in _HOLDING_A_TREE and losses <= {Loss.DETAILS}
        return _Draft(path, content, losses, indexes if is_whole else [])

    async def _write(self, draft: _Draft, *, overwrite: bool) -> None:
        def overwrite_if(confirmed: bool | None) -> None:
            self.explain()
            if confirmed:
                self.app.call_next(self._write, draft, overwrite=True)

        path = draft.path
        try:
            await asyncio.to_thread(self._files.write, path, [draft.content], overwrite=overwrite)
        except FileExistsError:
            detail = f"{clean_text(str(path))}\n{losses_text(draft.losses)}".strip()
            question = ConfirmDialog(_("Replace this file?"), detail, {True: _("Replace")})
            await self.app.push_screen(question, overwrite_if)
            return
        except OSError as error:
            self.complain(self._file_name, f"{path}: {error_cause(error)}")
            return
        if draft.saved_games:
            self._session.mark_saved(draft.saved_games)
            self._session.path = path
        done = _("Saved as {name}.").format(name=path.name)
        self._report(Notice(sentences(done, losses_text(draft.losses))))
        self.action_back()


def _format_for(path: Path, chosen: _AnyFormat) -> _AnyFormat:
    fitting = (each for each in (chosen, *_SUFFIXES) if path.suffix.lower() in _SUFFIXES[each])
    return next(fitting, chosen)


def _names() -> dict[_AnyFormat, str]:
    return {
        Format.SGF: "SGF",
        Format.PSQ: "Piskvork PSQ",
        Format.POS: _("Moves, as h8i9"),
        Format.LIB: "RenLib",
        DiagramFormat.SVG: _("Diagram as SVG"),
        DiagramFormat.PNG: _("Diagram as PNG"),
        DiagramFormat.TEXT: _("Diagram as text"),
    }


def _abouts() -> dict[_AnyFormat, str]:
    abouts: dict[_AnyFormat, str] = {
        Format.SGF: _("It keeps everything."),
        Format.LIB: _("It keeps variations, comments, labels and marks, on 15x15."),
        Format.PSQ: _("It keeps only the main line."),
        Format.POS: _("It keeps only the main line."),
    }
    for format in DiagramFormat:
        abouts[format] = _("The board as it is now, with move numbers and marks.")
    return abouts
