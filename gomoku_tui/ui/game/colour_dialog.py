"""The choice of colour in the Swap openings."""

from typing import Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.opening import Choice
from gomoku_tui.i18n.game import choice_name, colour_name, turn_prompt
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.terms import opening_name
from gomoku_tui.play.seat import Seat
from gomoku_tui.ui.board.side_dialog import SideDialog
from gomoku_tui.ui.game.keys import match_offers
from gomoku_tui.ui.game.player_card import PlayerCard
from gomoku_tui.ui.widgets.button import ActionButton

_OtherAction = Literal["undo", "redo", "pause", "home", "quit"]


class ColourDialog(SideDialog[Choice | _OtherAction]):
    BINDINGS = [
        Binding("b", "choose('black')", N_("Black")),
        Binding("w", "choose('white')", N_("White")),
        Binding("u", "other('undo')", N_("Undo")),
        Binding("y", "other('redo')"),
        Binding("p", "other('pause')", N_("Pause")),
        Binding("escape", "other('home')", N_("Leave")),
        Binding("q", "other('quit')", N_("Quit")),
    ]

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._match = seat.latest.match
        super().__init__(self._match.setup.size)

    def compose(self) -> ComposeResult:
        match = self._match
        next_colour = colour_name(match.round.position.to_move)
        body: list[Widget] = [
            Static(Content(turn_prompt(match)), classes="heading"),
            Static(_("{colour} moves next.").format(colour=next_colour), classes="detail"),
            PlayerCard(match, match.round.to_act, self._seat),
        ]
        buttons: list[Widget] = [
            ActionButton(choice_name(choice), f"choose('{choice}')")
            for choice in match.round.choices_due
        ]
        yield from self.compose_sheet(opening_name(match.setup.opening), body, buttons)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "other" or match_offers(str(parameters[0]), self._match.setup)

    def action_choose(self, choice: str) -> None:
        self.answer(Choice(choice))

    def action_other(self, action: _OtherAction) -> None:
        self.answer(action)
