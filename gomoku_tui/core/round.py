"""One game of a match: its steps, its clocks and who is to act."""

from dataclasses import dataclass, replace
from typing import Final, Self

from gomoku_tui.core.clock import Clocks
from gomoku_tui.core.decision import Choice, Decision, Declaration, NonMove, Proposals
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.plan import (
    ChoiceDue,
    Due,
    NumberDue,
    PickDue,
    Plan,
    ProposalsDue,
    StoneDue,
    proposals_due,
)
from gomoku_tui.core.point import PASS, Move, Point, all_points
from gomoku_tui.core.position import Position
from gomoku_tui.core.proposals import check_proposals
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Setup

_WHAT_IS_DUE: Final = {
    StoneDue: Reason.STONE_DUE,
    ChoiceDue: Reason.CHOICE_DUE,
    NumberDue: Reason.NUMBER_DUE,
    ProposalsDue: Reason.PROPOSALS_DUE,
    PickDue: Reason.PICK_DUE,
}


@dataclass(frozen=True, slots=True)
class Step:
    """A move or another decision, with the banks that an undo brings back."""

    seat: int
    decision: Decision
    banks: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Round:
    """A seat is 0 or 1 and belongs to a player for the whole match; its colour does not."""

    setup: Setup
    starter: int
    position: Position
    clocks: Clocks
    steps: tuple[Step, ...] = ()
    outcome: Outcome | None = None

    @classmethod
    def new(cls, setup: Setup, starter: int) -> Self:
        return cls(setup, starter, setup.first_position(), Clocks.full(setup.time))

    # What is due

    @property
    def plan(self) -> Plan:
        """What is left of the opening."""
        return self.setup.opening.plan_after(self.opening_decisions)

    @property
    def opening_decisions(self) -> list[Decision]:
        """From the empty board. Some ordinary moves may follow."""
        steps = self.steps[: self.setup.opening.max_steps]
        return [*self.setup.first_decisions(), *(step.decision for step in steps)]

    @property
    def due(self) -> Due:
        plan = self.plan
        return plan[0] if plan else StoneDue(self.position.to_move)

    @property
    def to_act(self) -> int:
        return self.seat_of(self.due.by)

    @property
    def choices_due(self) -> tuple[Choice, ...]:
        due = self.due
        if isinstance(due, ChoiceDue) and not self.outcome:
            return tuple(due.alternatives)
        return ()

    @property
    def barred_points(self) -> frozenset[Point]:
        """Where the opening does not let the next stone go."""
        due = self.due
        if isinstance(due, StoneDue) and due.area:
            return due.area.barred_points(self.position)
        if isinstance(due, PickDue):
            return frozenset(all_points(self.setup.size)).difference(due.points)
        return frozenset()

    # Seats and colours

    @property
    def colours_settled(self) -> bool:
        return not any(isinstance(due, ChoiceDue) for due in self.plan)

    @property
    def winner(self) -> int | None:
        if self.outcome and self.outcome.winner:
            return self.seat_of(self.outcome.winner)
        return None

    def seat_of(self, colour: Colour) -> int:
        """Who has a colour. Until one is chosen, the starter counts as Black."""
        black = self.starter
        for step in self.steps[: self.setup.opening.max_steps]:
            if step.decision is Choice.BLACK:
                black = step.seat
            elif step.decision is Choice.WHITE:
                black = 1 - step.seat
        return black if colour is Colour.BLACK else 1 - black

    def colour_of(self, seat: int) -> Colour:
        return Colour.BLACK if seat == self.seat_of(Colour.BLACK) else Colour.WHITE

    @property
    def clocks_have_started(self) -> bool:
        """In a live game the first stone only starts them: it costs no time and earns none."""
        return bool(self.steps) or self.setup.is_slow

    def has_acted(self, seat: int) -> bool:
        return any(step.seat == seat for step in self.steps)

    # Changes

    def decide(self, decision: Decision) -> Self:
        match decision:
            case Choice():
                return self.choose(decision)
            case Declaration(count):
                return self.declare(count)
            case Proposals(points):
                return self.propose(points)
            case Point() if isinstance(self.due, PickDue):
                return self.pick(decision)
            case _:
                return self.play(decision)

    def play(self, move: Move) -> Self:
        position = self.position.play(move)
        self._check_opening(move)
        return replace(self._after(move), position=position, outcome=position.outcome)

    def choose(self, choice: Choice) -> Self:
        if choice not in self.choices_due:
            raise Refusal(Reason.NO_SUCH_CHOICE)
        return self._after(choice)

    def declare(self, count: int) -> Self:
        due = self.due
        if not isinstance(due, NumberDue):
            raise _wrong_step(due)
        if count not in range(1, due.most + 1):
            raise Refusal(Reason.BAD_NUMBER)
        return self._after(Declaration(count))

    def propose(self, points: tuple[Point, ...]) -> Self:
        due = proposals_due(self.due)
        if not due:
            raise _wrong_step(self.due)
        if len(points) != due.count:
            raise Refusal(Reason.WRONG_COUNT)
        check_proposals(self.position, points)
        return self._after(Proposals(points))

    def pick(self, point: Point) -> Self:
        due = self.due
        if not isinstance(due, PickDue):
            raise _wrong_step(due)
        if point not in due.points:
            raise Refusal(Reason.NOT_PROPOSED, point)
        return replace(self._after(point), position=self.position.play(point))

    def lost_by(self, seat: int, termination: Termination) -> Self:
        winner = self.colour_of(seat).other
        return replace(self, outcome=Outcome(termination, winner))

    def undone_for(self, seat: int) -> Self:
        """The round as it stood when the seat began its latest step."""
        if self.outcome and not self.outcome.termination.by_a_move:
            raise Refusal(Reason.ROUND_OVER)
        position = self.position
        steps = list(self.steps)
        while steps:
            step = steps.pop()
            if not isinstance(step.decision, NonMove):
                position = position.undo()
            elif isinstance(step.decision, Choice) and not self.setup.policy.undo_choice:
                raise Refusal(Reason.COLOURS_SETTLED)
            if step.seat == seat:
                return replace(
                    self,
                    position=position,
                    steps=tuple(steps),
                    clocks=Clocks(step.banks),
                    outcome=None,
                )
        raise Refusal(Reason.NOTHING_TO_UNDO)

    def _check_opening(self, move: Move) -> None:
        plan = self.plan
        if not plan:
            return
        due = plan[0]
        if not isinstance(due, StoneDue):
            raise _wrong_step(due)
        if move == PASS:
            raise Refusal(Reason.NO_PASSING_YET)
        if due.area and move in due.area.barred_points(self.position):
            raise Refusal(due.area.refusal, move)

    def _after(self, decision: Decision) -> Self:
        step = Step(self.to_act, decision, self.clocks.banks)
        clocks = self.clocks
        if self.clocks_have_started:
            clocks = clocks.pressed(self.setup.time, step.seat)
        return replace(self, steps=(*self.steps, step), clocks=clocks)


def _wrong_step(due: Due) -> Refusal:
    return Refusal(_WHAT_IS_DUE[type(due)])
