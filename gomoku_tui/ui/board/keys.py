"""The keys that every page with a board has. Each page adds them to its own bindings.

Letters up to o start a point, so commands go on p to z and on signs.
"""

from string import ascii_lowercase
from typing import Final

from textual.binding import Binding

from gomoku_tui.core.point import DEFAULT_SIZE, MAX_SIZE
from gomoku_tui.i18n.language import N_

_JUMP: Final = 4

# Headings in the help.
MOVING: Final = Binding.Group(N_("Choosing a point"))
SHOWING: Final = Binding.Group(N_("On the board"))

VI_ARROWS: Final = {"h": "left", "j": "down", "k": "up", "l": "right"}


def point_letters(size: int, *, vi_keys: bool) -> set[str]:
    """The letters that start a point. A small board keeps them all, to say that m2 is off it."""
    columns = set(ascii_lowercase[: max(size, DEFAULT_SIZE)])
    return columns - VI_ARROWS.keys() if vi_keys else columns


def _step(keys: str, right: int, up: int, label: str | None = None, tooltip: str = "") -> Binding:
    action = f"step_cursor({right},{up})"
    return Binding(keys, action, key_display=label, tooltip=tooltip, group=MOVING)


PLACE_KEY: Final = Binding(
    "enter,space", "place", N_("Place"), tooltip=N_("Place a stone"), group=MOVING
)

CURSOR_KEYS: Final = [
    Binding("colon", "type_point", key_display="h8  8,8", tooltip=N_("Type a point"), group=MOVING),
    _step("left", -1, 0, N_("Arrows"), N_("Move the cursor")),
    _step("right", 1, 0),
    _step("up", 0, 1),
    _step("down", 0, -1),
    _step("shift+left,ctrl+left", -_JUMP, 0, N_("Shift+arrow"), N_("Jump four points")),
    _step("shift+right,ctrl+right", _JUMP, 0),
    _step("shift+up,ctrl+up", 0, _JUMP),
    _step("shift+down,ctrl+down", 0, -_JUMP),
    _step("home", -MAX_SIZE, 0, "Home End", N_("Left, right edge")),
    _step("end", MAX_SIZE, 0),
    _step("pageup", 0, MAX_SIZE, "PgUp PgDn", N_("Top, bottom edge")),
    _step("pagedown", 0, -MAX_SIZE),
    Binding("full_stop", "go_to_last", tooltip=N_("Go to the last move"), group=MOVING),
    Binding("asterisk", "go_to_centre", tooltip=N_("Go to the centre"), group=MOVING),
]

VI_HELP: Final = _step("left", -1, 0, "h j k l", N_("The same as the arrows"))

OVERLAY_KEYS: Final = [
    Binding("number_sign", "toggle_numbers", tooltip=N_("Move numbers"), group=SHOWING),
    Binding("t", "toggle_threats", tooltip=N_("Fours and threes"), group=SHOWING),
]

PROMPT_KEYS: Final = [
    Binding("enter", "place", N_("OK")),
    Binding("escape", "escape", N_("Cancel")),
]
