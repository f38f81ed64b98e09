"""The form that opens a table in a lobby."""

from collections.abc import Callable
from typing import Final

from textual.app import ComposeResult

from gomoku_tui.core.setup import LEVELS, Computer, Setup, SetupError
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.ui.online.online_terms import OnlineTerms
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import Field
from gomoku_tui.ui.widgets.form import FormPage, form_keys
from gomoku_tui.ui.widgets.opponent_field import opponent_field

# In place of a level.
ANYONE: Final = -1
FRIEND: Final = 0


class TableForm(FormPage):
    BINDINGS = form_keys("start", N_("Start"))

    def __init__(
        self,
        services: Services,
        opponent: int,
        create: Callable[[Setup, bool], None],
        *,
        has_account: bool,
    ) -> None:
        super().__init__()
        self._create = create
        people = {
            ANYONE: (_("Anyone"), _("The table is listed in the lobby.")),
            FRIEND: (_("A friend"), _("The table is private: only its code leads to it.")),
        }
        self._opponent = opponent_field(opponent, people, LEVELS)
        self._terms = OnlineTerms(services, has_account=has_account)

    @property
    def _computer(self) -> Computer | None:
        level = self._opponent.value
        return Computer(level) if level in LEVELS else None

    def compose(self) -> ComposeResult:
        fields = [self._opponent, *self._terms.fields()]
        yield from self.compose_form(_("New table"), fields, ActionButton(_("Start"), "start"))

    def unused_fields(self) -> list[Field]:
        return self._terms.unused_fields(self._computer)

    def action_start(self) -> None:
        try:
            setup = self._terms.submit(self._computer)
        except SetupError as error:
            self.complain(*self._terms.complaint(error, self._opponent))
            return
        self._create(setup, self._opponent.value == ANYONE)
