"""The fields that the forms for a match have in common: its terms."""

from collections.abc import Mapping
from typing import Final

from gomoku_tui.core.named_openings import NAMED_OPENINGS, opening_called
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.point import MAX_SIZE, MIN_SIZE
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import MAX_WINS, SetupError, SetupErrorKind, parse_count
from gomoku_tui.i18n import terms as words
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.problems import setup_error_text
from gomoku_tui.storage.settings import First, Terms
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField

_CLOCKS: Final = ("", "1+0", "1+2", "3+2", "5+3", "10+5", "15+10", "30+0")
_MOVE_TIMES: Final = ("", "5", "10", "15", "30", "60", "120")


class TermsFields:
    """They start with the values of `last`."""

    def __init__(
        self, last: Terms, *, starters: Mapping[First, str] | None = None, about_wins: str = ""
    ) -> None:
        self._last = last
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
        self.wins = TextField(
            _("Wins needed"),
            str(last.wins),
            about_wins or _("A won round gives 10 points. Two wins make a best of three."),
            length=2,
            presets=[str(wins) for wins in range(1, MAX_WINS + 1)],
        )
        self._first = ChoiceField[First](
            _("Who starts"),
            starters or {"1": _("You (Black)"), "2": _("The opponent"), "random": _("Draw lots")},
            last.first,
            _("Whoever starts places the first black stone."),
        )
        self._keep_colours = ChoiceField(
            _("Colours"),
            {False: _("Swap each round"), True: _("Stay the same")},
            last.keep_colours,
            _("Moving first is an advantage, so swapping is fairer."),
        )
        self.clock = TextField(
            _("Clock"),
            last.clock,
            _("5+3 is five minutes each, plus three seconds a move. Pick one or type your own."),
            length=12,
            placeholder=_("Off"),
            presets=_CLOCKS,
        )
        self.move_time = TextField(
            _("Seconds per move"),
            last.move_time,
            _("Taking longer over one move loses the round. Pick one or type your own."),
            length=6,
            placeholder=_("Off"),
            presets=_MOVE_TIMES,
        )
        self.assisted = ChoiceField(
            _("Undo and hints"),
            {True: _("Allowed"), False: _("Not allowed")},
            last.assisted,
            _("Without them every move stands, and threats are not marked."),
        )

    def board_fields(self) -> list[Field]:
        return [self._rule, self._opening, self._board_size]

    def match_fields(self) -> list[Field]:
        return [
            self.wins,
            self._first,
            self._keep_colours,
            self.clock,
            self.move_time,
            self.assisted,
            self._named_opening,
        ]

    def fields(self) -> list[Field]:
        return [*self.board_fields(), *self.match_fields()]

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

    def read(self, names: tuple[str, str] = ("", "")) -> Terms:
        """What was typed in a field that is now hidden is ignored. Raises `SetupError`."""
        wins = _text_of(self.wins, str(self._last.wins))
        return Terms(
            names=names,
            rule=self._rule.value,
            opening=self._opening.value,
            size=parse_count(self._board_size.value, SetupErrorKind.SIZE),
            wins=parse_count(wins, SetupErrorKind.WINS),
            first=self._first.value,
            keep_colours=self._keep_colours.value,
            clock=_text_of(self.clock, self._last.clock),
            move_time=_text_of(self.move_time, self._last.move_time),
            assisted=self.assisted.value,
            named_opening=self._named_opening.value,
        )

    def complaint(self, error: SetupError, players: Field) -> tuple[Field, str]:
        """The field to correct, which is `players` if it is none of these, and what to say."""
        fields: dict[SetupErrorKind, Field] = {
            SetupErrorKind.SIZE: self._board_size,
            SetupErrorKind.BOARD_TOO_SMALL: self._board_size,
            SetupErrorKind.ONLY_FOR_RENJU: self._opening,
            SetupErrorKind.NO_SUCH_OPENING: self._named_opening,
            SetupErrorKind.NAMED_OPENING: self._named_opening,
            SetupErrorKind.WINS: self.wins,
            SetupErrorKind.CLOCK: self.clock,
            SetupErrorKind.NEEDS_A_CLOCK: self.clock,
            SetupErrorKind.MOVE_TIME: self.move_time,
        }
        return fields.get(error.kind, players), setup_error_text(error.kind, self._opening.value)


def _text_of(field: TextField, if_hidden: str) -> str:
    return field.value if field.display else if_hidden
