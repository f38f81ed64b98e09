"""A screen's keys, for one that has more than its bottom line holds. Each works from here too."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.key_sheet import KeyLine, KeySheet
from gomoku_tui.ui.widgets.scroller import Scroller


class KeysDialog(KeySheet):
    def __init__(self, keys: list[Binding]) -> None:
        super().__init__()
        self._keys = keys

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet") as sheet, Scroller(), Vertical(id="keys"):
            sheet.border_title = _("Keys")
            for each in self._keys:
                yield KeyLine(each.key_display or each.key, _(each.tooltip), each.action, width=6)
        yield KeyHints()

    def take_text(self, text: str) -> None:
        if chosen := next(
            (each for each in self._keys if text in (each.key_display, each.key)), None
        ):
            self.answer(chosen.action)
