"""The kinds of puzzle. The command line reads them without loading the puzzles."""

from enum import StrEnum


class Theme(StrEnum):
    SHORT = "short"  # A win in one or two.
    FOUR_THREE = "four-three"
    DOUBLE_THREE = "double-three"
    FOURS = "continuous-fours"
    THREATS = "threes-and-fours"
    DEFENCE = "defence"
    FORBIDDEN = "forbidden-point"
