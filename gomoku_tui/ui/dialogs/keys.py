"""A screen's keys, for one that has more than its bottom line holds. Each works from here too."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from gomoku_tui.ui.dialogs.dialog import Dialog
from gomoku_tui.ui.dialogs.help import KeyLine
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.scroller import Scroller
from gomoku_tui.words.language import N_, _


class KeysDialog(Dialog[str]):
    BINDINGS = [
        Binding("down,j", "scroll(1)", show=False),
        Binding("up,k", "scroll(-1)", show=False),
        Binding("escape,enter,q,question_mark", "back", N_("Close"), key_display="Esc"),
    ]

    def __init__(self, title: str, keys: list[Binding]) -> None:
        super().__init__()
        self._heading = title
        self._keys = keys

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet") as sheet, Scroller(), Vertical(id="keys"):
            sheet.border_title = self._heading
            for each in self._keys:
                yield KeyLine(each.key_display or each.key, _(each.tooltip), each.action, width=6)
        yield KeyHints()

    def take_text(self, text: str) -> None:
        if chosen := next((each for each in self._keys if each.key == text), None):
            self.answer(chosen.action)

    def action_scroll(self, lines: int) -> None:
        self.query_one(Scroller).scroll_relative(y=lines)

    def action_run(self, action: str) -> None:
        self.answer(action)
