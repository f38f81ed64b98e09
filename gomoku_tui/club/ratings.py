"""Glicko-2, with a rating period for each game."""

import math
from typing import Final, NamedTuple

import glicko2

from gomoku_tui.core.clock import DAY_MS
from gomoku_tui.core.match import Match
from gomoku_tui.core.round import Round

_SCALE: Final = 173.7178  # From Glicko-2's own units to rating points.
_FIRST_DEVIATION: Final = 350.0
_PROVISIONAL_DEVIATION: Final = 110.0
_IDLE_PERIOD_MS: Final = 5 * DAY_MS  # A settled rating is provisional again after about a year.


class Rating(NamedTuple):
    value: float = 1500.0
    deviation: float = _FIRST_DEVIATION
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        return self.deviation > _PROVISIONAL_DEVIATION

    def after_idle(self, milliseconds: int) -> "Rating":
        periods = max(0, milliseconds) / _IDLE_PERIOD_MS
        deviation = math.hypot(self.deviation, _SCALE * self.volatility * math.sqrt(periods))
        return self._replace(deviation=min(deviation, _FIRST_DEVIATION))

    def after(self, games: "list[tuple[Rating, float]]") -> "Rating":
        """Each game is the opponent's rating, and one's own score: 1, 0.5 or 0."""
        player = _Player(*self)
        player.update_player(
            [opponent.value for opponent, _score in games],
            [opponent.deviation for opponent, _score in games],
            [score for _opponent, score in games],
        )
        return Rating(player.rating, player.rd, player.vol)


class _Player(glicko2.Player):  # type: ignore[misc]
    def _f(self, x: float, delta: float, v: float, a: float) -> float:
        """Step 5 of Glickman's paper. The library has the rating here, in the deviation's place."""
        variance = (self.rd / _SCALE) ** 2 + v + math.exp(x)
        return float(
            math.exp(x) * (delta**2 - variance) / (2 * variance**2) - (x - a) / self._tau**2
        )


def rated_scores(match: Match) -> dict[int, float]:
    """Seat 0's score in each round that counts, by the round's index."""
    if not match.setup.rated:
        return {}
    scores = {}
    for index, round in enumerate(match.rounds):
        winner = round.winner if round.outcome else match.winner  # A forfeit cuts a round short.
        if winner is not None and not _is_no_show(round, 1 - winner):
            scores[index] = 1.0 - winner
        elif winner is None and round.outcome:
            scores[index] = 0.5
    return scores


def _is_no_show(round: Round, loser: int) -> bool:
    is_forfeit = not round.outcome or round.outcome.termination.by_waiting
    return is_forfeit and not round.has_acted(loser)
