"""Asks for a single game at one of the usual clocks, against whoever wants the same."""

from typing import Final

from gomoku_tui.core.clock import DAY_MS, TimeControl
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import Setup, parse_time_control
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import clock_sentence, days_text, default_names, rule_name
from gomoku_tui.play.seat_requests import seeking
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.club.page import Action, ClubPage, Contents, Row

_CLOCKS: Final = ("5+3", "3+2", "1+2", "10+5", "15+10")
_DAYS: Final = (1, 3)


class QuickGamePage(ClubPage):
    def __init__(self, session: LobbySession) -> None:
        super().__init__(session)
        self._rule = session.services.settings.current.last_online_match.rule
        self._rated = not session.you.guest

    async def load(self) -> Contents:
        rows = list(map(self._live_row, _CLOCKS))
        rule = _("Rule: {rule}").format(rule=rule_name(self._rule))
        options = [Row(rule, self._next_rule, "rule")]
        if not self.session.you.guest:
            rows += map(self._slow_row, _DAYS)
            rated = _("Rated: yes") if self._rated else _("Rated: no")
            options.append(Row(rated, self._toggle_rated, "rated"))
        heading = _("Choose a clock. You play a single game with whoever asks for the same.")
        return Contents(_("Quick game"), heading, [*rows, Row(""), *options])

    def _live_row(self, clock: str) -> Row:
        time = parse_time_control(clock, "")
        return Row(f"{clock:<7}{clock_sentence(time)}", self._seeks(time))

    def _slow_row(self, days: int) -> Row:
        return Row(days_text(days), self._seeks(TimeControl(per_move=days * DAY_MS)))

    def _seeks(self, time: TimeControl) -> Action:
        setup = Setup(
            default_names(), wins=1, single_game=True, time=time, rule=self._rule, rated=self._rated
        )
        return self.seats(seeking(setup))

    async def _next_rule(self) -> None:
        rules = list(Rule)
        self._rule = rules[(rules.index(self._rule) + 1) % len(rules)]
        self.reload()

    async def _toggle_rated(self) -> None:
        self._rated = not self._rated
        self.reload()
