"""A one-line button that runs an action of its screen."""

from typing import Final

from rich.cells import cell_len
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.ui.widgets.page import Page

_PADDING: Final = 4  # Of a button in a row, on both sides together.


class ActionButton(Static, can_focus=True):
    """Unlike Textual's Button it acts at once, not by a message, so keys stay in order."""

    BINDINGS = [Binding("enter,space", "press")]

    def __init__(self, label: str, action: str, *, id: str | None = None) -> None:
        super().__init__(Content(label), id=id)
        self.action = action
        self.label_width = cell_len(label)

    async def action_press(self) -> None:
        await self.app.run_action(self.action, self.screen)

    def on_click(self) -> None:
        page = self.query_ancestor(Page)
        page.after_click(page.run_action, self.action)


class ButtonRow(Container):
    """Its class is `-stacked` while the buttons do not fit side by side."""

    def on_resize(self) -> None:
        needed = sum(button.label_width + _PADDING for button in self.query(ActionButton))
        self.set_class(needed > self.size.width, "-stacked")
