"""The form that leads to someone else's server."""

from textual.app import ComposeResult

from gomoku_tui.core.setup import MAX_NAME_LENGTH
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.play.lobby import CODE_LENGTH, NetworkError
from gomoku_tui.play.seat_requests import joining
from gomoku_tui.storage.settings import Settings
from gomoku_tui.ui.routes import ServerLobby
from gomoku_tui.ui.services import NetworkAccess, Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys


def name_field(settings: Settings, network: NetworkAccess) -> TextField:
    about = _("What the other players see.")
    return TextField(
        _("Your name"), settings.name, about, length=MAX_NAME_LENGTH, placeholder=network.user_name
    )


class JoinForm(FormPage):
    BINDINGS = form_keys("join", N_("Join"))

    def __init__(self, services: Services) -> None:
        assert services.network, "the home screen offers this only with network access"
        super().__init__()
        self._services = services
        self._network = services.network
        settings = services.settings.current
        about = _("The host's address. Add a colon and the port, unless it is 2323.")
        self._server = TextField(_("Server"), settings.server, about, length=300)
        about = _("The code of a table. Without one, you come to the lobby.")
        self._code = TextField(_("Code"), "", about, length=2 * CODE_LENGTH, placeholder=_("None"))
        self._own_name = name_field(settings, self._network)

    def compose(self) -> ComposeResult:
        fields: list[Field] = [self._server, self._code, self._own_name]
        yield from self.compose_form(_("Join a game"), fields, ActionButton(_("Join"), "join"))

    def action_join(self) -> None:
        self.tell(_("Connecting…"))
        self.start_job("join", self._join)

    async def _join(self) -> None:
        server = self._server.value.strip()
        name = self._own_name.value.strip()
        code = self._code.value.strip()
        try:
            lobby = await self._network.join(server, name)
        except NetworkError as error:
            self.complain(self._server, network_error_text(error))
            return
        self._services.settings.update(server=server, name=name)
        seat_request = joining(code) if code else None
        self.replace_with(ServerLobby(lobby, seat_request))
