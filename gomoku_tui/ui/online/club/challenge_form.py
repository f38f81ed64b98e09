"""The form that challenges a person."""

from gomoku_tui.core.refusal import Refusal
from gomoku_tui.core.setup import MAX_NAME_LENGTH, Setup
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import refusal_text
from gomoku_tui.protocol import club_requests as requests
from gomoku_tui.protocol import codec
from gomoku_tui.storage.settings import Settings
from gomoku_tui.ui.online.club.lobby_session import LobbySession
from gomoku_tui.ui.online.table_form import ClubTermsForm
from gomoku_tui.ui.widgets.fields import Field, TextField
from gomoku_tui.ui.widgets.form import form_keys


class ChallengeForm(ClubTermsForm):
    BINDINGS = form_keys("start", N_("Challenge"))

    def __init__(self, session: LobbySession, name: str) -> None:
        self._club = session.club
        self._opponent = TextField(
            _("Opponent"), name, _("A live game needs them to be here."), length=MAX_NAME_LENGTH
        )
        super().__init__(session.services, has_account=not session.you.guest)

    def heading(self) -> str:
        return _("Challenge")

    def button_label(self) -> str:
        return _("Challenge")

    def player_fields(self, settings: Settings) -> list[Field]:
        return [self._opponent]

    def begin(self, setup: Setup) -> None:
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
