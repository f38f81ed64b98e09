"""Theme, language and characters. Each change shows, and is saved, at once."""

from typing import TYPE_CHECKING, cast

from textual.app import ComposeResult
from textual.binding import Binding

from gomoku_tui.storage.settings import Language, ThemeName
from gomoku_tui.ui.screens.base import warn
from gomoku_tui.ui.screens.form import FormPage
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.terminal import has_few_colours
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField, Field
from gomoku_tui.words.language import N_, _

if TYPE_CHECKING:
    from gomoku_tui.ui.app import GomokuApp


class SettingsScreen(FormPage):
    BINDINGS = [Binding("escape,enter", "back", N_("Back"), key_display="Esc")]

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._file = services.settings

    def compose(self) -> ComposeResult:
        settings = self._file.current
        themes: dict[ThemeName, str] = {
            "kaya": _("Kaya"),
            "paper": _("Paper"),
            "midnight": _("Midnight"),
            "contrast": _("High contrast"),
        }
        about_themes = _("The colours of the board and everything around it.")
        if has_few_colours(self.app):
            about_themes = _("Themes need 256 colours, which this terminal does not offer.")
        languages: dict[Language, str] = {"auto": _("Automatic"), "en": "English", "zh": "简体中文"}
        fields: list[Field] = [
            ChoiceField(
                _("Theme"), themes, settings.theme, about_themes, on_change=self._set_theme
            ),
            ChoiceField(
                _("Language"),
                languages,
                settings.language,
                _("Automatic follows the system's language."),
                on_change=self._set_language,
            ),
            ChoiceField(
                _("Characters"),
                {False: _("Automatic"), True: "ASCII"},
                settings.ascii,
                _("Choose ASCII if the board's lines do not meet."),
                on_change=self._set_ascii,
            ),
        ]
        yield from self.compose_form(_("Settings"), fields, ActionButton(_("Done"), "back"))

    @property
    def _app(self) -> "GomokuApp":
        return cast("GomokuApp", self.app)

    def _set_theme(self, theme: ThemeName) -> None:
        self._app.use_theme(theme)
        self._save(theme=theme)

    def _set_language(self, language: Language) -> None:
        self._app.use_language(language)
        self._save(language=language)
        self.app.call_next(self._translate)

    def _set_ascii(self, ascii_only: bool) -> None:
        self._app.ascii_only = ascii_only
        self._save(ascii=ascii_only)

    async def _translate(self) -> None:
        await self.recompose()
        self.set_focus(self.query(Field)[1].editor)
        self.explain()

    def _save(self, **changes: object) -> None:
        if trouble := self._file.update(**changes):
            warn(self.app, trouble)
