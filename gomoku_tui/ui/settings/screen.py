"""The settings. A choice shows, and is saved, at once."""

from typing import Protocol, cast

from textual.app import ComposeResult

from gomoku_tui.core.setup import DEFAULT_LEVEL
from gomoku_tui.gomocup.process import is_runnable, with_absolute_path
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import no_such_program
from gomoku_tui.storage.settings import OTHER_ENGINE, BoardStyle, Language, ThemeName
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.coach_fields import coach_fields
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField, switch_field
from gomoku_tui.ui.widgets.form import FormPage, form_keys


class Appearance(Protocol):
    """The app."""

    def use_theme(self, name: str) -> None: ...

    def use_language(self, language: Language) -> None: ...

    def use_ascii(self, ascii_only: bool) -> None: ...

    def use_board(self, style: BoardStyle) -> None: ...


class SettingsScreen(FormPage):
    BINDINGS = form_keys("back", N_("Done"))

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._file = services.settings
        self._may_run_programs = bool(services.files)
        self._checked = {self._file.current.engine}

    def compose(self) -> ComposeResult:
        self._language = self._language_field()
        fields = [self._theme_field(), self._language, *self._drawing_fields()]
        fields += [*self._input_fields(), *coach_fields(self._file)]
        engine = self._engine_field()
        if self._may_run_programs:
            fields += [self._ponder_field(), engine, self._encoding_field()]
        yield from self.compose_form(_("Settings"), fields, ActionButton(_("Done"), "back"))

    # The fields

    def _theme_field(self) -> Field:
        themes: dict[ThemeName, str] = {
            "kaya": _("Kaya"),
            "paper": _("Paper"),
            "midnight": _("Midnight"),
            "contrast": _("High contrast"),
            "colourblind": _("Colour-blind"),
        }
        about = _("The colours of the board and everything around it.")
        if self.app.native_ansi_color:
            about = _("Themes need 256 colours, which this terminal does not offer.")
        return ChoiceField(_("Theme"), themes, self._file.current.theme, about, self._set_theme)

    def _language_field(self) -> Field:
        languages: dict[Language, str] = {"auto": _("Automatic"), "en": "English", "zh": "简体中文"}
        about = _("Automatic follows the system's language.")
        current = self._file.current.language
        return ChoiceField(_("Language"), languages, current, about, self._set_language)

    def _drawing_fields(self) -> list[Field]:
        settings = self._file.current
        boards: dict[BoardStyle, str] = {
            "auto": _("Automatic"),
            "text": _("Text"),
            "kitty": "kitty",
            "sixel": "sixel",
        }
        return [
            ChoiceField(
                _("Board"),
                boards,
                settings.board,
                _("Automatic draws a picture if the terminal can show one, and else text."),
                on_change=self._set_board,
            ),
            ChoiceField(
                _("Characters"),
                {False: _("Automatic"), True: "ASCII"},
                settings.ascii,
                _("Choose ASCII if the board's lines do not meet."),
                on_change=self._set_ascii,
            ),
        ]

    def _input_fields(self) -> list[Field]:
        settings = self._file.current
        return [
            ChoiceField(
                _("Place with"),
                {False: _("One click"), True: _("Two clicks")},
                settings.confirm_clicks,
                _("With two, the first click or tap selects a point and the second places it."),
                on_change=lambda confirm: self._file.update(confirm_clicks=confirm),
            ),
            switch_field(
                _("Vi keys"),
                settings.vi_keys,
                _("h, j, k and l move the cursor. Type those columns in capitals."),
                on_change=lambda vi_keys: self._file.update(vi_keys=vi_keys),
            ),
            switch_field(
                _("Bell"),
                settings.bell,
                _("Rings on your turn in a network game."),
                on_change=lambda bell: self._file.update(bell=bell),
            ),
        ]

    def _ponder_field(self) -> Field:
        return switch_field(
            _("Pondering"),
            self._file.current.ponder,
            _("Level 8 also thinks on your time. It keeps the processor busy."),
            on_change=lambda ponder: self._file.update(ponder=ponder),
        )

    def _encoding_field(self) -> Field:
        current = self._file.current.encoding
        names = {
            "": _("Automatic"),
            "gb18030": "简体中文 (GB18030)",
            "big5": "繁體中文 (Big5)",
            "cp932": "日本語 (Shift-JIS)",
            "cp949": _("Korean") + " (949)",
            "cp1250": _("Central European") + " (1250)",
            "cp1251": _("Cyrillic") + " (1251)",
            "cp1252": _("Western") + " (1252)",
        }
        names.setdefault(current, current)
        about = _("Of game files that are not Unicode.")
        return ChoiceField(
            _("File encoding"), names, current, about, lambda name: self._file.update(encoding=name)
        )

    def _engine_field(self) -> Field:
        about = _("The command of another Gomocup engine, to offer as an opponent.")
        self._engine = TextField(
            _("Other engine"), self._file.current.engine, about, length=1000, placeholder=_("None")
        )
        return self._engine

    # Applying a choice

    def action_back(self) -> None:
        command = self._engine.value.strip()
        if command and command not in self._checked and not is_runnable(command):
            self._checked.add(command)  # A second Escape leaves all the same.
            self.complain(self._engine, no_such_program(command))
            return
        self._save_engine()
        super().action_back()

    def _save_engine(self) -> None:
        command = self._engine.value.strip()
        if command == self._file.current.engine:
            return
        if is_runnable(command):
            command = with_absolute_path(command)
        self._file.update(engine=command, level=OTHER_ENGINE if command else DEFAULT_LEVEL)

    @property
    def _appearance(self) -> Appearance:
        return cast(Appearance, self.app)

    def _set_theme(self, theme: ThemeName) -> None:
        self._appearance.use_theme(theme)
        self._file.update(theme=theme)

    def _set_language(self, language: Language) -> None:
        self._appearance.use_language(language)
        self._file.update(language=language)
        self.app.call_next(self._translate)

    def _set_board(self, style: BoardStyle) -> None:
        self._appearance.use_board(style)
        self._file.update(board=style)

    def _set_ascii(self, ascii_only: bool) -> None:
        self._appearance.use_ascii(ascii_only)
        self._file.update(ascii=ascii_only)

    async def _translate(self) -> None:
        self._save_engine()
        await self.recompose()
        self.fit_window()
        self.set_focus(self._language.editor)
        self.explain()
