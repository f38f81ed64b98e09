"""What a match says about strength. The unit is a pair of games, since both share an opening."""

from collections.abc import Sequence
from math import log, log10, sqrt
from statistics import NormalDist, fmean
from typing import Final

ERROR_RATE: Final = 0.05
DECISIVE: Final = log((1 - ERROR_RATE) / ERROR_RATE)
_SPREAD: Final = NormalDist().inv_cdf(1 - ERROR_RATE / 2)


def elo_and_error(pairs: Sequence[float]) -> tuple[float, float]:
    """From each pair's score, 0 to 1. The error is half of the 95% interval."""
    mean, margin = fmean(pairs), _SPREAD * sqrt(_variance(pairs) / len(pairs))
    # A clean sweep would be infinite: take it as half a game short of one.
    least = 1 / (4 * len(pairs))
    low, middle, high = (_elo(min(max(mean + m, least), 1 - least)) for m in (-margin, 0, margin))
    return middle, (high - low) / 2


def log_likelihood_ratio(pairs: Sequence[float], null: float, hoped: float) -> float:
    """Past `DECISIVE`, the gain is `hoped` Elo rather than `null`; past its negative, it is not."""
    low, high = _score(null), _score(hoped)
    return len(pairs) * (high - low) * (2 * fmean(pairs) - low - high) / (2 * _variance(pairs))


def _variance(pairs: Sequence[float]) -> float:
    # One won and one lost pair are added, so that a few equal results are not taken as certain.
    mean = fmean(pairs)
    return fmean((score - mean) ** 2 for score in [*pairs, 0, 1])


def _elo(score: float) -> float:
    return 400 * log10(score / (1 - score))


def _score(elo: float) -> float:
    return 1 / (1 + 10 ** (-elo / 400))
