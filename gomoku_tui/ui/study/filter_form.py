"""The form that chooses which games the explorer counts."""

from collections.abc import Callable
from typing import Final

from textual.app import ComposeResult

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.named_openings import NAMED_OPENINGS
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.rules import Rule
from gomoku_tui.core.setup import MAX_IMPORTED_NAME_LENGTH
from gomoku_tui.i18n.explorer import bad_date_text
from gomoku_tui.i18n.game import colour_name
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.terms import named_opening_text, opening_name, rule_name
from gomoku_tui.storage.game_filter import GameFilter, parse_date
from gomoku_tui.ui.widgets.button import ActionButton
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, TextField
from gomoku_tui.ui.widgets.form import FormPage, form_keys

_LONGEST_DATE: Final = 10


class FilterForm(FormPage):
    BINDINGS = form_keys("apply", N_("OK"))

    def __init__(self, now: GameFilter, on_change: Callable[[GameFilter], None]) -> None:
        super().__init__()
        self._on_change = on_change

        def text(label: str, value: str, about: str, length: int) -> TextField:
            return TextField(label, value, about, length=length, placeholder=_("Any"))

        about = _("A whole name, or words of one.")
        self._player = text(_("Player"), now.player, about, MAX_IMPORTED_NAME_LENGTH)
        self._event = text(_("Event"), now.event, about, MAX_IMPORTED_NAME_LENGTH)
        self._since = text(_("From"), now.since, bad_date_text(), _LONGEST_DATE)
        self._until = text(_("Until"), now.until, bad_date_text(), _LONGEST_DATE)
        colours: dict[Colour | None, str] = {None: _("Any")}
        colours |= {colour: colour_name(colour) for colour in Colour}
        self._colour = ChoiceField(_("Colour"), colours, now.colour, _("That player's colour."))
        rules: dict[Rule | None, str] = {None: _("Any")}
        rules |= {rule: rule_name(rule) for rule in Rule}
        self._rule = ChoiceField(_("Rule"), rules, now.rule)
        openings = {"": _("Any")} | {each.value: opening_name(each) for each in Opening}
        openings |= {each.code: named_opening_text(each) for each in NAMED_OPENINGS}
        about = _("An opening rule, or one of the 26 openings.")
        self._opening = ChoiceField(_("Opening"), openings, now.opening, about)

    def compose(self) -> ComposeResult:
        fields: list[Field] = [self._player, self._colour, self._rule, self._opening]
        fields += [self._event, self._since, self._until]
        return self.compose_form(_("Filter"), fields, ActionButton(_("OK"), "apply"))

    def action_apply(self) -> None:
        player = self._player.value.strip()
        if self._colour.value and not player:
            self.complain(self._player, _("Name the player who has that colour."))
            return
        dates = []
        for field in (self._since, self._until):
            try:
                dates.append(parse_date(field.value))
            except ValueError:
                self.complain(field, bad_date_text())
                return
        chosen = (self._colour.value, self._rule.value, self._opening.value)
        self._on_change(GameFilter(player, *chosen, self._event.value.strip(), *dates))
        self.action_back()
