"""The form that sets up a match against the computer, or between two computers."""

from typing import Final

from msgspec.structs import replace
from textual.app import ComposeResult

from gomoku_tui.core.setup import LEVELS, MAX_NAME_LENGTH, Computer, Setup, SetupError
from gomoku_tui.i18n import engine as words
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.storage.settings import OTHER_ENGINE, Terms
from gomoku_tui.ui.game.terms_fields import TermsFields
from gomoku_tui.ui.routes import LocalGame
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.coach_fields import coach_fields
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys
from gomoku_tui.ui.widgets.opponent_field import opponent_field

YOURSELF: Final = 0


class ComputerForm(FormPage):
    BINDINGS = form_keys("start", N_("Start"))

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        settings = services.settings.current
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
        self._terms = TermsFields(settings.last_computer_match)
        self._coach_fields = coach_fields(services.settings)

    def compose(self) -> ComposeResult:
        players: list[Field] = [self._opponent, self._own_side, self._name_field]
        fields = [*players, *self._terms.fields(), *self._coach_fields]
        button = ActionButton(_("Start"), "start")
        yield from self.compose_form(_("Play the computer"), fields, button)

    def unused_fields(self) -> list[Field]:
        is_watching = self._own_side.value != YOURSELF
        return [self._name_field, *self._coach_fields] if is_watching else []

    def action_start(self) -> None:
        try:
            terms = self._terms.read((self._name_field.value, ""))
            setup = self._setup_from(terms)
        except SetupError as error:
            self.complain(*self._terms.complaint(error, self._name_field))
            return
        self._services.settings.update(last_computer_match=terms, level=self._opponent.value)
        self.replace_with(LocalGame(self._services.local_games.start(setup)))

    def _setup_from(self, terms: Terms) -> Setup:
        level = self._opponent.value
        own = self._own_side.value
        command = self._services.settings.current.engine
        opponent = Computer(command=command) if level == OTHER_ENGINE else Computer(level)
        computers = (None if own == YOURSELF else Computer(own), opponent)
        if computers[0]:
            terms = replace(terms, names=("", ""))
        return self._services.local_games.setup_from(terms, words.seat_names(computers), computers)
