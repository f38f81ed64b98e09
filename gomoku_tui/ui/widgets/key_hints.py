"""The bottom line: the screen's keys, each of which can be clicked."""

from typing import Final

from textual.binding import Binding
from textual.content import Content

from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.line_view import LineView
from gomoku_tui.ui.widgets.page import Page, linked

_GAP: Final = Content("  ")
_ALWAYS_SHOWN: Final = 2  # The last hints lead to the help, and out.


class KeyHints(LineView):
    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _screen: self.redraw())

    def draw(self) -> list[Content]:
        page = self.query_ancestor(Page)
        hints = [_hint(page.key_label(binding), binding) for binding in page.hints()]
        while len(self._wrapped(hints)) > self.size.height and len(hints) > _ALWAYS_SHOWN:
            del hints[-1 - _ALWAYS_SHOWN]
        return self._wrapped(hints)

    def _wrapped(self, hints: list[Content]) -> list[Content]:
        lines = hints[:1]
        for hint in hints[1:]:
            longer = lines[-1] + _GAP + hint
            if longer.cell_length <= self.size.width:
                lines[-1] = longer
            else:
                lines.append(hint)
        return lines


def _hint(label: str, binding: Binding) -> Content:
    hint = Content.assemble((label, "bold $primary"), " ", _(binding.description))
    return linked(hint, binding.action)
