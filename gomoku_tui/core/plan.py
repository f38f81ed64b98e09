"""A plan is a sequence that says what is due, from whom and where.

A player is named by the colour that they hold at that moment. Until a colour is chosen, the player
who starts the round holds Black.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from gomoku_tui.core.area import Area
from gomoku_tui.core.decision import Choice, Decision, Declaration, NonMove, Proposals
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Move, Point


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
    instead: "Plan" = ()  # The player may begin this, and make no choice.


@dataclass(frozen=True, slots=True)
class NumberDue:
    by: Colour
    most: int


@dataclass(frozen=True, slots=True)
class ProposalsDue:
    by: Colour
    count: int = 0  # 0 until it is declared.


@dataclass(frozen=True, slots=True)
class PickDue:
    """One of the proposals becomes the next stone."""

    by: Colour
    points: tuple[Point, ...] = ()  # Empty until they are proposed.


Due = StoneDue | ChoiceDue | NumberDue | ProposalsDue | PickDue
Plan = tuple[Due, ...]


def advanced(plan: Plan, decision: Decision) -> Plan:
    """What is left after the answer to the first step."""
    due = plan[0]
    rest = plan[1:]
    if not isinstance(due, ChoiceDue):
        return tuple(_completed(later, decision) for later in rest)
    if isinstance(decision, Choice):
        return due.alternatives.get(decision, ()) + rest
    return advanced(due.instead + rest, decision) if due.instead else rest


def _completed(due: Due, decision: Decision) -> Due:
    match due, decision:
        case ProposalsDue() as proposals, Declaration(count):
            return replace(proposals, count=count)
        case PickDue() as pick, Proposals(points):
            return replace(pick, points=points)
    return due


def everything_in(plan: Plan) -> Iterator[Due]:
    for due in plan:
        yield due
        if isinstance(due, ChoiceDue):
            for branch in (*due.alternatives.values(), due.instead):
                yield from everything_in(branch)


def in_order(
    plan: Plan, moves: Iterable[Move], non_moves: Iterable[NonMove]
) -> Iterator[tuple[Due, Decision | None]]:
    """The steps of a recorded opening, which lists its moves apart from the rest.

    A step that the record leaves out is None. It ends with the plan or with the record.
    """
    moves_left = list(moves)
    others_left = list(non_moves)
    while plan and (moves_left or others_left):
        due = plan[0]
        decision: Decision | None = None
        if isinstance(due, StoneDue | PickDue):
            if not moves_left:
                return
            decision = moves_left.pop(0)
        elif others_left and _answers(others_left[0], due):
            decision = others_left.pop(0)
        yield due, decision
        plan = advanced(plan, decision or Choice(due.by))


def _answers(decision: NonMove, due: Due) -> bool:
    match decision:
        case Choice():
            return isinstance(due, ChoiceDue)
        case Declaration():
            return isinstance(due, NumberDue)
        case Proposals():
            return proposals_due(due) is not None


def proposals_due(due: Due) -> ProposalsDue | None:
    """Those that must be made now, or that may be made instead of a choice."""
    if isinstance(due, ChoiceDue) and due.instead:
        due = due.instead[0]
    return due if isinstance(due, ProposalsDue) else None
