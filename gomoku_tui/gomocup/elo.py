"""Elo and the sequential test (SPRT). The unit is a pair of games, since both share an opening."""

from collections.abc import Sequence
from math import log, log10, sqrt
from statistics import NormalDist, fmean
from typing import Final

ERROR_RATE: Final = 0.05
DECISIVE: Final = log((1 - ERROR_RATE) / ERROR_RATE)  # The log-likelihood ratio that ends a test.
_Z_SCORE: Final = NormalDist().inv_cdf(1 - ERROR_RATE / 2)


def elo_and_error(pairs: Sequence[float]) -> tuple[float, float]:
    """From each pair's score, 0 to 1. The error is half of the 95% interval."""
    # Winning every game would be infinite Elo, so a score stays half a game away from 0 and 1.
    half_a_game = 1 / (4 * len(pairs))

    def finite_elo(score: float) -> float:
        return _elo(min(max(score, half_a_game), 1 - half_a_game))

    mean = fmean(pairs)
    margin = _Z_SCORE * sqrt(_variance(pairs) / len(pairs))
    interval = finite_elo(mean + margin) - finite_elo(mean - margin)
    return finite_elo(mean), interval / 2


def log_likelihood_ratio(pairs: Sequence[float], elo0: float, elo1: float) -> float:
    """Above `DECISIVE`, the gain is `elo1` rather than `elo0`. Below its negative, it is `elo0`."""
    score0 = _expected_score(elo0)
    score1 = _expected_score(elo1)
    above_midpoint = fmean(pairs) - (score0 + score1) / 2
    return len(pairs) * (score1 - score0) * above_midpoint / _variance(pairs)


def _variance(pairs: Sequence[float]) -> float:
    # One won and one lost pair are added, so that a few equal results are not taken as certain.
    mean = fmean(pairs)
    return fmean((score - mean) ** 2 for score in [*pairs, 0, 1])


def _elo(score: float) -> float:
    return 400 * log10(score / (1 - score))


def _expected_score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))
