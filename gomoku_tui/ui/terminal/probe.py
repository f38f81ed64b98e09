"""Asks a terminal whether it shows pictures. TERM does not say, and nothing else crosses SSH.

Nobody waits for the answers: a terminal that stays silent keeps the text board.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Final, Self

from textual.geometry import Size

from gomoku_tui.ui.terminal.interface import Terminal

_LAST_QUESTION: Final = "\x1b[c"  # Every terminal answers it, so its answer ends the others.
SIZE_QUESTIONS: Final = "\x1b[16t\x1b[14t" + _LAST_QUESTION
_KITTY_QUESTION: Final = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
_MODEL_QUESTION: Final = "\x1b[>c"
_PIXEL_MOUSE_QUESTION: Final = "\x1b[?1016$p"

ANSWER: Final = re.compile(
    r"""\x1b_G(?P<kitty>[^\x1b]*)\x1b\\
    | \x1b\[(?P<area>[46]);(?P<height>\d{1,5});(?P<width>\d{1,5})t
    | \x1b\[\?1016;(?P<pixel_mouse>\d)\$y
    | \x1b\[>(?P<model>\d*)(?P<version>[\d;]*)c
    | \x1b\[\?(?P<features>[\d;]*)c""",
    re.VERBOSE,
)

_CELL_AREA: Final = "6"
_SIXEL_FEATURE: Final = "4"
_MODE_IS_KNOWN: Final = ("1", "2")
_MULTIPLEXER_MODELS: Final = ("83", "84")  # GNU screen and tmux.
_SMOOTH_MODELS: Final = re.compile(r"6[15];[6-9]\d{3};1|1;4000;[2-9]\d")  # VTE 0.60, kitty 0.20.
_CELL_WIDTHS: Final = range(4, 65)
_CELL_HEIGHTS: Final = range(8, 129)


def questions(environment: Mapping[str, str], with_pictures: bool) -> str:
    """None for tmux and screen, which would make kitty's question the window's title."""
    term = environment.get("TERM", "")
    if term.startswith(("screen", "tmux", "linux")) or environment.keys() & {"TMUX", "STY"}:
        return ""
    if not with_pictures:
        return _MODEL_QUESTION + _LAST_QUESTION
    return _KITTY_QUESTION + _MODEL_QUESTION + _PIXEL_MOUSE_QUESTION + SIZE_QUESTIONS


@dataclass(frozen=True, slots=True)
class Abilities:
    kitty: bool = False
    sixel: bool = False
    pixel_mouse: bool = False
    multiplexer: bool = False
    smooth_glyphs: bool = False
    told_cell: Size | None = None  # In pixels.
    derived_cell: Size | None = None  # From the window's pixels. Unlike them, it outlasts a resize.

    def with_answer(self, answer: re.Match[str], window: Size) -> Self:
        """`window` is in cells."""
        if answer["kitty"]:
            return replace(self, kitty=self.kitty or answer["kitty"] == "i=31;OK")
        if answer["area"]:
            pixels = Size(int(answer["width"]), int(answer["height"]))
            if answer["area"] == _CELL_AREA:
                return replace(self, told_cell=pixels)
            return replace(self, derived_cell=_cell_of(pixels, window))
        if answer["pixel_mouse"]:
            return replace(self, pixel_mouse=answer["pixel_mouse"] in _MODE_IS_KNOWN)
        if answer["model"]:
            multiplexer = answer["model"] in _MULTIPLEXER_MODELS
            smooth = bool(_SMOOTH_MODELS.fullmatch(answer["model"] + answer["version"]))
            return replace(self, multiplexer=multiplexer, smooth_glyphs=smooth)
        if answer["features"]:
            _model, *features = answer["features"].split(";")
            return replace(self, sixel=_SIXEL_FEATURE in features)
        return self

    def cell_size(self, terminal: Terminal) -> Size | None:
        """In pixels. None if the terminal has not told, or told nonsense."""
        # Debian's xterm refuses both questions, but tells the system.
        system_cell = _cell_of(Size(*terminal.pixels), Size(*terminal.size))
        cell = self.told_cell or self.derived_cell or system_cell
        is_sensible = cell.width in _CELL_WIDTHS and cell.height in _CELL_HEIGHTS
        return cell if is_sensible else None


def _cell_of(pixels: Size, window: Size) -> Size:
    return Size(pixels.width // window.width, pixels.height // window.height)


def is_last(answer: re.Match[str]) -> bool:
    return answer["features"] is not None
