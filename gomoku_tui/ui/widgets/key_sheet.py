"""The base of the dialogs that list keys."""

from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.language import N_
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.page import linked
from gomoku_tui.ui.widgets.scroller import Scroller


class KeySheet(Dialog[str]):
    """It scrolls. A click on a key's line gives that key's action."""

    BINDINGS = [
        Binding("down,j", "scroll(1)", show=False),
        Binding("up,k", "scroll(-1)", show=False),
        Binding("pagedown,space", "scroll(10)", N_("Down"), key_display="PgDn"),
        Binding("pageup", "scroll(-10)", N_("Up"), key_display="PgUp"),
        Binding("escape,enter,q,question_mark", "back", N_("Close"), key_display="Esc"),
    ]

    def shows_hint(self, action: str) -> bool:
        return action == "back" or self.query_one(Scroller).max_scroll_y > 0

    def on_mount(self) -> None:
        self.watch(self.query_one(Scroller), "virtual_size", self.refresh_bindings)

    def action_scroll(self, lines: int) -> None:
        self.query_one(Scroller).scroll_relative(y=lines)

    def action_run(self, action: str) -> None:
        self.answer(action)


class KeyLine(Static):
    def __init__(self, key: str, text: str, action: str, width: int = 13) -> None:
        label = Content.styled(key, "bold $primary").truncate(width, pad=True)
        line = Content.assemble(label, text)
        super().__init__(linked(line, f"run({action!r})") if action else line)
        self.set_class(bool(action), "-live")
