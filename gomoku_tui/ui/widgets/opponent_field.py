"""The row of a form that picks a level of the computer, or some other opponent."""

from collections.abc import Mapping

from gomoku_tui.core.setup import DEFAULT_LEVEL, LEVELS
from gomoku_tui.i18n.engine import level_name, level_summary
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.fields import ChoiceField


def opponent_field(chosen: int, others: Mapping[int, tuple[str, str]] = {}) -> ChoiceField[int]:
    """Each of the `others` has a number that is no level, a name, and a line about it."""
    options = {**others, **{level: (level_name(level), level_summary(level)) for level in LEVELS}}
    return ChoiceField(
        _("Opponent"),
        {number: name for number, (name, _about) in options.items()},
        chosen if chosen in options else DEFAULT_LEVEL,
        {number: about for number, (_name, about) in options.items()},
    )
