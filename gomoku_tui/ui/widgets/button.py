"""A one-line button that runs an action of its screen."""

from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.ui.widgets.page import Page


class ActionButton(Static, can_focus=True):
    """Unlike Textual's Button it acts at once, not by a message, so keys stay in order."""

    BINDINGS = [Binding("enter,space", "press")]

    def __init__(self, label: str, action: str, *, id: str | None = None) -> None:
        super().__init__(Content(label), id=id)
        self.action = action

    async def action_press(self) -> None:
        await self.app.run_action(self.action, self.screen)

    def on_click(self) -> None:
        page = self.query_ancestor(Page)
        page.after_click(page.run_action, self.action)

    def on_mouse_move(self) -> None:
        self.screen.set_focus(self)
