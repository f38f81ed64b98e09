"""How a key is written in hints and in the help."""

from typing import Final

from textual.binding import Binding
from textual.keys import key_to_character

from gomoku_tui.i18n.language import _

_LABELS: Final = {
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
    "backspace": "Bksp",
    "delete": "Del",
    "home": "Home",
    "end": "End",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "slash": "/",
    "plus": "+",
    "at": "@",
    "underscore": "_",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
}


def key_label(binding: Binding) -> str:
    """The binding's `key_display`, or else the first of its keys."""
    if binding.key_display:
        return _(binding.key_display)
    key = binding.key.partition(",")[0]
    if key.startswith("ctrl+"):
        return key.title()
    return _LABELS.get(key) or key_to_character(key) or key
