"""The colours of a board, by what they are for."""

from collections.abc import Mapping
from typing import Literal, get_args

from textual.color import Color
from textual.theme import Theme

Paint = Literal[
    "wood",
    "line",
    "faint-line",  # For the smallest text board.
    "label",
    "black",
    "white",
    "black-ghost",  # The stone that a click would place.
    "white-ghost",
    "cursor",
    "hover",
    "last",
    "lit",  # A winning line, a hint, the best move.
    "alert",
    "foul",
    "barred",
    "four",
    "three",
    "outside",  # The screen around the board.
]
Palette = Mapping[Paint, Color]


def palette_of(theme: Theme) -> Palette:
    return {paint: Color.parse(theme.variables[f"board-{paint}"]) for paint in get_args(Paint)}
