"""Coping with terminals that lack colour, or draw some characters two cells wide."""

import unicodedata
from functools import lru_cache
from typing import Any, Final

from rich.segment import Segment
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter

# Prints a character of ambiguous width, asks where that left the cursor, and wipes it. It is on
# row 2 because a report from row 1 reads as a function key.
WIDTH_PROBE: Final = "\x1b[2;1H●\x1b[6n\r  \x1b[H"

_STAND_INS: Final = {
    **dict.fromkeys("─━═·—–", "-"),
    **dict.fromkeys("│┃║▌▐▊▎▏▕█", "|"),
    **dict.fromkeys("▀▄▁▂▃▅▆▇▔", " "),
    **dict.fromkeys("←◂", "<"),
    **dict.fromkeys("→▸", ">"),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
    "↑": "^",
    "↓": "v",
    "…": "~",
    "×": "x",
    "●": "*",
}


class AsciiFilter(LineFilter):
    """Swaps each character that a CJK terminal would draw too wide for an ASCII one."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text if text.isascii() else "".join(map(_narrow, text)), style, control)
            for text, style, control in segments
        ]


@lru_cache(maxsize=1024)
def _narrow(character: str) -> str:
    if character in _STAND_INS:
        return _STAND_INS[character]
    if "\u2500" <= character <= "\u257f":  # The corners and junctions of boxes.
        return "+"
    if unicodedata.east_asian_width(character) != "A":
        return character
    if unicodedata.combining(character):
        return ""
    base = unicodedata.normalize("NFKD", character)[0]
    return base if base.isascii() else "?"


def stones_are_letters(app: App[Any]) -> bool:
    return app.no_color or any(isinstance(each, AsciiFilter) for each in app.get_line_filters())
