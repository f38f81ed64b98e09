"""The whole state of a match. Scores, turn and outcome are derived from its rounds."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Final, Self

from gomoku_tui.core.round import Round
from gomoku_tui.core.setup import Setup

POINTS_PER_WIN: Final = 10
COUNTDOWN_MS: Final = 60_000


class MatchEnd(StrEnum):
    SCORE = "score"  # A player has the wins needed.
    ROUND_LIMIT = "round limit"  # The leader wins. With equal scores the match is drawn.
    LEFT = "left"  # The loser left the table.
    ABSENCE = "absence"  # The loser stayed away.
    NOT_READY = "not ready"  # The loser was not ready for the next round in time.
    ABANDONED = "abandoned"  # Its table was closed first, and nobody is to blame.
    ADJUDICATED = "adjudicated"  # By a server's admin, or a tournament's organiser.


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
    # The milliseconds left for a round's first step, or to get ready for it. It is not stored.
    countdown: int | None = field(default=None, compare=False)

    @classmethod
    def new(cls, setup: Setup) -> Self:
        return cls(setup, (Round.new(setup, setup.first),)).with_new_countdown()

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
        if self.setup.single_game:
            return MatchOutcome(MatchEnd.SCORE, self.round.winner)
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
    def has_begun(self) -> bool:
        return any(round.steps or round.outcome for round in self.rounds)

    @property
    def awaits_step(self) -> bool:
        """Whether `round.to_act` can move or choose now."""
        stopped = self.round.outcome or self.early_outcome or self.paused
        return not stopped and not self.setup.has_free_seat

    @property
    def clock_running(self) -> bool:
        return bool(self.setup.time) and self.round.clocks_have_started and self.awaits_step

    @property
    def position_hidden(self) -> bool:
        """Nobody may think about a move in a pause that they chose."""
        return self.paused and self.setup.policy.pause and not all(self.setup.computers)

    @property
    def time_left(self) -> int | None:
        """How long the seat to act has, if its clock is running."""
        if not self.clock_running:
            return None
        return self.round.clocks.left(self.setup.time, self.round.to_act)

    @property
    def until_deadline(self) -> int | None:
        """How long until a clock or the countdown runs out, if either is running."""
        if self.countdown is None or self.paused:
            return self.time_left
        return self.countdown

    def is_waiting_for(self, seat: int) -> bool:
        """For a step, or to get ready for the next round."""
        if self.early_outcome or self.setup.has_free_seat:
            return False
        if self.round.outcome:
            return self.ready == 1 - seat
        return self.round.to_act == seat

    def at(self, now: int) -> Self:
        """The match with its clocks read at a later match time."""
        left = self.until_deadline
        if left is None:
            return replace(self, time=now)
        return replace(self._charged(min(now - self.time, left)), time=now)

    def refunded(self, milliseconds: int) -> Self:
        """The match with time given back to whoever is due, at most all that this turn took."""
        if self.until_deadline is None:
            return self
        if self.countdown is None:
            return self._charged(-min(milliseconds, self.round.clocks.spent))
        return self._charged(-min(milliseconds, COUNTDOWN_MS - self.countdown))

    def with_new_countdown(self) -> Self:
        """The countdown starts if the match waits for something that no clock covers."""
        setup = self.setup
        has_countdowns = setup.time and setup.policy.countdowns and not setup.has_free_seat
        awaits_first_step = not self.round.steps and not self.round.outcome
        is_waiting = not self.outcome and (awaits_first_step or self.ready is not None)
        return replace(self, countdown=COUNTDOWN_MS if has_countdowns and is_waiting else None)

    def _charged(self, elapsed: int) -> Self:
        if self.countdown is not None:
            return replace(self, countdown=self.countdown - elapsed)
        return self.with_round(replace(self.round, clocks=self.round.clocks.after(elapsed)))

    def with_round(self, round: Round) -> Self:
        """The match with its current round replaced."""
        return replace(self, rounds=(*self.rounds[:-1], round))
