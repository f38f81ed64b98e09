"""The form that starts a game against the computer from a position."""

from textual.app import ComposeResult

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.core.setup import Computer, Setup, Start
from gomoku_tui.i18n.engine import seat_names
from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.ui.routes import LocalGame
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField, Field
from gomoku_tui.ui.widgets.form import FormPage, form_keys
from gomoku_tui.ui.widgets.opponent_field import opponent_field


class PlayOnForm(FormPage):
    BINDINGS = form_keys("start", N_("Start"))

    def __init__(self, services: Services, position: Position) -> None:
        super().__init__()
        self._services = services
        self._position = position
        self._level = opponent_field(services.settings.current.level)
        about = _("{colour} is to move.").format(colour=colour_name(position.to_move))
        colours = {colour: colour_name(colour) for colour in Colour}
        self._colour = ChoiceField(_("Your side"), colours, position.to_move, about)

    def compose(self) -> ComposeResult:
        fields: list[Field] = [self._level, self._colour]
        yield from self.compose_form(
            _("Play on from here"), fields, ActionButton(_("Start"), "start")
        )

    def action_start(self) -> None:
        position = self._position
        computers = (None, Computer(self._level.value))
        black_seat = 0 if self._colour.value is Colour.BLACK else 1
        setup = Setup(
            seat_names(computers),
            position.size,
            wins=1,
            first=black_seat,
            keep_colours=True,
            rule=position.rule,
            computers=computers,
            start=Start.of(position),
        )
        session = self._services.local_games.start(setup)
        self.replace_with(LocalGame(session))
