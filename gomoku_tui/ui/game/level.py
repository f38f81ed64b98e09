"""The computer's level that follows the player's results, if that is switched on."""

from dataclasses import replace

from gomoku_tui.core.match import Match
from gomoku_tui.core.setup import LEVEL_STEPS, Computer, Setup
from gomoku_tui.i18n.engine import seat_names
from gomoku_tui.i18n.language import _
from gomoku_tui.storage.settings import Settings, SettingsStore


def follow_result(match: Match, settings: SettingsStore) -> str:
    """Stores the level of the next match, and returns a message if that is another."""
    level = _new_level(match, settings.current)
    if not level:
        return ""
    settings.update(level=level)
    return _("Your next match is against level {level}.").format(level=f"{level:g}")


def rematch_at_new_level(match: Match, settings: Settings) -> Setup | None:
    level = _new_level(match, settings)
    if not level:
        return None
    setup = match.setup
    computers = (None, Computer(level))
    names = (setup.names[0], seat_names(computers)[1])
    return replace(setup, names=names, computers=computers, first=setup.starter_after(setup.first))


def _new_level(match: Match, settings: Settings) -> float | None:
    """A step up after a won match, and one down after a lost one, from the empty board."""
    setup = match.setup
    person, computer = setup.computers
    if not settings.level_follows or match.winner is None or setup.networked or setup.start:
        return None
    if person or not computer or computer.command:
        return None
    if match.winner == 0:
        return min((step for step in LEVEL_STEPS if step > computer.level), default=None)
    return max((step for step in LEVEL_STEPS if step < computer.level), default=None)
