"""A section's heading on a horizontal line."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_tui.ui.widgets.line_view import rule


class Heading(Widget):
    """A border's title would be indented, unlike the headings that `rule` draws."""

    text = reactive("")

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.text = text

    def render(self) -> Content:
        return rule(self.size.width, self.text)
