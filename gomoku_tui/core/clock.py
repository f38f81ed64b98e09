"""Time limits, and what is left of them. All times are in milliseconds."""

from dataclasses import dataclass, replace
from typing import Final, Self

DAY_MS: Final = 86_400_000


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A bank with an increment, a limit on each move, both or neither. 0 switches one off."""

    bank: int = 0
    increment: int = 0
    per_move: int = 0

    def __bool__(self) -> bool:
        return bool(self.bank or self.per_move)

    @property
    def days(self) -> int:
        """For each move of a slow game. 0 in a live one."""
        return self.per_move // DAY_MS


@dataclass(frozen=True, slots=True)
class Clocks:
    """Each seat's bank as the turn began, and the time spent on the turn since."""

    banks: tuple[int, int]
    spent: int = 0

    @classmethod
    def full(cls, control: TimeControl) -> Self:
        return cls((control.bank, control.bank))

    def after(self, elapsed: int) -> Self:
        return replace(self, spent=self.spent + elapsed)

    def left(self, control: TimeControl, seat: int) -> int:
        """How long the seat on turn has until the nearer of its limits."""
        limits = []
        if control.bank:
            limits.append(self.banks[seat])
        if control.per_move:
            limits.append(control.per_move)
        return min(limits) - self.spent

    def pressed(self, control: TimeControl, seat: int) -> Self:
        """The clocks as the next turn begins."""
        banks = list(self.banks)
        if control.bank:
            banks[seat] += control.increment - self.spent
        return type(self)((banks[0], banks[1]))
