"""A list that leaves every key to its screen."""

from textual import events
from textual.widgets import OptionList


class Rows(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(compact=True)

    @property
    def is_near_end(self) -> bool:
        """Whether it is time to add the next page of a long list."""
        return self.scroll_y >= self.max_scroll_y - 2

    def on_click(self, event: events.Click) -> None:
        clicked = event.style.meta.get("option", 0)
        if clicked >= self.option_count:  # The list has shrunk since it was drawn.
            event.prevent_default()
