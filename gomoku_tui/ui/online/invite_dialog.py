"""Shown while the second seat is free: the table's code, and the lines to send to a friend."""

from collections.abc import Callable
from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.i18n.language import N_, _
from gomoku_tui.i18n.network import code_line, rejoin_line
from gomoku_tui.ui.game.questions import WayOut
from gomoku_tui.ui.widgets.button import ActionButton, ButtonRow
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.key_hints import KeyHints

_LOWEST_WITH_NOTE: Final = 20


class InviteDialog(Dialog[WayOut]):
    BINDINGS = [
        Binding("c", "copy", N_("Copy the ssh line")),
        Binding("escape", "leave('home')", N_("Close the table")),
        Binding("q", "leave('quit')", N_("Quit")),
    ]

    def __init__(self, code: str, commands: list[str], rejoin_code: str) -> None:
        super().__init__()
        self._code = code
        self._note = rejoin_line(rejoin_code)
        self._commands = commands

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet"):
            yield Static(Content(code_line(self._code)), classes="heading")
            yield Static(
                _("Waiting for an opponent, who joins with either line. NAME is their name."),
                classes="detail",
            )
            for command in self._commands:
                yield Static(Content(command), classes="command")
            yield Static(self._note, id="note", classes="detail")
            with ButtonRow():
                yield from self.buttons()
        yield KeyHints()

    def buttons(self) -> list[ActionButton]:
        return [
            ActionButton(_("Copy the ssh line"), "copy"),
            ActionButton(_("Close the table"), "leave('home')"),
        ]

    def on_resize(self, _event: events.Resize) -> None:
        self.query_one("#note").display = self.app.size.height >= _LOWEST_WITH_NOTE

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self._commands[0])
        self.query_one("#note", Static).update(_("Copied, if your terminal allows it."))

    def action_leave(self, way: WayOut) -> None:
        self.answer(way)


class SlowInviteDialog(InviteDialog):
    """A slow game's table can wait without its player."""

    BINDINGS = [
        Binding("c", "copy", N_("Copy the ssh line")),
        Binding("escape", "keep_open", N_("Leave it open")),
        Binding("q", "leave('quit')", N_("Quit")),
    ]

    def __init__(self, code: str, commands: list[str], keep_open: Callable[[], None]) -> None:
        super().__init__(code, commands, rejoin_code="")
        self._keep_open = keep_open

    def buttons(self) -> list[ActionButton]:
        return [ActionButton(_("Leave it open"), "keep_open"), *super().buttons()]

    def action_keep_open(self) -> None:
        self._keep_open()
        self.answer("home")
