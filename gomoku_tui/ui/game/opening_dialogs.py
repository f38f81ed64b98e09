"""The steps of an opening that are not taken on the board: a choice of colour, and a number."""

from typing import Final, Literal

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.core.actions import Choose, Declare
from gomoku_tui.core.decision import Choice
from gomoku_tui.core.plan import proposals_due
from gomoku_tui.i18n.game import colour_name, player_name, turn_prompt
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.openings import choice_detail, choice_name, step_advice
from gomoku_tui.i18n.spacing import sentences
from gomoku_tui.i18n.terms import opening_text
from gomoku_tui.play.seat import Seat
from gomoku_tui.play.time_source import TimeSource
from gomoku_tui.ui.board.side_dialog import SideDialog
from gomoku_tui.ui.game.keys import match_offers
from gomoku_tui.ui.game.player_card import PlayerCard
from gomoku_tui.ui.widgets.button import ActionButton

OtherAction = Literal["propose", "undo", "redo", "pause", "home", "quit"]

_OTHER_KEYS: Final = [
    Binding("u", "other('undo')", N_("Undo")),
    Binding("y", "other('redo')"),
    Binding("p", "other('pause')", N_("Pause")),
    Binding("escape", "other('home')", N_("Leave")),
    Binding("question_mark", "app.help", N_("Help")),
    Binding("q", "other('quit')", N_("Quit")),
]


class _OpeningDialog(SideDialog[Choose | Declare | OtherAction]):
    def __init__(self, seat: Seat, time_source: TimeSource) -> None:
        self._seat = seat
        self._time_source = time_source
        self.match = seat.latest.match
        super().__init__(self.match.setup.size)

    def compose_step(self, detail: str, buttons: list[Widget]) -> ComposeResult:
        match = self.match
        body: list[Widget] = [
            Static(Content(turn_prompt(match)), classes="heading"),
            Static(Content(detail), classes="detail"),
            PlayerCard(match, self._seat, self._time_source),
        ]
        title = opening_text(match.setup.opening, match.round.position)
        yield from self.compose_sheet(title, body, buttons)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "other" or match_offers(str(parameters[0]), self.match.setup)

    def action_other(self, action: OtherAction) -> None:
        self.answer(action)


class ColourDialog(_OpeningDialog):
    BINDINGS = [
        Binding("b", "choose('black')", N_("Black")),
        Binding("w", "choose('white')", N_("White")),
        *_OTHER_KEYS,
    ]

    def compose(self) -> ComposeResult:
        round = self.match.round
        buttons: list[Widget] = [
            ActionButton(choice_name(choice), f"choose('{choice}')") for choice in round.choices_due
        ]
        if proposals_due(round.due):
            buttons.append(ActionButton(_("Propose ten"), "other('propose')"))
        return self.compose_step(choice_detail(round, colour_name(round.position.to_move)), buttons)

    def action_choose(self, choice: str) -> None:
        self.answer(Choose(Choice(choice), self.match.turn))


class NumberDialog(_OpeningDialog):
    BINDINGS = [
        Binding("left,minus", "change(-1)", N_("Fewer"), key_display="-"),
        Binding("right,plus", "change(1)", N_("More"), key_display="+"),
        *(Binding(str(digit), f"type_digit({digit})") for digit in range(10)),
        *_OTHER_KEYS,
    ]

    def __init__(self, seat: Seat, time_source: TimeSource, most: int) -> None:
        super().__init__(seat, time_source)
        self._most = most
        self._count = 2
        self._typed = 0
        self._declare = ActionButton(self._label(), "declare")

    def compose(self) -> ComposeResult:
        round = self.match.round
        limits = _("From 1 to {most}.").format(most=self._most)
        advice = step_advice(round, player_name(self.match.setup, 1 - round.to_act))
        more = ActionButton(_("More"), "change(1)")
        fewer = ActionButton(_("Fewer"), "change(-1)")
        return self.compose_step(sentences(limits, advice), [self._declare, more, fewer])

    def action_change(self, steps: int) -> None:
        self._typed = 0
        self._set_count(self._count + steps)

    def action_type_digit(self, digit: int) -> None:
        """It continues the digit before, if the rule allows so many."""
        continued = 10 * self._typed + digit
        self._typed = continued if continued <= self._most else digit
        self._set_count(self._typed)
        self.set_focus(self._declare)

    def action_declare(self) -> None:
        self.answer(Declare(self._count, self.match.turn))

    def _set_count(self, count: int) -> None:
        self._count = max(1, min(self._most, count))
        self._declare.update(Content(self._label()))

    def _label(self) -> str:
        return _("Ask for {count}").format(count=self._count)
