"""The rules that the protocol can ask for."""

from enum import Enum
from typing import Final

from gomoku_tui.core.rules import Rule

# The bits of `INFO rule`. The bit 2, for a continuous game, is ignored beside another.
_YIXIN_RENJU: Final = 2
_EXACTLY_FIVE_BIT: Final = 1
_RENJU_BIT: Final = 4
_CARO_BIT: Final = 8


class Variant(Enum):
    FREESTYLE = 0
    STANDARD = _EXACTLY_FIVE_BIT
    RENJU = _RENJU_BIT
    LOOSE_CARO = _CARO_BIT  # Overlines win. Only tournament managers ask for it.
    CARO = _CARO_BIT | _EXACTLY_FIVE_BIT

    @classmethod
    def from_bits(cls, bits: int) -> "Variant":
        if bits & _RENJU_BIT or bits == _YIXIN_RENJU:
            return cls.RENJU
        return cls(bits & (_CARO_BIT | _EXACTLY_FIVE_BIT))

    @property
    def rule(self) -> Rule:
        """The nearest that the game has."""
        return Rule.CARO if self.is_caro else Rule[self.name]

    @property
    def is_caro(self) -> bool:
        return self in (Variant.CARO, Variant.LOOSE_CARO)

    @property
    def reach(self) -> int:
        """How far along a line a stone can matter."""
        return 4 if self is Variant.FREESTYLE else 5
