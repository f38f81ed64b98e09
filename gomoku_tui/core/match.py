"""The whole state of a match. Scores, turn and outcome are derived from its rounds."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Final, Self

from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Setup

POINTS_PER_WIN: Final = 10


class MatchEnd(StrEnum):
    SCORE = "score"  # A player has the wins needed.
    ROUND_LIMIT = "round limit"  # The leader wins. With equal scores the match is drawn.
    ABANDONED = "abandoned"  # Its table was closed first.


@dataclass(frozen=True, slots=True)
class MatchOutcome:
    reason: MatchEnd
    winner: int | None = None  # A seat.


@dataclass(frozen=True, slots=True)
class Offer:
    """A request for a draw or an undo. An answer names its id, so it cannot fit a later one."""

    id: int  # The version of the match just after the offer.
    seat: int
    undo: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    setup: Setup
    rounds: tuple[Round, ...]
    offer: Offer | None = None
    unaccepted_offers: tuple[Offer, ...] = ()  # In this round.
    ready: int | None = None  # The seat that waits for the other, between rounds.
    paused: bool = False
    early_outcome: MatchOutcome | None = None  # An outcome that the rounds do not show.
    time: int = 0  # The match time in milliseconds at which the clocks were last read.
    number: int = 1  # Goes up with each rematch.
    version: int = 0  # Counts the events so far.
    turn: int = 0  # The version at which the board last changed. Never reused, even after undo.
    # The round as it stood before each undo since the last step. It is neither stored nor sent.
    undone: tuple[Round, ...] = field(default=(), compare=False)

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
    def draws(self) -> int:
        finished = [round for round in self.rounds if round.outcome]
        return len(finished) - sum(self.wins)

    @property
    def scores(self) -> tuple[int, int]:
        first, second = self.wins
        return first * POINTS_PER_WIN, second * POINTS_PER_WIN

    @property
    def outcome(self) -> MatchOutcome | None:
        """None while the match can go on."""
        if self.early_outcome or not self.round.outcome:
            return self.early_outcome
        first, second = self.wins
        leader = 0 if first > second else 1
        if max(first, second) >= self.setup.wins:
            return MatchOutcome(MatchEnd.SCORE, leader)
        max_rounds = self.setup.policy.max_rounds
        if max_rounds and len(self.rounds) >= max_rounds:
            return MatchOutcome(MatchEnd.ROUND_LIMIT, None if first == second else leader)
        return None

    @property
    def winner(self) -> int | None:
        outcome = self.outcome
        return outcome.winner if outcome else None

    @property
    def awaits_step(self) -> bool:
        """Whether `round.to_act` can move or choose now."""
        stopped = self.round.outcome or self.early_outcome or self.paused
        return not stopped and not self.setup.has_free_seat

    @property
    def clock_running(self) -> bool:
        return bool(self.setup.time) and bool(self.round.steps) and self.awaits_step

    @property
    def position_hidden(self) -> bool:
        """Nobody may think about a move while the clocks are stopped."""
        return self.paused and not all(self.setup.computers)

    @property
    def time_left(self) -> int | None:
        """How long the seat to act has, if its clock is running."""
        if not self.clock_running:
            return None
        return self.round.clocks.left(self.setup.time, self.round.to_act)

    def at(self, now: int) -> Self:
        """The match with its clocks read at a later match time."""
        left = self.time_left
        if left is None:
            return replace(self, time=now)
        elapsed = min(now - self.time, left)
        round = replace(self.round, clocks=self.round.clocks.after(elapsed))
        return replace(self.with_round(round), time=now)

    def with_round(self, round: Round) -> Self:
        """The match with its current round replaced."""
        return replace(self, rounds=(*self.rounds[:-1], round))
