"""The form that opens a table in a lobby."""

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from gomoku_tui.core.clock import DAY_MS, TimeControl
from gomoku_tui.core.setup import LEVELS, MAX_DAYS, Computer, Setup
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import days_text
from gomoku_tui.storage.settings import Settings, Terms
from gomoku_tui.ui.game.terms_form import TermsForm
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.fields import ChoiceField, Field
from gomoku_tui.ui.widgets.opponent_field import opponent_field

# In place of a level.
ANYONE: Final = -1
FRIEND: Final = 0

_DAYS: Final = (1, 2, 3, 5, 7, MAX_DAYS)


class OnlineTermsForm(TermsForm):
    """The server names the players."""

    def last_terms(self, settings: Settings) -> Terms:
        return settings.last_online_match

    def remember(self, terms: Terms) -> None:
        self._services.settings.update(last_online_match=terms)

    def about_wins(self) -> str:
        return _("1 is a single game. Two wins make a best of three.")

    def setup_from(self, terms: Terms) -> Setup:
        setup = super().setup_from(terms)
        return replace(setup, single_game=setup.wins == 1 and not self.is_against_computer())

    def is_against_computer(self) -> bool:
        return False


class ClubTermsForm(OnlineTermsForm):
    """An account at a club may also play rated, and slow."""

    def __init__(self, services: Services, *, has_account: bool) -> None:
        super().__init__(services)
        self._has_account = has_account
        self._rated = ChoiceField(
            _("Rated"),
            {False: _("No"), True: _("Yes")},
            False,
            _("A rated game needs a clock, and has no undo. No guest can join it."),
        )
        self._days = ChoiceField(
            _("Pace"),
            {0: _("Live")} | {days: days_text(days) for days in _DAYS},
            0,
            _("A slow game is a single game, with days for each move in place of the clock."),
        )

    def last_fields(self) -> list[Field]:
        return [self._rated, self._days] if self._has_account else []

    def setup_from(self, terms: Terms) -> Setup:
        setup = super().setup_from(terms)
        if self._days.value:
            time = TimeControl(per_move=self._days.value * DAY_MS)
            setup = replace(setup, time=time, wins=1, single_game=True)
        return replace(setup, rated=self._rated.value)


class TableForm(ClubTermsForm):
    def __init__(
        self,
        services: Services,
        opponent: int,
        create: Callable[[Setup, bool], None],
        *,
        has_account: bool,
    ) -> None:
        self._first_opponent = opponent
        self._create = create
        super().__init__(services, has_account=has_account)

    def heading(self) -> str:
        return _("New table")

    def player_fields(self, settings: Settings) -> list[Field]:
        people = {
            ANYONE: (_("Anyone"), _("The table is listed in the lobby.")),
            FRIEND: (_("A friend"), _("The table is private: only its code leads to it.")),
        }
        self._opponent = opponent_field(self._first_opponent, people, LEVELS)
        return [self._opponent]

    def is_against_computer(self) -> bool:
        return self._opponent.value in LEVELS

    def setup_from(self, terms: Terms) -> Setup:
        setup = super().setup_from(terms)
        if not self.is_against_computer():
            return setup
        return replace(setup, computers=(None, Computer(self._opponent.value)))

    def begin(self, setup: Setup) -> None:
        self._create(setup, self._opponent.value == ANYONE)
