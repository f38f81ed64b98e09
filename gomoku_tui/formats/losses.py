"""What a format cannot hold."""

from enum import Enum, auto


class Loss(Enum):
    OTHER_GAMES = auto()
    VARIATIONS = auto()
    COMMENTS = auto()
    SET_UP = auto()
    AFTER_A_PASS = auto()
    SIZE = auto()
    DETAILS = auto()
    MARKUP_ON_STONES = auto()
    OUTSIDE_15X15 = auto()
    AFTER_SET_UP = auto()
