"""How many colours a terminal shows, and the shortest codes that select them."""

import os
from collections.abc import Mapping
from functools import cache, lru_cache
from math import dist
from typing import Final, NamedTuple

from rich.color import Color, ColorSystem
from rich.color_triplet import ColorTriplet
from rich.console import Console
from rich.style import Style

TRUECOLOR: Final = 1 << 24

_FIXED_COLOURS: Final = range(16, 256)  # Of the 256. Users change the first 16.
_COUNTS: Final = {"standard": 16, "windows": 16, "256": 256}
_TRUECOLOR_TERMS: Final = ("direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")
_EFFECT_CODES: Final = {
    "bold": "1",
    "dim": "2",
    "italic": "3",
    "underline": "4",
    "reverse": "7",
    "strike": "9",
}
_SEEN_ON_SPACES: Final = {_EFFECT_CODES[name] for name in ("underline", "reverse", "strike")}


def colour_count(environment: Mapping[str, str]) -> int:
    """0, 16, 256 or `TRUECOLOR`."""
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR"):
        return 0
    # GNU screen passes COLORTERM on, but before version 5 it cannot show such colours.
    in_screen = "STY" in environment or (term.startswith("screen") and "TMUX" not in environment)
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        return 256 if in_screen else TRUECOLOR
    if term.endswith(_TRUECOLOR_TERMS):
        return TRUECOLOR
    return 256 if "256" in term else 16


def console_colours(console: Console) -> int:
    """As `colour_count`, by what Rich finds out. It knows the consoles of Windows."""
    if os.environ.get("NO_COLOR"):
        return 0
    return _COUNTS.get(console.color_system or "", TRUECOLOR)


class Pen(NamedTuple):
    """The parameters of SGR, the escape code for colours and effects."""

    ink: str | None = "39"  # None if any will do.
    ground: str = "49"
    effects: tuple[str, ...] = ()

    def for_spaces(self) -> "Pen":
        """Without what a space does not show."""
        return self if _SEEN_ON_SPACES.intersection(self.effects) else Pen(None, self.ground)


@lru_cache(maxsize=4096)
def pen_of(style: Style | None, colours: int) -> Pen:
    if style is None:
        return Pen()
    ink = _colour_code(style.color, colours, foreground=True)
    ground = _colour_code(style.bgcolor, colours, foreground=False)
    effects = tuple(code for name, code in _EFFECT_CODES.items() if getattr(style, name))
    return Pen(ink, ground, effects)


def _colour_code(colour: Color | None, colours: int, *, foreground: bool) -> str:
    if colour is None or not colours:
        colour = Color.default()
    elif colours == 16:
        colour = colour.downgrade(ColorSystem.STANDARD)
    elif colours == 256 and colour.triplet:
        colour = _nearest_of_256(colour.triplet)
    return ";".join(colour.get_ansi_codes(foreground))


@lru_cache(maxsize=1024)
def _nearest_of_256(wanted: ColorTriplet) -> Color:
    """Rich's `downgrade` misses exact greys, and turns a bluish black into navy."""
    palette = _fixed_palette()
    return palette[min(palette, key=lambda triplet: dist(triplet, wanted))]


@cache
def _fixed_palette() -> dict[ColorTriplet, Color]:
    return {colour.get_truecolor(): colour for colour in map(Color.from_ansi, _FIXED_COLOURS)}


@lru_cache(maxsize=4096)
def change_pen(old: Pen | None, new: Pen) -> tuple[str, Pen]:
    """The escape code, and the pen that the terminal has after it. `old` is None if unknown."""
    codes = []
    if old is None or not set(old.effects) <= set(new.effects):
        codes.append("0")
        old = Pen()
    codes += [effect for effect in new.effects if effect not in old.effects]
    if new.ink and new.ink != old.ink:
        codes.append(new.ink)
    if new.ground != old.ground:
        codes.append(new.ground)
    escape_code = f"\x1b[{';'.join(codes)}m" if codes else ""
    return escape_code, new._replace(ink=new.ink or old.ink)
