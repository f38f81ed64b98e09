"""A list that leaves every key to its screen."""

from textual.widgets import OptionList


class Rows(OptionList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(compact=True)
