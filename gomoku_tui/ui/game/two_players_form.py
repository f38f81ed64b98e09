"""The form that sets up a match between two people at one keyboard."""

from textual.app import ComposeResult

from gomoku_tui.core.setup import MAX_NAME_LENGTH, SetupError
from gomoku_tui.i18n import terms as words
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.ui.game.terms_fields import TermsFields
from gomoku_tui.ui.routes import LocalGame
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys


class TwoPlayersForm(FormPage):
    BINDINGS = form_keys("start", N_("Start"))

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        last = services.settings.current.last_match
        self._names = [
            TextField(default, name, _("Type a name."), length=MAX_NAME_LENGTH, placeholder=default)
            for name, default in zip(last.names, words.default_names(), strict=True)
        ]
        self._terms = TermsFields(
            last, starters={"1": _("Player 1"), "2": _("Player 2"), "random": _("Draw lots")}
        )

    def compose(self) -> ComposeResult:
        fields = [*self._names, *self._terms.fields()]
        yield from self.compose_form(_("Two players"), fields, ActionButton(_("Start"), "start"))

    def action_start(self) -> None:
        games = self._services.local_games
        first, second = self._names
        try:
            terms = self._terms.read((first.value, second.value))
            setup = games.setup_from(terms, words.default_names())
        except SetupError as error:
            self.complain(*self._terms.complaint(error, second))
            return
        self._services.settings.update(last_match=terms)
        self.replace_with(LocalGame(games.start(setup)))
