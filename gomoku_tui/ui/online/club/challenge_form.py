"""The form that challenges a person."""

from textual.app import ComposeResult

from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.setup import MAX_NAME_LENGTH, Setup, SetupError
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol import codec
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.online_terms import OnlineTerms
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys


class ChallengeForm(FormPage):
    BINDINGS = form_keys("start", N_("Challenge"))

    def __init__(self, session: LobbySession, name: str) -> None:
        super().__init__()
        self._club = session.club
        self._opponent = TextField(
            _("Opponent"), name, _("A live game needs them to be here."), length=MAX_NAME_LENGTH
        )
        self._terms = OnlineTerms(session.services, has_account=not session.you.guest)

    def compose(self) -> ComposeResult:
        fields = [self._opponent, *self._terms.fields()]
        yield from self.compose_form(_("Challenge"), fields, ActionButton(_("Challenge"), "start"))

    def unused_fields(self) -> list[Field]:
        return self._terms.unused_fields()

    def action_start(self) -> None:
        try:
            setup = self._terms.submit()
        except SetupError as error:
            self.complain(*self._terms.complaint(error, self._opponent))
            return
        self.start_job("challenge", self._challenge, setup)

    async def _challenge(self, setup: Setup) -> None:
        name = self._opponent.value.strip()
        try:
            await self._club.ask(requests.Challenge(name, codec.terms_to_wire(setup)), object)
        except Refusal as refusal:
            self.complain(self._opponent, refusal_text(refusal))
            return
        text = _("{name} has your challenge. The lobby lists it.").format(name=name)
        self.app.notify(text, severity="information")
        self.action_back()
