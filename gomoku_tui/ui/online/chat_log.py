"""The latest chat lines, at the foot of the side panel."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget


class ChatLog(Widget):
    lines = reactive[tuple[tuple[str, str], ...]](())  # Who said what.

    def watch_lines(self) -> None:
        self.display = bool(self.lines)

    def render(self) -> Content:
        width = max(1, self.size.width)
        height = max(1, self.size.height)
        rows: list[Content] = []
        for name, text in self.lines:
            line = Content.assemble((f"{name}: ", "$primary"), text)
            rows += line.wrap(width, overflow="fold")
        return Content("\n").join(rows[-height:])
