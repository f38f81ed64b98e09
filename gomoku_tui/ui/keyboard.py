"""Handles each key to the end before the next, so that a burst acts as if typed slowly.

Left to itself, Textual queues a key at whichever widget has the focus when it arrives. The keys
behind one that opens a prompt or a dialog would then go to the wrong place.
"""

from typing import Any, Protocol, runtime_checkable

from textual import events
from textual.app import App
from textual.widgets import Input

from gomoku_tui.core.setup import clean_text


@runtime_checkable
class TakesText(Protocol):
    def take_text(self, text: str) -> None:
        """Typed or pasted text that no field or key binding wanted."""


async def handle_key(app: App[Any], key: events.Key) -> None:
    text = key.character if key.is_printable else None
    typing = text and isinstance(app.focused, Input)
    bindings = {} if typing else app.active_bindings
    if active := next((bindings[name] for name in key.aliases if name in bindings), None):
        await app.run_action(active.binding.action, active.node)
    elif text:
        _enter(app, text)


def handle_paste(app: App[Any], paste: events.Paste) -> None:
    if text := clean_text(paste.text):
        _enter(app, text)


def _enter(app: App[Any], text: str) -> None:
    if isinstance(field := app.focused, Input):
        field.replace(text, *field.selection)
    elif isinstance(screen := app.screen, TakesText):
        screen.take_text(text)
