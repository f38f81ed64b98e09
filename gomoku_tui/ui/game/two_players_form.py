"""The form that sets up a match between two people at one keyboard."""

from gomoku_tui.core.setup import MAX_NAME_LENGTH
from gomoku_tui.i18n import terms as words
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.settings import First, Settings, Terms
from gomoku_tui.ui.game.terms_form import TermsForm
from gomoku_tui.ui.widgets.fields import Field, TextField


class TwoPlayersForm(TermsForm):
    def heading(self) -> str:
        return _("Two players")

    def last_terms(self, settings: Settings) -> Terms:
        return settings.last_match

    def player_fields(self, settings: Settings) -> list[Field]:
        self._name_fields = [
            TextField(default, name, _("Type a name."), length=MAX_NAME_LENGTH, placeholder=default)
            for name, default in zip(settings.last_match.names, words.default_names(), strict=True)
        ]
        return [*self._name_fields]

    def starters(self) -> dict[First, str]:
        return {"1": _("Player 1"), "2": _("Player 2"), "random": _("Draw lots")}

    def names(self) -> tuple[str, str]:
        return self._name_fields[0].value, self._name_fields[1].value

    def remember(self, terms: Terms) -> None:
        self._services.settings.update(last_match=terms)
