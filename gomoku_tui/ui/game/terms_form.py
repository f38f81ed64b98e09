"""What the forms that set up a match have in common: its terms."""

from typing import Final

from textual.app import ComposeResult

from gomoku_tui.core.named_openings import NAMED_OPENINGS, opening_called
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import MAX_WINS, Setup, SetupError, SetupErrorKind, parse_count
from gomoku_tui.i18n import terms as words
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.problems import setup_error_text
from gomoku_tui.storage.settings import First, Settings, Terms
from gomoku_tui.ui.routes import LocalGame
from gomoku_tui.ui.services import Services
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys

CLOCKS: Final = ("", "1+0", "1+2", "3+2", "5+3", "10+5", "15+10", "30+0")
_MOVE_TIMES: Final = ("", "5", "10", "15", "30", "60", "120")


class TermsForm(FormPage):
    """Each form says who plays, through the public methods."""

    BINDINGS = form_keys("start", N_("Start"))

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services = services
        last = self.last_terms(services.settings.current)
        self._players = self.player_fields(services.settings.current)
        self._rule = ChoiceField(
            _("Rule"),
            {rule: words.rule_name(rule) for rule in Rule},
            last.rule,
            {rule: words.rule_summary(rule) for rule in Rule},
            self._keep_rule,
        )
        self._displaced_rule: Rule | None = None  # By an opening that needs Renju.
        self._opening = ChoiceField(
            _("Opening"),
            {opening: words.opening_name(opening) for opening in Opening},
            last.opening,
            {opening: words.opening_summary(opening) for opening in Opening},
            self._follow_opening,
        )
        last_named = opening_called(last.named_opening)
        self._named_opening = ChoiceField(
            _("Start from"),
            {"": _("An empty board")}
            | {each.code: words.named_opening_text(each) for each in NAMED_OPENINGS},
            last_named.code if last_named else "",
            _("One of Renju's 26 openings, with its three stones already laid."),
        )
        self._board_size = TextField(
            _("Board size"),
            str(last.size),
            _("Lines each way, from {smallest} to {largest}.").format(
                smallest=MIN_SIZE, largest=MAX_SIZE
            ),
            length=3,
            presets=[str(size) for size in range(MIN_SIZE, MAX_SIZE + 1)],
        )
        self._wins = TextField(
            _("Wins needed"),
            str(last.wins),
            self.about_wins(),
            length=2,
            presets=[str(wins) for wins in range(1, MAX_WINS + 1)],
        )
        self._first = ChoiceField(
            _("Who starts"),
            self.starters(),
            last.first,
            _("Whoever starts places the first black stone."),
        )
        self._keep_colours = ChoiceField(
            _("Colours"),
            {False: _("Swap each round"), True: _("Stay the same")},
            last.keep_colours,
            _("Moving first is an advantage, so swapping is fairer."),
        )
        self._clock = TextField(
            _("Clock"),
            last.clock,
            _("5+3 is five minutes each, plus three seconds a move. Pick one or type your own."),
            length=12,
            placeholder=_("Off"),
            presets=CLOCKS,
        )
        self._move_time = TextField(
            _("Seconds per move"),
            last.move_time,
            _("Taking longer over one move loses the round. Pick one or type your own."),
            length=6,
            placeholder=_("Off"),
            presets=_MOVE_TIMES,
        )
        self._assisted = ChoiceField(
            _("Undo and hints"),
            {True: _("Allowed"), False: _("Not allowed")},
            last.assisted,
            _("Without them every move stands, and threats are not marked."),
        )

    def heading(self) -> str:
        raise NotImplementedError

    def player_fields(self, settings: Settings) -> list[Field]:
        raise NotImplementedError

    def last_fields(self) -> list[Field]:
        return []

    def last_terms(self, settings: Settings) -> Terms:
        raise NotImplementedError

    def remember(self, terms: Terms) -> None:
        raise NotImplementedError

    def starters(self) -> dict[First, str]:
        return {"1": _("You (Black)"), "2": _("The opponent"), "random": _("Draw lots")}

    def button_label(self) -> str:
        return _("Start")

    def about_wins(self) -> str:
        return _("A won round gives 10 points. Two wins make a best of three.")

    def names(self) -> tuple[str, str]:
        return "", ""

    def setup_from(self, terms: Terms) -> Setup:
        return self._services.local_games.setup_from(terms, words.default_names())

    def compose(self) -> ComposeResult:
        yield from self.compose_form(
            self.heading(), self.fields(), ActionButton(self.button_label(), "start")
        )

    def fields(self) -> list[Field]:
        fields: list[Field] = [*self._players, self._rule, self._opening, self._board_size]
        fields += [self._wins, self._first, self._keep_colours, self._clock, self._move_time]
        return [*fields, self._assisted, self._named_opening, *self.last_fields()]

    def _follow_opening(self, opening: Opening) -> None:
        """Stepping through the championship openings to another leaves the rule as it was."""
        if opening.is_championship and self._rule.value is not Rule.RENJU:
            self._displaced_rule = self._rule.value
            self._rule.choose(Rule.RENJU)
        elif self._displaced_rule and not opening.is_championship:
            self._rule.choose(self._displaced_rule)
            self._displaced_rule = None

    def _keep_rule(self, _rule: Rule) -> None:
        self._displaced_rule = None

    def action_start(self) -> None:
        try:
            terms = self._terms()
            setup = self.setup_from(terms)
        except SetupError as error:
            text = setup_error_text(error.kind, self._opening.value)
            self.complain(self._field_at(error.kind), text)
            return
        self.remember(terms)
        self.begin(setup)

    def begin(self, setup: Setup) -> None:
        self.replace_with(LocalGame(self._services.local_games.start(setup)))

    def _terms(self) -> Terms:
        return Terms(
            names=self.names(),
            rule=self._rule.value,
            opening=self._opening.value,
            size=parse_count(self._board_size.value, SetupErrorKind.SIZE),
            wins=parse_count(self._wins.value, SetupErrorKind.WINS),
            first=self._first.value,
            keep_colours=self._keep_colours.value,
            clock=self._clock.value,
            move_time=self._move_time.value,
            assisted=self._assisted.value,
            named_opening=self._named_opening.value,
        )

    def _field_at(self, kind: SetupErrorKind) -> Field:
        return {
            SetupErrorKind.NAMES: self._players[-1],
            SetupErrorKind.SIZE: self._board_size,
            SetupErrorKind.BOARD_TOO_SMALL: self._board_size,
            SetupErrorKind.ONLY_FOR_RENJU: self._opening,
            SetupErrorKind.NO_SUCH_OPENING: self._named_opening,
            SetupErrorKind.NAMED_OPENING: self._named_opening,
            SetupErrorKind.WINS: self._wins,
            SetupErrorKind.CLOCK: self._clock,
            SetupErrorKind.NEEDS_A_CLOCK: self._clock,
            SetupErrorKind.NEEDS_TWO_PEOPLE: self._players[0],
            SetupErrorKind.MOVE_TIME: self._move_time,
        }[kind]
