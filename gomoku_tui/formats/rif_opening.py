"""The opening of a RIF game, from the name of its rule and from its `swap` and `alt`."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

from gomoku_tui.core.decision import Choice, Decision, Declaration, NonMove, Proposals
from gomoku_tui.core.opening import Opening
from gomoku_tui.core.plan import ChoiceDue, NumberDue, PickDue, StoneDue, advanced, proposals_due
from gomoku_tui.core.point import Move, Point

_NAME_PATTERNS: Final = {
    Opening.SOOSYRV_8: r"soos.{1,2}rv\W*8",
    Opening.TARAGUCHI_10: r"taraguchi\W*10",
    Opening.YAMAGUCHI: r"yamaguchi",
    Opening.RIF: r"\brif\b",
    Opening.SWAP2: r"swap\W*2",
}
_FIFTH: Final = 4


@lru_cache(maxsize=256)
def opening_named(rule_name: str) -> Opening:
    for opening, pattern in _NAME_PATTERNS.items():
        if re.search(pattern, rule_name, re.IGNORECASE):
            return opening
    return Opening.FREE


def read_choices(
    opening: Opening, moves: Sequence[Move], swaps: str, unpicked: Sequence[Move]
) -> Iterator[NonMove]:
    """`swaps` has a character for each chance to swap. What is not recorded is left out."""
    marks = iter(swaps.strip().upper())
    offered = [*moves[_FIFTH : _FIFTH + 1], *unpicked]
    proposals = Proposals(tuple(point for point in offered if isinstance(point, Point)))
    stones = iter(moves)
    plan = opening.plan
    while plan:
        due = plan[0]
        decision: Decision | None = None
        if isinstance(due, StoneDue | PickDue):
            decision = next(stones, None)
            if not decision:
                return
        elif isinstance(due, ChoiceDue) and not (proposals_due(due) and unpicked):
            choice_by_mark = {"-": Choice(due.by), "R": Choice(due.by.other)}
            decision = choice_by_mark.get(next(marks, ""))
        elif proposals.points:
            is_number = isinstance(due, NumberDue)
            decision = Declaration(len(proposals.points)) if is_number else proposals
        if isinstance(decision, NonMove):
            yield decision
        plan = advanced(plan, decision or Choice(due.by))
