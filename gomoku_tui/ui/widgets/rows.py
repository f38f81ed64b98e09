"""A list that leaves every key to its screen."""

from textual import events
from textual.widgets import OptionList


class Rows(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(compact=True)

    def on_click(self, event: events.Click) -> None:
        if event.style.meta.get("option", 0) >= self.option_count:  # The list has shrunk since.
            event.prevent_default()
