"""Handles each key to the end before the next, so that a burst acts as if typed slowly.

Textual queues a key at whichever widget has the focus when it arrives. The keys behind one that
opens a prompt or a dialog would then go to the wrong place. So no widget gets `Key` events: keys
run bindings, and text goes to the focused text widget or to the screen.
"""

from typing import Any, Protocol, runtime_checkable

from textual import events
from textual.app import App

from gomoku_tui.core.text import clean_text
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.terminal.layouts import latin_keys
from gomoku_tui.ui.textual_internals import key_name


@runtime_checkable
class TakesText(Protocol):
    """A screen."""

    def take_text(self, text: str) -> None:
        """Typed or pasted text that no field or key binding wanted."""


@runtime_checkable
class TakesPaste(Protocol):
    """A screen."""

    async def take_paste(self, text: str) -> None:
        """All of a paste, with its line ends."""


@runtime_checkable
class _TextWidget(Protocol):
    """What Textual's `Input` and `TextArea` have in common."""

    @property
    def selection(self) -> tuple[Any, Any]: ...

    def replace(self, text: str, start: Any, end: Any, /) -> object: ...


@runtime_checkable
class _MultiLineWidget(_TextWidget, Protocol):
    def get_line(self, line_index: int) -> object: ...


class Keyboard:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._previous_key = ""

    async def press(self, key: events.Key) -> None:
        after_enter = self._previous_key == "enter"
        self._previous_key = key.key
        if key.key == "ctrl+j":  # A line feed, as Enter arrives if typed before the app began.
            if after_enter:
                return
            key = events.Key("enter", "\r")
        focused = self._app.focused
        text = key.character if key.is_printable else None
        if key.key == "enter" and isinstance(focused, _MultiLineWidget):
            text = "\n"
        if text and isinstance(focused, _TextWidget):
            self._insert(text)
            return
        if text and not text.isascii():
            await self._press_foreign(text)
            return
        was_bound = await self._run_binding(key.aliases)
        if text and not was_bound:
            self._insert(text)

    async def _press_foreign(self, character: str) -> None:
        """Outside a text field, a key means what it does in an English layout."""
        latin = latin_keys(character)
        if len(latin) == 1 and latin.isascii():
            await self.press(events.Key(key_name(latin), latin))
        elif character.isalpha():
            self._app.notify(_("Switch the keyboard to English to use the keys here."))

    async def paste(self, text: str) -> None:
        screen = self._app.screen
        focused = self._app.focused
        if isinstance(focused, _MultiLineWidget):
            self._insert("\n".join(map(clean_text, text.splitlines())))
        elif isinstance(screen, TakesPaste) and (screen.is_modal or not focused):
            await screen.take_paste(text)
        elif isinstance(screen, TakesText):
            await self._submit_lines(text)
        else:
            self._insert(clean_text(text))

    async def _submit_lines(self, text: str) -> None:
        """As if each were typed, until a dialog opens."""
        screen = self._app.screen
        for line in text.splitlines(keepends=True):
            cleaned = clean_text(line)
            if not cleaned or self._app.screen is not screen:
                continue
            self._insert(cleaned)
            if self._app.focused and line.endswith(("\r", "\n")):
                await self._run_binding(["enter"])

    async def _run_binding(self, names: list[str]) -> bool:
        bindings = self._app.active_bindings
        for name in names:
            if name in bindings:
                await self._app.run_action(bindings[name].binding.action, bindings[name].node)
                return True
        return False

    def _insert(self, text: str) -> None:
        focused = self._app.focused
        screen = self._app.screen
        if not text:
            return
        if isinstance(focused, _TextWidget):
            focused.replace(text, *focused.selection)
        elif isinstance(screen, TakesText):
            screen.take_text(text)
