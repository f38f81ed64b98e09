"""Opening rules. Each is a plan. `docs/architecture.md` says how to add one."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Final

from gomoku_tui.core.area import Area, Centre, Inside, Outside
from gomoku_tui.core.decision import Choice, Decision
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.plan import (
    ChoiceDue,
    NumberDue,
    PickDue,
    Plan,
    ProposalsDue,
    StoneDue,
    advanced,
    everything_in,
)
from gomoku_tui.core.point import MIN_SIZE


class Opening(StrEnum):
    FREE = "free"
    PRO = "pro"
    LONG_PRO = "long-pro"
    SWAP = "swap"
    SWAP2 = "swap2"
    RIF = "rif"
    YAMAGUCHI = "yamaguchi"
    SOOSYRV_8 = "soosyrv-8"
    TARAGUCHI_10 = "taraguchi-10"

    @property
    def plan(self) -> Plan:
        return _PLANS[self]

    @cached_property
    def areas(self) -> tuple[Area, ...]:
        stones = (due for due in everything_in(self.plan) if isinstance(due, StoneDue))
        return tuple(stone.area for stone in stones if stone.area)

    @cached_property
    def is_championship(self) -> bool:
        """Those with proposals are played only under Renju, on 15x15."""
        return any(isinstance(due, ProposalsDue) for due in everything_in(self.plan))

    @property
    def min_size(self) -> int:
        return max((area.min_size for area in self.areas), default=MIN_SIZE)

    @cached_property
    def max_steps(self) -> int:
        """No decision after this many belongs to the opening."""
        return len(list(everything_in(self.plan)))

    def plan_after(self, decisions: Iterable[Decision]) -> Plan:
        """What is left of the opening. It is empty once ordinary play has begun."""
        plan = self.plan
        for decision in decisions:
            if not plan:
                break
            plan = advanced(plan, decision)
        return plan


_BLACK: Final = Colour.BLACK
_WHITE: Final = Colour.WHITE
_MOST_IN_YAMAGUCHI: Final = 20  # The rule has no limit. So many different shapes always exist.


def _stones(count: int, by: Colour) -> Plan:
    return (StoneDue(by),) * count


def _swap(by: Colour, others: Mapping[Choice, Plan] | None = None) -> ChoiceDue:
    """A choice of colour, or of one of `others`."""
    return ChoiceDue(by, {Choice.BLACK: (), Choice.WHITE: (), **(others or {})})


def _pro(side: int) -> Plan:
    return StoneDue(_BLACK, Centre()), StoneDue(_WHITE), StoneDue(_BLACK, Outside(side))


def _fifth_move_by_proposals(count: int = 0) -> Plan:
    return ProposalsDue(_BLACK, count), PickDue(_WHITE)


_TWO_MORE_STONES: Final = (*_stones(2, _WHITE), _swap(_BLACK))
_ONE_OF_THE_26: Final = (
    StoneDue(_BLACK, Centre()),
    StoneDue(_BLACK, Inside(3)),
    StoneDue(_BLACK, Inside(5)),
)
_FIFTH_MOVE_AND_SWAP: Final = (StoneDue(_BLACK, Inside(9)), _swap(_WHITE))
SIXTH_MOVE: Final = StoneDue(_WHITE)  # It is in a plan only so that it cannot be a pass.

_PLANS: Final[Mapping[Opening, Plan]] = {
    Opening.FREE: (),
    Opening.PRO: _pro(5),
    Opening.LONG_PRO: _pro(7),
    Opening.SWAP: (*_stones(3, _BLACK), _swap(_WHITE)),
    Opening.SWAP2: (*_stones(3, _BLACK), _swap(_WHITE, {Choice.PLACE_TWO: _TWO_MORE_STONES})),
    Opening.RIF: (
        *_ONE_OF_THE_26,
        _swap(_WHITE),
        StoneDue(_WHITE),
        *_fifth_move_by_proposals(2),
        SIXTH_MOVE,
    ),
    Opening.YAMAGUCHI: (
        *_ONE_OF_THE_26,
        NumberDue(_BLACK, _MOST_IN_YAMAGUCHI),
        _swap(_WHITE),
        StoneDue(_WHITE),
        *_fifth_move_by_proposals(),
        SIXTH_MOVE,
    ),
    Opening.SOOSYRV_8: (
        *_ONE_OF_THE_26,
        _swap(_WHITE),
        StoneDue(_WHITE),
        NumberDue(_WHITE, 8),
        _swap(_BLACK),
        *_fifth_move_by_proposals(),
        SIXTH_MOVE,
    ),
    Opening.TARAGUCHI_10: (
        StoneDue(_BLACK, Centre()),
        _swap(_WHITE),
        StoneDue(_WHITE, Inside(3)),
        _swap(_BLACK),
        StoneDue(_BLACK, Inside(5)),
        _swap(_WHITE),
        StoneDue(_WHITE, Inside(7)),
        ChoiceDue(
            _BLACK,
            {Choice.BLACK: _FIFTH_MOVE_AND_SWAP, Choice.WHITE: _FIFTH_MOVE_AND_SWAP},
            instead=_fifth_move_by_proposals(10),
        ),
        SIXTH_MOVE,
    ),
}
