"""The rules that the protocol can ask for."""

from enum import Enum


class Variant(Enum):
    FREESTYLE = 0
    STANDARD = 1
    RENJU = 4
    LOOSE_CARO = 8  # Overlines win. Only tournament managers ask for it.
    CARO = 9

    @classmethod
    def of(cls, mask: int) -> "Variant":
        """From the protocol's bits: 1 exactly five, 2 continuous game, 4 Renju, 8 Caro."""
        return cls.RENJU if mask & 4 else cls(mask & 9)

    @property
    def caro(self) -> bool:
        return self in (Variant.CARO, Variant.LOOSE_CARO)

    @property
    def reach(self) -> int:
        """How far along a line a stone can matter."""
        return 4 if self is Variant.FREESTYLE else 5
