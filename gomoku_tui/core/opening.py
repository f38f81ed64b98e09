"""Opening rules. Each is a plan: a sequence that says what is due, from whom and where.

A player is named by the colour that they hold at that moment. Until a colour is chosen, the player
who starts the round holds Black. `docs/architecture.md` says how to add an opening.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Final

from gomoku_tui.core.area import Area, Centre, Outside
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import MIN_SIZE, Move, parse_move


class Choice(StrEnum):
    BLACK = "black"
    WHITE = "white"
    PLACE_TWO = "place-two"


# What a player gives in answer to what is due. `str` writes it, and `parse_decision` reads it.
Decision = Move | Choice

_CHOICES: Final = {choice.value: choice for choice in Choice}


def parse_decision(text: str) -> Decision:
    return _CHOICES.get(text) or parse_move(text)


@dataclass(frozen=True, slots=True)
class StoneDue:
    """The next stone. Colours alternate on the board, whoever lays them."""

    by: Colour
    area: Area | None = None  # None is anywhere.


@dataclass(frozen=True, slots=True)
class ChoiceDue:
    """One of `alternatives`. Each has its own plan, which comes before the rest."""

    by: Colour
    alternatives: Mapping[Choice, "Plan"] = field(hash=False)


Due = StoneDue | ChoiceDue
Plan = tuple[Due, ...]


class Opening(StrEnum):
    FREE = "free"
    PRO = "pro"
    LONG_PRO = "long-pro"
    SWAP = "swap"
    SWAP2 = "swap2"

    @cached_property
    def areas(self) -> tuple[Area, ...]:
        stones = (due for due in _everything_in(PLANS[self]) if isinstance(due, StoneDue))
        return tuple(stone.area for stone in stones if stone.area)

    @property
    def min_size(self) -> int:
        return max((area.min_size for area in self.areas), default=MIN_SIZE)

    @cached_property
    def max_steps(self) -> int:
        """No decision after this many belongs to the opening."""
        return len(list(_everything_in(PLANS[self])))

    def plan_after(self, decisions: Iterable[Decision]) -> Plan:
        """What is left of the opening. It is empty once ordinary play has begun."""
        plan = PLANS[self]
        for decision in decisions:
            if not plan:
                break
            due = plan[0]
            plan = plan[1:]
            if isinstance(due, ChoiceDue) and isinstance(decision, Choice):
                plan = due.alternatives.get(decision, ()) + plan
        return plan


def _everything_in(plan: Plan) -> Iterator[Due]:
    for due in plan:
        yield due
        if isinstance(due, ChoiceDue):
            for branch in due.alternatives.values():
                yield from _everything_in(branch)


def _stones(count: int, by: Colour) -> Plan:
    return (StoneDue(by),) * count


def _swap(by: Colour, others: Mapping[Choice, Plan] | None = None) -> ChoiceDue:
    """A choice of colour, or of one of `others`."""
    return ChoiceDue(by, {Choice.BLACK: (), Choice.WHITE: (), **(others or {})})


def _pro(side: int) -> Plan:
    return (
        StoneDue(Colour.BLACK, Centre()),
        StoneDue(Colour.WHITE),
        StoneDue(Colour.BLACK, Outside(side)),
    )


_TWO_MORE_STONES: Final = (*_stones(2, Colour.WHITE), _swap(Colour.BLACK))

PLANS: Final[Mapping[Opening, Plan]] = {
    Opening.FREE: (),
    Opening.PRO: _pro(5),
    Opening.LONG_PRO: _pro(7),
    Opening.SWAP: (*_stones(3, Colour.BLACK), _swap(Colour.WHITE)),
    Opening.SWAP2: (
        *_stones(3, Colour.BLACK),
        _swap(Colour.WHITE, {Choice.PLACE_TWO: _TWO_MORE_STONES}),
    ),
}
