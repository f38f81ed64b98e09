"""The form that starts a server on this computer, and opens a table on it."""

from textual.app import ComposeResult

from gomoku_tui.core.setup import Setup, SetupError
from gomoku_tui.core.text import plain_characters
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.network import network_error_text
from gomoku_tui.play.lobby import DEFAULT_PORT, MAX_PORT, NetworkError
from gomoku_tui.play.seat_requests import creating
from gomoku_tui.ui.online.join_form import name_field
from gomoku_tui.ui.online.online_terms import OnlineTerms
from gomoku_tui.ui.routes import ServerLobby
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys


class HostForm(FormPage):
    BINDINGS = form_keys("start", N_("Start"))

    def __init__(self, services: Services) -> None:
        assert services.network, "the home screen offers this only with network access"
        super().__init__()
        self._services = services
        self._network = services.network
        settings = services.settings.current
        self._open_to = ChoiceField(
            _("Open to"),
            {False: _("This computer"), True: _("The local network")},
            False,
            {
                False: _("Another terminal on this computer can join."),
                True: _(
                    "Anyone who can reach this computer can come to its lobby, until you quit."
                ),
            },
        )
        about = _("Without one, the first free port from {port}.").format(port=DEFAULT_PORT)
        self._port = TextField(
            _("Port"), str(settings.host_port or ""), about, length=6, placeholder=_("Automatic")
        )
        self._own_name = name_field(settings, self._network)
        self._terms = OnlineTerms(services, has_account=False)

    def compose(self) -> ComposeResult:
        fields = [self._open_to, self._own_name, self._port, *self._terms.fields()]
        yield from self.compose_form(_("Host a game"), fields, ActionButton(_("Start"), "start"))

    def action_start(self) -> None:
        try:
            setup = self._terms.submit()
        except SetupError as error:
            self.complain(*self._terms.complaint(error, self._own_name))
            return
        digits = plain_characters(self._port.value).strip() or "0"
        if not digits.isdecimal() or int(digits) > MAX_PORT:
            text = _("The port must be from 1 to {most}, or empty.").format(most=MAX_PORT)
            self.complain(self._port, text)
            return
        self.tell(_("Starting the server…"))
        self.start_job("host", self._host, setup, int(digits))

    async def _host(self, setup: Setup, port: int) -> None:
        name = self._own_name.value.strip()
        try:
            lobby = await self._network.host(name, local_network=self._open_to.value, port=port)
        except NetworkError as error:
            self.complain(self._port if port else self._open_to, network_error_text(error))
            return
        self._services.settings.update(name=name, host_port=port)
        self.replace_with(ServerLobby(lobby, creating(setup)))
