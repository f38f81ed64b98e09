"""The row of a form that picks a level of the computer, or some other opponent."""

from collections.abc import Mapping, Sequence

from gomoku_tui.core.setup import DEFAULT_LEVEL, LEVEL_STEPS
from gomoku_tui.i18n.engine import level_name, level_summary
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.fields import ChoiceField


def opponent_field(
    chosen: float, others: Mapping[int, tuple[str, str]] = {}, levels: Sequence[float] = LEVEL_STEPS
) -> ChoiceField[float]:
    """Each of the `others` has a number that is no level, a name, and a line about it."""
    names: dict[float, str] = {number: name for number, (name, _about) in others.items()}
    abouts: dict[float, str] = {number: about for number, (_name, about) in others.items()}
    for level in levels:
        names[level] = level_name(level)
        abouts[level] = level_summary(level)
    if chosen not in names:
        wanted = chosen or DEFAULT_LEVEL
        chosen = min(levels, key=lambda level: abs(level - wanted))
    return ChoiceField(_("Opponent"), names, chosen, abouts)
