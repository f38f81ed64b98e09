"""The form that opens a table in a lobby."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from gomoku_tui.core.setup import LEVELS, Computer, Setup
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.settings import Settings, Terms
from gomoku_tui.ui.game.terms_form import TermsForm
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.fields import Field
from gomoku_tui.ui.widgets.opponent_field import opponent_field

# In place of a level.
ANYONE: Final = -1
FRIEND: Final = 0


class OnlineTermsForm(TermsForm):
    """The server names the players."""

    def last_terms(self, settings: Settings) -> Terms:
        return settings.last_online_match

    def remember(self, terms: Terms) -> None:
        self._services.settings.update(last_online_match=terms)


class TableForm(OnlineTermsForm):
    def __init__(
        self, services: Services, opponent: int, create: Callable[[Setup, bool], None]
    ) -> None:
        self._first_opponent = opponent
        self._create = create
        super().__init__(services)

    def heading(self) -> str:
        return _("New table")

    def player_fields(self, settings: Settings) -> list[Field]:
        people = {
            ANYONE: (_("Anyone"), _("The table is listed in the lobby.")),
            FRIEND: (_("A friend"), _("The table is private: only its code leads to it.")),
        }
        self._opponent = opponent_field(self._first_opponent, people)
        return [self._opponent]

    def begin(self, setup: Setup) -> None:
        opponent = self._opponent.value
        if opponent in LEVELS:
            setup = replace(setup, computers=(None, Computer(opponent)))
        self._create(setup, opponent == ANYONE)
