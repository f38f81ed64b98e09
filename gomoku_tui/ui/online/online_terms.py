"""The terms of a match at a server's table. The server names the players."""

from dataclasses import replace
from typing import Final

import msgspec

from gomoku_tui.core.clock import DAY_MS, TimeControl
from gomoku_tui.core.setup import MAX_DAYS, Computer, Setup, SetupError
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import days_text, default_names
from gomoku_tui.storage.settings import Terms
from gomoku_tui.ui.game.terms_fields import TermsFields
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.fields import ChoiceField, Field

_DAYS: Final = (1, 2, 3, 5, 7, MAX_DAYS)


def online_terms_fields(last: Terms) -> TermsFields:
    return TermsFields(last, about_wins=_("1 is a single game. Two wins make a best of three."))


class OnlineTerms:
    """With an account at a club, a game against a person may also be slow, and rated."""

    def __init__(self, services: Services, *, has_account: bool) -> None:
        self._services = services
        self._has_account = has_account
        self._terms = online_terms_fields(services.settings.current.last_online_match)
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

    def fields(self) -> list[Field]:
        club: list[Field] = [self._days, self._rated] if self._has_account else []
        return [*self._terms.board_fields(), *club, *self._terms.match_fields()]

    def unused_fields(self, computer: Computer | None = None) -> list[Field]:
        if computer:
            return [self._days, self._rated]
        unused: list[Field] = []
        if self._days.value:
            unused += [self._terms.wins, self._terms.clock, self._terms.move_time]
        if self._rated.value:
            unused.append(self._terms.assisted)
        return unused

    def submit(self, computer: Computer | None = None) -> Setup:
        """Checks the terms, and remembers them for the next form. Raises `SetupError`."""
        terms = self._terms.read()
        if computer:
            setup = replace(self._setup_from(terms), computers=(None, computer))
        else:
            setup = self._setup_for_two_people(terms)
        self._services.settings.update(last_online_match=terms)
        return setup

    def complaint(self, error: SetupError, players: Field) -> tuple[Field, str]:
        return self._terms.complaint(error, players)

    def _setup_for_two_people(self, terms: Terms) -> Setup:
        if self._days.value:
            untimed = msgspec.structs.replace(terms, wins=1, clock="", move_time="")
            time = TimeControl(per_move=self._days.value * DAY_MS)
            setup = replace(self._setup_from(untimed), time=time)
        else:
            setup = self._setup_from(terms)
        return replace(setup, single_game=setup.wins == 1, rated=self._rated.value)

    def _setup_from(self, terms: Terms) -> Setup:
        return self._services.local_games.setup_from(terms, default_names())
