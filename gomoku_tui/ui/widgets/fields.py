"""The rows of a form. Each works by arrow keys and by mouse."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from gomoku_tui.i18n.language import _
from gomoku_tui.ui.widgets.page import Page

Value = TypeVar("Value")


class Field(Horizontal):
    """A label, an editor and, where there are values to step through, an arrow on each side."""

    def __init__(self, label: str, editor: Widget, about: str, *, arrows: bool) -> None:
        super().__init__()
        self.editor = editor
        self._label = label
        self._about = about
        self._arrows = arrows
        # A call, not a message, which could come after the keys that follow.
        self.about_changed: Callable[[], None] = lambda: None

    @property
    def about(self) -> str:
        return self._about

    def compose(self) -> ComposeResult:
        yield Static(self._label, classes="label")
        yield Static("◂" if self._arrows else "", classes="arrow previous")
        yield self.editor
        yield Static("▸" if self._arrows else "", classes="arrow next")

    def on_click(self, event: events.Click) -> None:
        self.query_ancestor(Page).after_click(self._take_click, event.widget or self)

    def _take_click(self, part: Widget) -> None:
        if not self.is_attached:  # A change of language rebuilds the form.
            return
        self.screen.set_focus(self.editor)
        self.about_changed()
        if part.has_class("next"):
            self.action_step(1)
        elif part.has_class("previous"):
            self.action_step(-1)

    def action_step(self, steps: int) -> None:
        """Go to a neighbouring value, in a field that has such."""


_STEP_BINDINGS = [Binding("left", "step(-1)"), Binding("right", "step(1)")]


class ChosenValue(Static, can_focus=True):
    """The editor of a `ChoiceField`."""


class ChoiceField(Field, Generic[Value]):
    BINDINGS = [*_STEP_BINDINGS, Binding("space", "step(1)")]

    def __init__(
        self,
        label: str,
        options: Mapping[Value, str],
        value: Value,
        about: str | Mapping[Value, str] = "",
        on_change: Callable[[Value], None] = lambda value: None,
    ) -> None:
        self._shown = ChosenValue(Content(options[value]), classes="editor next")
        super().__init__(label, self._shown, "", arrows=True)
        self.value = value
        self._options = options
        self._on_change = on_change
        self._abouts = dict.fromkeys(options, about) if isinstance(about, str) else about

    @property
    def about(self) -> str:
        return self._abouts[self.value]

    def action_step(self, steps: int) -> None:
        values = list(self._options)
        index = values.index(self.value) + steps
        self.choose(values[index % len(values)])
        self.about_changed()
        self._on_change(self.value)

    def choose(self, value: Value) -> None:
        self.value = value
        self._shown.update(Content(self._options[value]))


def switch_field(label: str, is_on: bool, about: str, on_change: Callable[[bool], None]) -> Field:
    return ChoiceField(label, {False: _("Off"), True: _("On")}, is_on, about, on_change)


class LineInput(Input):
    """An input that leaves Enter, up, down and, if asked, left and right to the form around it."""

    def __init__(self, value: str, placeholder: str, length: int, *, keeps_arrows: bool) -> None:
        super().__init__(value, placeholder, max_length=length, select_on_focus=False, compact=True)
        self.cursor_blink = False
        self._left_to_form = {"submit"}
        if not keeps_arrows:
            self._left_to_form |= {"cursor_left", "cursor_right"}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in self._left_to_form and not action.startswith(("scroll_", "page_"))

    def replace(self, text: str, start: int, end: int) -> None:
        """Of a paste that is too long, what fits is kept."""
        kept_length = len(self.value) - abs(end - start)
        room = (self.max_length or 0) - kept_length
        super().replace(text[:room], start, end)

    def on_mount(self) -> None:
        self.select_all()  # Typing replaces the old value.

    def on_blur(self) -> None:
        if self.screen.focused is not self:
            self.select_all()


class TextField(Field):
    """Free text. With `presets`, the arrows step through those as well."""

    BINDINGS = [*_STEP_BINDINGS]

    def __init__(
        self,
        label: str,
        value: str,
        about: str,
        *,
        length: int,
        placeholder: str = "",
        presets: Sequence[str] = (),
    ) -> None:
        self._input = LineInput(value, placeholder, length, keeps_arrows=not presets)
        super().__init__(label, self._input.add_class("editor"), about, arrows=bool(presets))
        self._presets = presets

    @property
    def value(self) -> str:
        return self._input.value

    @value.setter
    def value(self, text: str) -> None:
        self._input.value = text
        self._input.select_all()

    def action_step(self, steps: int) -> None:
        presets = self._presets
        if not presets:
            return
        index = 0
        if self.value in presets:
            index = presets.index(self.value) + steps
        self.value = presets[index % len(presets)]
