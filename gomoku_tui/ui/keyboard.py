"""Handles each key to the end before the next, so that a burst acts as if typed slowly.

Left to itself, Textual queues a key at whichever widget has the focus when it arrives. The keys
behind one that opens a prompt or a dialog would then go to the wrong place.
"""

from typing import Any, Protocol, runtime_checkable

from textual import events
from textual.app import App
from textual.widgets import Input

from gomoku_tui.core.text import clean_text


@runtime_checkable
class TakesText(Protocol):
    def take_text(self, text: str) -> None:
        """Typed or pasted text that no field or key binding wanted."""


@runtime_checkable
class TakesPaste(Protocol):
    async def take_paste(self, text: str) -> None:
        """All of a paste, with its line ends."""


class Keyboard:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._previous = ""

    async def press(self, key: events.Key) -> None:
        previous, self._previous = self._previous, key.key
        if key.key == "ctrl+j":  # A line feed, as Enter arrives if typed before the app began.
            if previous != "enter":
                await self._run(["enter"])
            return
        text = key.character if key.is_printable else None
        typing = text and isinstance(self._app.focused, Input)
        if (typing or not await self._run(key.aliases)) and text:
            self._enter(text)

    async def paste(self, text: str) -> None:
        """On a board each whole line is submitted, until a dialog opens."""
        screen = self._app.screen
        if isinstance(screen, TakesPaste) and (screen.is_modal or not self._app.focused):
            await screen.take_paste(text)
            return
        for line in text.splitlines(keepends=True) if isinstance(screen, TakesText) else [text]:
            if self._app.screen is screen and (cleaned := clean_text(line)):
                self._enter(cleaned)
                if isinstance(screen, TakesText) and self._app.focused and line[-1] in "\r\n":
                    await self._run(["enter"])

    async def _run(self, names: list[str]) -> bool:
        bindings = self._app.active_bindings
        if active := next((bindings[name] for name in names if name in bindings), None):
            await self._app.run_action(active.binding.action, active.node)
        return bool(active)

    def _enter(self, text: str) -> None:
        if isinstance(field := self._app.focused, Input):
            field.replace(text, *field.selection)
        elif isinstance(screen := self._app.screen, TakesText):
            screen.take_text(text)
