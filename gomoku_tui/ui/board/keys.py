"""The keys that every page with a board has. Each page adds them to its own bindings."""

from typing import Final

from textual.binding import Binding

from gomoku_tui.core.point import MAX_SIZE
from gomoku_tui.i18n.language import N_

_JUMP: Final = 4


def _step(keys: str, right: int, up: int, label: str | None = None, tooltip: str = "") -> Binding:
    return Binding(keys, f"step_cursor({right},{up})", key_display=label, tooltip=tooltip)


CURSOR_KEYS: Final = [
    _step("left,h", -1, 0, N_("Arrows hjkl"), N_("Move the cursor")),
    _step("right,l", 1, 0),
    _step("up,k", 0, 1),
    _step("down,j", 0, -1),
    _step("shift+left,ctrl+left", -_JUMP, 0, N_("Shift+arrow"), N_("Jump four points")),
    _step("shift+right,ctrl+right", _JUMP, 0),
    _step("shift+up,ctrl+up", 0, _JUMP),
    _step("shift+down,ctrl+down", 0, -_JUMP),
    _step("home", -MAX_SIZE, 0, "Home End", N_("Left, right edge")),
    _step("end", MAX_SIZE, 0),
    _step("pageup", 0, MAX_SIZE, "PgUp PgDn", N_("Top, bottom edge")),
    _step("pagedown", 0, -MAX_SIZE),
    Binding("g", "go_to_last", tooltip=N_("Go to the last move")),
    Binding("c", "go_to_centre", tooltip=N_("Go to the centre")),
    Binding("colon", "type_point", key_display="H8  8,8  :", tooltip=N_("Type a point")),
]

OVERLAY_KEYS: Final = [
    Binding("m", "toggle_numbers", tooltip=N_("Move numbers")),
    Binding("t", "toggle_threats", tooltip=N_("Fours and threes")),
]

PROMPT_KEYS: Final = [
    Binding("enter", "place", N_("OK")),
    Binding("escape", "escape", N_("Cancel")),
]
