"""The form that opens a tournament for entries."""

from dataclasses import replace
from datetime import datetime
from typing import Final

from textual.app import ComposeResult

from gomoku_tui.club.start_time import parse_start
from gomoku_tui.club.tournament import System
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Setup, SetupError
from gomoku_tui.i18n.club import bad_start_text, system_name, system_summary
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.i18n.terms import default_names
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol import codec
from gomoku_tui.protocol.club_answers import TournamentSummary
from gomoku_tui.storage.settings import Terms
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.club.tournament import TournamentPage
from gomoku_tui.ui.online.online_terms import online_terms_fields
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys

_ROUNDS: Final = range(1, 21)
_BREAK_SECONDS: Final = (0, 10, 30, 60, 120, 300, 600, 1800)
_ARENA_MINUTES: Final = (15, 30, 45, 60, 90, 120, 180)


class TournamentForm(FormPage):
    BINDINGS = form_keys("start", N_("Open for entries"))

    def __init__(self, session: LobbySession) -> None:
        super().__init__()
        self._session = session
        self._is_sent = False
        self._terms = online_terms_fields(Terms(wins=1, clock="5+3"))
        self._title = TextField(
            _("Name"), "", _("Without one, it goes by its code."), length=requests.MAX_TITLE_LENGTH
        )
        self._system = ChoiceField(
            _("System"),
            {system: system_name(system) for system in System},
            System.SWISS,
            {system: system_summary(system) for system in System},
        )
        self._rounds = ChoiceField(
            _("Total rounds"),
            {0: _("Automatic")} | {count: str(count) for count in _ROUNDS},
            0,
            _("Automatic is 5 in a Swiss, all in a round-robin, and no limit in an arena."),
        )
        self._minutes = ChoiceField(
            _("Arena's length"),
            {minutes: _("{minutes} min").format(minutes=minutes) for minutes in _ARENA_MINUTES},
            requests.DEFAULT_ARENA_MINUTES,
            _("After it no game is paired."),
        )
        self._break = ChoiceField(
            _("Break"),
            {seconds: _("{seconds}s").format(seconds=seconds) for seconds in _BREAK_SECONDS},
            requests.DEFAULT_BREAK_SECONDS,
            _("From the end of a round to the start of the next."),
        )
        self._start = TextField(
            _("Starts"), "", bad_start_text(), length=25, placeholder=_("When you start it")
        )
        self._rated = ChoiceField(
            _("Rated"),
            {False: _("No"), True: _("Yes")},
            True,
            _("Each game changes both ratings. There is no undo."),
        )

    def compose(self) -> ComposeResult:
        event: list[Field] = [self._title, self._system, self._rounds, self._minutes]
        event += [self._break, self._start]
        games = [*self._terms.board_fields(), self._terms.wins, self._terms.clock, self._rated]
        button = ActionButton(_("Open for entries"), "start")
        yield from self.compose_form(_("New tournament"), [*event, *games], button)

    def unused_fields(self) -> list[Field]:
        return [] if self._system.value is System.ARENA else [self._minutes]

    def _setup(self) -> Setup:
        """Raises `SetupError`."""
        setup = self._session.services.local_games.setup_from(self._terms.read(), default_names())
        return replace(setup, single_game=setup.wins == 1, rated=self._rated.value)

    def action_start(self) -> None:
        try:
            setup = self._setup()
        except SetupError as error:
            self.complain(*self._terms.complaint(error, self._title))
            return
        now = datetime.fromtimestamp(self._session.services.local_games.history.unix_time())
        try:
            starts = parse_start(self._start.value, now)
        except ValueError:
            self.complain(self._start, bad_start_text())
            return
        request = requests.TournamentNew(
            system=self._system.value,
            terms=codec.terms_to_wire(setup),
            name=self._title.value,
            rounds=self._rounds.value or None,
            break_seconds=self._break.value,
            minutes=self._minutes.value,
            starts=starts,
        )
        if not self._is_sent:  # A second Enter must not open a second tournament.
            self._is_sent = True
            self.start_job("create", self._create, request)

    async def _create(self, request: requests.TournamentNew) -> None:
        try:
            summary = await self._session.club.ask(request, TournamentSummary)
        except Refusal as refusal:
            self._is_sent = False
            fields = {Reason.BAD_START: self._start, Reason.BAD_TOURNAMENT_TERMS: self._terms.clock}
            self.complain(fields.get(refusal.reason, self._title), refusal_text(refusal))
            return
        self.after_click(self._show, summary.code)

    async def _show(self, code: str) -> None:
        await self.app.switch_screen(TournamentPage(self._session, code))
