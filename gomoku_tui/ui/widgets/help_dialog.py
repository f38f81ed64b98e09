"""The help: a page's keys, as its bindings describe them, and the rules."""

from collections.abc import Callable
from typing import Final

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.opening import Opening
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n import terms
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import linked
from gomoku_tui.ui.widgets.scroller import Scroller

_LABEL_GAP: Final = 2


class HelpDialog(Dialog[str]):
    """If `runnable`, a key that is pressed or clicked closes the help and gives its action."""

    BINDINGS = [
        Binding("down", "scroll(1)"),
        Binding("up", "scroll(-1)"),
        Binding("pagedown,space", "scroll(10)", N_("Down")),
        Binding("pageup", "scroll(-10)", N_("Up")),
        Binding("escape,enter,q,question_mark", "back", N_("Close")),
    ]

    def __init__(
        self,
        keys: list[Binding],
        label_of: Callable[[Binding], str],
        *,
        runnable: bool = True,
        with_rules: bool = False,
        note: str = "",
    ) -> None:
        super().__init__()
        self._keys = keys
        self._label_of = label_of
        self._runnable = runnable
        self._with_rules = with_rules
        self._note = note

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet") as sheet, Scroller():
            sheet.border_title = _("Help") if self._with_rules else _("Keys")
            if self._note:
                yield Static(Content(self._note), classes="heading")
            if self._with_rules:
                yield Static(terms.how_to_play())
                yield Static(_("Keys"), classes="heading")
            yield Vertical(*self._key_lines(), id="keys")
            if self._with_rules:
                yield from _rules()
        yield KeyHints()

    def _key_lines(self) -> ComposeResult:
        labels = [self._label_of(binding) for binding in self._keys]
        width = max(map(cell_len, labels)) + _LABEL_GAP
        for label, binding in zip(labels, self._keys, strict=True):
            key = Content.styled(label, "bold $primary").truncate(width, pad=True)
            line = Content.assemble(key, _(binding.tooltip))
            if self._runnable:
                yield Static(linked(line, f"run({binding.action!r})"), classes="runnable")
            else:
                yield Static(line)

    def on_mount(self) -> None:
        self.watch(self.query_one(Scroller), "virtual_size", self.refresh_bindings)

    def shows_hint(self, action: str) -> bool:
        return action == "back" or self.query_one(Scroller).max_scroll_y > 0

    def action_scroll(self, lines: int) -> None:
        self.query_one(Scroller).scroll_relative(y=lines)

    def action_run(self, action: str) -> None:
        self.answer(action)

    def take_text(self, text: str) -> None:
        for binding in self._keys:
            if self._runnable and text == self._label_of(binding):
                self.answer(binding.action)
                return


def _rules() -> ComposeResult:
    yield Static(_("Rules"), classes="heading")
    for rule in Rule:
        yield _definition(terms.rule_name(rule), terms.rule_summary(rule))
    yield Static(_("Openings"), classes="heading")
    for opening in Opening:
        yield _definition(terms.opening_name(opening), terms.opening_summary(opening))


def _definition(name: str, text: str) -> Horizontal:
    return Horizontal(Static(name, classes="term"), Static(text), classes="definition")
