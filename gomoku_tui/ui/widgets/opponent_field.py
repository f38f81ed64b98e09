"""The row of a form that picks a level of the computer, or some other opponent."""

from collections.abc import Mapping

from gomoku_tui.core.setup import DEFAULT_LEVEL, LEVELS
from gomoku_tui.i18n.engine import level_name, level_summary
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.fields import ChoiceField


def opponent_field(chosen: int, others: Mapping[int, tuple[str, str]] = {}) -> ChoiceField[int]:
    """Each of the `others` has a number that is no level, a name, and a line about it."""
    names = {number: name for number, (name, _about) in others.items()}
    abouts = {number: about for number, (_name, about) in others.items()}
    for level in LEVELS:
        names[level] = level_name(level)
        abouts[level] = level_summary(level)
    if chosen not in names:
        chosen = DEFAULT_LEVEL
    return ChoiceField(_("Opponent"), names, chosen, abouts)
