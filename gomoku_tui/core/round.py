"""One game of a match: its steps, its clocks and who is to act."""

from dataclasses import dataclass, replace
from typing import Final, Self

from gomoku_tui.core.clock import Clocks
from gomoku_tui.core.lines import Colour
from gomoku_tui.core.opening import Choice, Phase, barred_points, check_move, choices_due, phase_of
from gomoku_tui.core.outcome import Outcome, Termination
from gomoku_tui.core.point import Move, Point
from gomoku_tui.core.position import Position
from gomoku_tui.core.refusal import Reason, Refusal
from gomoku_tui.core.setup import Setup

_OPENING_STEPS: Final = 7  # Swap2 has five stones and two choices.


@dataclass(frozen=True, slots=True)
class Step:
    """A move or a colour choice, with the banks that an undo brings back."""

    seat: int
    decision: Move | Choice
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

    @property
    def phase(self) -> Phase:
        deeds = (step.decision for step in self.steps[:_OPENING_STEPS])
        choices = tuple(decision for decision in deeds if isinstance(decision, Choice))
        return phase_of(self.setup.opening, len(self.position.moves), choices)

    @property
    def choices_due(self) -> tuple[Choice, ...]:
        return () if self.outcome else choices_due(self.setup.opening, self.phase)

    @property
    def barred_points(self) -> frozenset[Point]:
        return barred_points(self.setup.opening, self.phase, self.position)

    @property
    def colours_settled(self) -> bool:
        return self.phase in (Phase.CENTRE, Phase.OUTSIDE, Phase.PLAY)

    @property
    def to_act(self) -> int:
        match self.phase:
            case Phase.LAY_THREE | Phase.CHOOSE_AGAIN:
                return self.starter
            case Phase.CHOOSE | Phase.LAY_TWO:
                return 1 - self.starter
            case _:
                return self.seat_of(self.position.to_move)

    @property
    def winner(self) -> int | None:
        return self.seat_of(self.outcome.winner) if self.outcome and self.outcome.winner else None

    def seat_of(self, colour: Colour) -> int:
        """Who has a colour. Until one is chosen, the starter counts as Black."""
        black = self.starter
        for step in self.steps[:_OPENING_STEPS]:
            if step.decision is Choice.BLACK:
                black = step.seat
            elif step.decision is Choice.WHITE:
                black = 1 - step.seat
        return black if colour is Colour.BLACK else 1 - black

    def colour_of(self, seat: int) -> Colour:
        return Colour.BLACK if seat == self.seat_of(Colour.BLACK) else Colour.WHITE

    def play(self, move: Move) -> Self:
        position = self.position.play(move)
        check_move(self.setup.opening, self.phase, self.position, move)
        return replace(self._after(move), position=position, outcome=position.outcome)

    def choose(self, choice: Choice) -> Self:
        if choice not in self.choices_due:
            raise Refusal(Reason.NO_SUCH_CHOICE)
        return self._after(choice)

    def lost_by(self, seat: int, termination: Termination) -> Self:
        return replace(self, outcome=Outcome(termination, self.colour_of(seat).other))

    def undone_for(self, seat: int) -> Self:
        """The round as it stood when the seat began its latest step."""
        if self.outcome and not self.outcome.termination.by_a_move:
            raise Refusal(Reason.ROUND_OVER)
        position = self.position
        for index, step in reversed(list(enumerate(self.steps))):
            if not isinstance(step.decision, Choice):
                position = position.undo()
            elif self.setup.networked:
                raise Refusal(Reason.COLOURS_SETTLED)
            if step.seat == seat:
                steps, clocks = self.steps[:index], Clocks(step.banks)
                return replace(self, position=position, steps=steps, clocks=clocks, outcome=None)
        raise Refusal(Reason.NOTHING_TO_UNDO)

    def _after(self, decision: Move | Choice) -> Self:
        step = Step(self.to_act, decision, self.clocks.banks)
        # The first stone only starts the clocks: it costs no time and earns none.
        clocks = self.clocks.pressed(self.setup.time, step.seat) if self.steps else self.clocks
        return replace(self, steps=(*self.steps, step), clocks=clocks)
