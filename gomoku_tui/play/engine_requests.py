"""What to ask an engine in a match, and what to make of its answer."""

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
    """A quick look at full strength: for hints, draw offers and the choice of colour."""
    balance = not (round.colours_settled or round.choices_due)
    return Request(round.position, nodes=_VERDICT_NODES, avoid=round.barred_points, balance=balance)


def accepts_draw(round: Round, score: int) -> bool:
    """When it stands worse or, once a third of the board is full, no better."""
    crowded = 3 * len(round.position.stones) > round.setup.size**2
    return round.colours_settled and score < (_CLEARLY_BETTER if crowded else _CLEARLY_WORSE)


def on_the_clock(request: Request, match: Match) -> Request:
    """The request, with limits that end before the seat to act runs out of time."""
    if (left := match.time_left) is None:
        return request
    control, clocks = match.setup.time, match.round.clocks
    usable = max(1, left - _SPARE_MS)
    turn, bank = max(1, usable * 3 // 4), 0
    if control.bank:
        bank = max(1, clocks.banks[match.round.to_act] - clocks.spent - _SPARE_MS)
        turn = min(turn, bank // 5 + control.increment + 1)
    return replace(
        request,
        turn_ms=turn,
        bank_ms=bank,
        increment_ms=control.increment,
        grace_ms=min(request.grace_ms, max(usable - turn, _SPARE_MS // 2)),
    )
