"""The whole state of a match. Scores, turn and winner are derived from its rounds."""

from dataclasses import dataclass, replace
from typing import Final, Self

from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Setup

POINTS_PER_WIN: Final = 10


@dataclass(frozen=True, slots=True)
class Offer:
    """A request for a draw or an undo. An answer names its id, so it cannot fit a later one."""

    id: int  # The version that it made.
    seat: int
    undo: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    setup: Setup
    rounds: tuple[Round, ...]
    offer: Offer | None = None
    unheeded: tuple[Offer, ...] = ()  # This round's offers, but for those that were accepted.
    ready: int | None = None  # The seat that waits for the other, between rounds.
    paused: bool = False
    time: int = 0  # The match time in milliseconds at which the clocks were last read.
    number: int = 1  # Goes up with each rematch.
    version: int = 0  # Counts the events so far.
    turn: int = 0  # The version at which the board last changed. Never reused, even after undo.

    @classmethod
    def new(cls, setup: Setup) -> Self:
        return cls(setup, (Round.new(setup, setup.first),))

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def wins(self) -> tuple[int, int]:
        winners = [round.winner for round in self.rounds]
        return winners.count(0), winners.count(1)

    @property
    def scores(self) -> tuple[int, int]:
        return self.wins[0] * POINTS_PER_WIN, self.wins[1] * POINTS_PER_WIN

    @property
    def winner(self) -> int | None:
        return self.wins.index(self.setup.wins) if self.setup.wins in self.wins else None

    @property
    def clock_running(self) -> bool:
        under_way = bool(self.round.steps) and not self.round.outcome
        return bool(self.setup.time) and under_way and not self.paused

    @property
    def time_left(self) -> int | None:
        """How long the seat to act has, if its clock is running."""
        if not self.clock_running:
            return None
        return self.round.clocks.left(self.setup.time, self.round.to_act)

    def at(self, now: int) -> Self:
        """The match with its clocks read at a later match time."""
        if (left := self.time_left) is None:
            return replace(self, time=now)
        clocks = self.round.clocks.after(min(now - self.time, left))
        return replace(self.with_round(replace(self.round, clocks=clocks)), time=now)

    def with_round(self, round: Round) -> Self:
        return replace(self, rounds=(*self.rounds[:-1], round))
