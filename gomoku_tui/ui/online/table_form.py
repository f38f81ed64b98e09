"""The form that opens a table in a lobby."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from gomoku_tui.core.setup import TOP_LEVEL, Computer, Setup
from gomoku_tui.storage.settings import First, Settings, Terms
from gomoku_tui.storage.trouble import Trouble
from gomoku_tui.ui.screens.setup import SetupScreen
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.fields import ChoiceField, Field
from gomoku_tui.words.engine import level_name, level_summary
from gomoku_tui.words.language import _

ANYONE: Final = -1  # In place of a level, as is the next.
FRIEND: Final = 0


class OnlineTermsForm(SetupScreen):
    """The server names the players."""

    def last_terms(self, settings: Settings) -> Terms:
        return settings.last_online_match

    def starters(self) -> dict[First, str]:
        return {"1": _("You (Black)"), "2": _("The opponent"), "random": _("Draw lots")}

    def names(self) -> tuple[str, str]:
        return "", ""

    def remember(self, terms: Terms) -> Trouble | None:
        return self._services.settings.update(last_online_match=terms)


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
        levels = range(1, TOP_LEVEL + 1)
        self._opponent = ChoiceField(
            _("Opponent"),
            {ANYONE: _("Anyone"), FRIEND: _("A friend")} | {n: level_name(n) for n in levels},
            self._first_opponent,
            {
                ANYONE: _("The table is listed in the lobby."),
                FRIEND: _("The table is private: only its code leads to it."),
            }
            | {n: level_summary(n) for n in levels},
        )
        return [self._opponent]

    def begin(self, setup: Setup) -> None:
        if (opponent := self._opponent.value) > 0:
            setup = replace(setup, computers=(None, Computer(opponent)))
        self._create(setup, opponent == ANYONE)
