"""A screen of fields, with a line that explains the one in focus."""

from typing import Final

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from gomoku_tui.i18n.language import N_
from gomoku_tui.ui.widgets.fields import Field
from gomoku_tui.ui.widgets.key_hints import KeyHints
from gomoku_tui.ui.widgets.page import Page
from gomoku_tui.ui.widgets.scroller import Scroller

_ROWS_BESIDES_FIELDS: Final = 8
_MARGIN_ROWS: Final = 2


def form_keys(action: str, label: str) -> list[BindingType]:
    return [
        Binding("enter", action, label),
        Binding("escape", "back", N_("Back")),
    ]


class FormPage(Page[None]):
    BINDINGS = [
        Binding("down,tab", "step_focus(1)"),
        Binding("up,shift+tab", "step_focus(-1)"),
    ]

    def compose_form(self, title: str, fields: list[Field], button: Widget) -> ComposeResult:
        self._about = Static(id="about")
        for field in fields:
            field.about_changed = self._follow_change
        self._fields = fields
        self._hide_unused_fields()
        with Vertical(classes="sheet") as sheet:
            sheet.border_title = Content(title)
            yield Scroller(*fields, id="fields")
            yield self._about
            yield button
        yield KeyHints()

    def unused_fields(self) -> list[Field]:
        """Those that the other values make pointless. Each comes after the one that hides it."""
        return []

    def _hide_unused_fields(self) -> None:
        unused = self.unused_fields()
        for field in self._fields:
            field.display = field not in unused

    def _follow_change(self) -> None:
        self._hide_unused_fields()
        self.explain()

    def on_mount(self) -> None:
        self.set_focus(self.query(Field).first().editor)
        self.explain()

    def on_resize(self, _event: events.Resize) -> None:
        self.fit_window()

    def fit_window(self) -> None:
        """A long form gives up its margins, and then scrolls, before it loses its button."""
        room = self.size.height - _ROWS_BESIDES_FIELDS
        self.set_class(len(self._fields) + _MARGIN_ROWS > room, "-long")
        # Hidden fields count, so that no row moves from under the pointer.
        height = min(len(self._fields), max(room, 1))
        self.query_one("#fields").styles.height = None if self.compact else height

    @property
    def focus_chain(self) -> list[Widget]:
        """Textual goes by position, which a field that has just appeared does not have yet."""
        focusable = set(super().focus_chain)
        return [widget for widget in self.walk_children(Widget) if widget in focusable]

    def action_step_focus(self, steps: int) -> None:
        super().action_step_focus(steps)
        self.explain()

    def explain(self) -> None:
        """Marks the field in focus, and shows its explanation."""
        current = self.focused.parent if self.focused else None
        for field in self.query(Field):
            field.set_class(field is current, "-current")
        about = current.about if isinstance(current, Field) else ""
        self._about.update(Content(about))

    def tell(self, text: str) -> None:
        self._about.update(Content.styled(text, "bold"))

    def complain(self, field: Field, text: str) -> None:
        self.set_focus(field.editor)
        self.explain()
        self._about.update(Content.styled(text, "bold $error"))
