"""The form that sets up a match against the computer, or between two computers."""

from typing import Final

from msgspec.structs import replace

from gomoku_tui.core.setup import LEVELS, MAX_NAME_LENGTH, Computer, Setup
from gomoku_tui.i18n import engine as words
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.settings import OTHER_ENGINE, Settings, Terms
from gomoku_tui.ui.game.terms_form import TermsForm
from gomoku_tui.ui.widgets.coach_fields import coach_fields
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.opponent_field import opponent_field

YOURSELF: Final = 0


class ComputerForm(TermsForm):
    def heading(self) -> str:
        return _("Play the computer")

    def last_terms(self, settings: Settings) -> Terms:
        return settings.last_computer_match

    def player_fields(self, settings: Settings) -> list[Field]:
        others = {}
        if settings.engine:
            about = _("The engine named in the settings.")
            others[OTHER_ENGINE] = (words.program_name(settings.engine), about)
        self._opponent = opponent_field(settings.level, others)
        name = settings.last_computer_match.names[0]
        self._name_field = TextField(
            _("Your name"), name, _("Type a name."), length=MAX_NAME_LENGTH, placeholder=_("Player")
        )
        watched = {level: _("Watch level {level}").format(level=level) for level in LEVELS}
        self._own_side = ChoiceField(
            _("Mode"),
            {YOURSELF: _("You play"), **watched},
            YOURSELF,
            _("Pick a level here to watch the computer play both sides."),
        )
        return [self._opponent, self._own_side, self._name_field]

    def last_fields(self) -> list[Field]:
        return coach_fields(self._services.settings)

    def names(self) -> tuple[str, str]:
        return self._name_field.value, ""

    def setup_from(self, terms: Terms) -> Setup:
        level = self._opponent.value
        own = self._own_side.value
        command = self._services.settings.current.engine
        opponent = Computer(command=command) if level == OTHER_ENGINE else Computer(level)
        computers = (None if own == YOURSELF else Computer(own), opponent)
        if computers[0]:
            terms = replace(terms, names=("", ""))
        return self._services.local_games.setup_from(terms, words.seat_names(computers), computers)

    def remember(self, terms: Terms) -> None:
        self._services.settings.update(last_computer_match=terms, level=self._opponent.value)
