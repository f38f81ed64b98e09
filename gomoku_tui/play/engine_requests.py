"""What to ask an engine in a match, and how to use its answer."""

from dataclasses import replace
from typing import Final

from gomoku_tui.core.match import Match
from gomoku_tui.core.round import Round
from gomoku_tui.gomocup.request import Request

_VERDICT_NODES: Final = 300_000
_CLEARLY_WORSE: Final = -150
_CLEARLY_BETTER: Final = 150
_SPARE_MS: Final = 150  # For the move to reach the table, or a hung engine to be noticed.


def verdict_request(round: Round) -> Request:
    """A short search at full strength: for hints, draw offers and the choice of colour."""
    balance = not round.colours_settled and not round.choices_due
    return Request(round.position, nodes=_VERDICT_NODES, avoid=round.barred_points, balance=balance)


def accepts_draw(round: Round, score: int) -> bool:
    """When it stands worse or, once a third of the board is full, no better."""
    if round.plan:
        return False
    is_crowded = 3 * len(round.position.stones) > round.setup.size**2
    threshold = _CLEARLY_BETTER if is_crowded else _CLEARLY_WORSE
    return score < threshold


def on_the_clock(request: Request, match: Match) -> Request:
    """The request, with limits that end before the seat to act runs out of time."""
    time_left = match.time_left
    if time_left is None:
        return request
    control = match.setup.time
    usable_ms = max(1, time_left - _SPARE_MS)
    turn_ms = max(1, usable_ms * 3 // 4)
    bank_ms = 0
    if control.bank:
        clocks = match.round.clocks
        bank_left = clocks.banks[match.round.to_act] - clocks.spent
        bank_ms = max(1, bank_left - _SPARE_MS)
        turn_ms = min(turn_ms, bank_ms // 5 + control.increment + 1)
    max_grace_ms = max(usable_ms - turn_ms, _SPARE_MS // 2)
    return replace(
        request,
        turn_ms=turn_ms,
        bank_ms=bank_ms,
        increment_ms=control.increment,
        grace_ms=min(request.grace_ms, max_grace_ms),
    )
