"""The form that starts a game against the computer from a position."""

from textual.app import ComposeResult
from textual.binding import Binding

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.position import Position
from gomoku_tui.core.setup import DEFAULT_LEVEL, TOP_LEVEL, Computer, Setup, Start
from gomoku_tui.ui.screens.form import FormPage
from gomoku_tui.ui.screens.game import GameScreen
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField, Field
from gomoku_tui.words.engine import level_name, level_summary, seat_names
from gomoku_tui.words.game import colour_name
from gomoku_tui.words.language import N_, _


class PlayOnForm(FormPage):
    BINDINGS = [
        Binding("enter", "start", N_("Start"), key_display="Enter"),
        Binding("escape", "back", N_("Back"), key_display="Esc"),
    ]

    def __init__(self, services: Services, position: Position) -> None:
        super().__init__()
        self._services = services
        self._position = position
        levels = range(1, TOP_LEVEL + 1)
        self._level = ChoiceField(
            _("Opponent"),
            {level: level_name(level) for level in levels},
            services.settings.current.level or DEFAULT_LEVEL,
            {level: level_summary(level) for level in levels},
        )
        about = _("{colour} is to move.").format(colour=colour_name(position.to_move))
        colours = {colour: colour_name(colour) for colour in Colour}
        self._colour = ChoiceField(_("Your side"), colours, position.to_move, about)

    def compose(self) -> ComposeResult:
        fields: list[Field] = [self._level, self._colour]
        yield from self.compose_form(
            _("Play on from here"), fields, ActionButton(_("Start"), "start")
        )

    def action_start(self) -> None:
        computers, position = (None, Computer(self._level.value)), self._position
        setup = Setup(
            seat_names(computers),
            position.size,
            wins=1,
            first=int(self._colour.value is Colour.WHITE),
            keep_colours=True,
            rule=position.rule,
            computers=computers,
            start=Start.of(position),
        )
        self.replace_with(GameScreen(self._services, self._services.club.start(setup)))
