"""The help: a page's keys, as its bindings describe them, and the rules."""

from collections.abc import Callable, Collection
from typing import Any, Final

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Static

from gomoku_tui.core.opening import Opening
from gomoku_tui.core.rules import Rule
from gomoku_tui.i18n import terms
from gomoku_tui.i18n.language import N_, _
from gomoku_tui.ui.widgets.dialog import Dialog
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import Page, linked
from gomoku_tui.ui.widgets.scroller import Scroller

_HELP: Final = "question_mark"
_LABEL_GAP: Final = 2
_ONLY_DESCRIBED: Final = ("step_cursor", "arrow", "place")  # They need the board in view.


class HelpDialog(Dialog[str]):
    """If `runnable`, a key that is pressed or clicked closes the help and gives its action.

    Keys are listed under their binding's group. `reserved_keys` run nothing when pressed.
    """

    BINDINGS = [
        Binding("down,j", "scroll(1)"),
        Binding("up,k", "scroll(-1)"),
        Binding("pagedown,space", "scroll(10)", N_("Down")),
        Binding("pageup", "scroll(-10)", N_("Up")),
        Binding("escape,enter,q", "back", N_("Close")),
    ]

    def __init__(
        self,
        keys: list[Binding],
        label_of: Callable[[Binding], str],
        *,
        runnable: bool = True,
        with_rules: bool = False,
        note: str = "",
        reserved_keys: Collection[str] = (),
    ) -> None:
        super().__init__()
        self._keys = keys
        self._label_of = label_of
        self._runnable = runnable
        self._with_rules = with_rules
        self._note = note
        # A held `?` would otherwise close and open the help faster than it can be drawn.
        self._reserved_keys = {*reserved_keys, _HELP}

    def compose(self) -> ComposeResult:
        with Vertical(classes="sheet") as sheet, Scroller():
            sheet.border_title = _("Help")
            if self._note:
                yield Static(Content(self._note), classes="heading")
            if self._with_rules:
                yield Static(terms.how_to_play())
            for heading, bindings in self._groups().items():
                if heading or self._with_rules:
                    yield Static(heading or _("Keys"), classes="heading")
                yield Vertical(*map(self._key_line, bindings), classes="keys")
            if self._with_rules:
                yield from _rules()
        yield KeyHints()

    def _groups(self) -> dict[str, list[Binding]]:
        """By heading. Keys without a group come first, with an empty one."""
        groups: dict[str, list[Binding]] = {}
        for binding in self._keys:
            heading = _(binding.group.description) if binding.group else ""
            groups.setdefault(heading, []).append(binding)
        ungrouped = groups.pop("", None)
        return {"": ungrouped, **groups} if ungrouped else groups

    def _key_line(self, binding: Binding) -> Static:
        widest_label = max(cell_len(self._label_of(each)) for each in self._keys)
        width = widest_label + _LABEL_GAP
        label = Content.styled(self._label_of(binding), "bold $primary")
        text = binding.tooltip or binding.description
        line = Content.assemble(label.truncate(width, pad=True), _(text))
        if self._runs(binding):
            return Static(linked(line, f"run({binding.action!r})"), classes="runnable")
        return Static(line)

    def _runs(self, binding: Binding) -> bool:
        return self._runnable and not binding.action.startswith(_ONLY_DESCRIBED)

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The listed keys too, unless the help has a use for them."""
        bindings = super().active_bindings
        for listed in filter(self._runs, self._keys):
            for key in listed.key.split(","):
                if key not in self._reserved_keys:
                    binding = Binding(key, f"run({listed.action!r})")
                    bindings.setdefault(key, ActiveBinding(self, binding, enabled=True))
        return bindings

    def on_mount(self) -> None:
        self.watch(self.query_one(Scroller), "virtual_size", self.refresh_bindings)

    def shows_hint(self, action: str) -> bool:
        return action == "back" or self.query_one(Scroller).max_scroll_y > 0

    def action_scroll(self, lines: int) -> None:
        self.query_one(Scroller).scroll_relative(y=lines)

    def action_run(self, action: str) -> None:
        self.answer(action)


def help_for(page: Page[Any]) -> HelpDialog:
    """For a page without a board: the keys that it names, and the rules."""
    named = [each for each in page.own_bindings() if each.tooltip or each.description]
    keys = [each for each in named if each.key != _HELP and page.offers(each.action)]
    return HelpDialog(keys, page.key_label, runnable=False, with_rules=True)


def _rules() -> ComposeResult:
    yield Static(_("Rules"), classes="heading")
    for rule in Rule:
        yield _definition(terms.rule_name(rule), terms.rule_summary(rule))
    yield Static(_("Openings"), classes="heading")
    for opening in Opening:
        yield _definition(terms.opening_name(opening), terms.opening_summary(opening))


def _definition(name: str, text: str) -> Horizontal:
    return Horizontal(Static(name, classes="term"), Static(text), classes="definition")
