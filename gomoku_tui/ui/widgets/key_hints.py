"""The bottom line: the screen's keys, each of which can be clicked."""

from typing import Final

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.page import Page, linked

_GAP: Final = Content("  ")
_ALWAYS_SHOWN: Final = 2  # The last hints lead to the help, and out.


class KeyHints(Widget):
    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.refresh())

    def render(self) -> Content:
        hints = list(map(_hint, self.query_ancestor(Page).hints()))
        while len(lines := self._wrapped(hints)) > self.size.height and hints[_ALWAYS_SHOWN:]:
            del hints[-1 - _ALWAYS_SHOWN]
        return Content("\n").join(lines)

    def _wrapped(self, hints: list[Content]) -> list[Content]:
        lines: list[Content] = []
        for hint in hints:
            if lines and (longer := lines[-1] + _GAP + hint).cell_length <= self.size.width:
                lines[-1] = longer
            else:
                lines.append(hint)
        return lines


def _hint(binding: Binding) -> Content:
    key = binding.key_display or binding.key.partition(",")[0]
    hint = Content.assemble((key, "bold $primary"), " ", _(binding.description))
    return linked(hint, binding.action)
