"""The rows of a form for the coach and the level that follows. A choice is saved at once."""

from gomoku_tui.i18n.language import _
from gomoku_tui.storage.settings import SettingsStore
from gomoku_tui.ui.widgets.fields import ChoiceField, Field, switch_field


def coach_fields(settings: SettingsStore) -> list[Field]:
    return [
        switch_field(
            _("Coach"),
            settings.current.coach,
            _("Against the computer, it warns of threats, and offers to take back a blunder."),
            on_change=lambda coach: settings.update(coach=coach),
        ),
        ChoiceField(
            _("Next level"),
            {False: _("Stays the same"), True: _("Follows your results")},
            settings.current.level_follows,
            _("It can go up after a match that you win, and down after one that you lose."),
            on_change=lambda follows: settings.update(level_follows=follows),
        ),
    ]
