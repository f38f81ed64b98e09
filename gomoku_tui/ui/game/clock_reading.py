"""What a clock shows, and when that next changes."""

from math import ceil
from typing import Final, NamedTuple

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import hours_text
from gomoku_tui.play.seat import Seat

_MIN_TICK_MS: Final = 100
_MINUTE_MS: Final = 60_000
_LOW_MS: Final = 20_000


class ClockReading(NamedTuple):
    text: str = ""
    low: bool = False


def as_of_now(match: Match, viewer: Seat) -> Match:
    """Now is later than the match's last update."""
    return match.at(max(viewer.now(), match.time))


def until_next_reading(match: Match, viewer: Seat) -> int:
    """The milliseconds until the running clock shows another second."""
    match = as_of_now(match, viewer)
    if match.countdown is not None:
        return max(_MIN_TICK_MS, match.countdown % 1000 or 1000)
    clocks = match.round.clocks
    control = match.setup.time
    limits = [control.per_move] if control.per_move else []
    if control.bank:
        limits.append(clocks.banks[match.round.to_act])
    unit = _MINUTE_MS if control.days else 1000
    waits = [(limit - clocks.spent) % unit or unit for limit in limits]
    return max(_MIN_TICK_MS, min(waits, default=1000))


def clock_reading(match: Match, seat: int) -> ClockReading:
    control = match.setup.time
    clocks = match.round.clocks
    on_turn = match.round.to_act == seat
    spent = clocks.spent if on_turn else 0
    parts = []
    low = False
    if control.bank:
        left = clocks.banks[seat] - spent
        minutes, seconds = divmod(ceil(left / 1000), 60)
        parts.append(f"{minutes}:{seconds:02}")
        low = left <= min(_LOW_MS, control.bank // 3)
    if match.countdown is not None and match.is_waiting_for(seat):
        parts.append(_seconds(match.countdown))
        low = low or match.countdown <= _LOW_MS
    elif control.per_move and on_turn:
        left = control.per_move - spent
        parts.append(_time_for_move(left) if control.days else _seconds(left))
        low = low or left <= min(_LOW_MS // 2, control.per_move // 3)
    return ClockReading(" ".join(parts), low)


def _time_for_move(milliseconds: int) -> str:
    """In a slow game."""
    minutes = ceil(milliseconds / _MINUTE_MS)
    if minutes < 60:
        return _("{minutes} min").format(minutes=minutes)
    return hours_text(ceil(minutes / 60))


def _seconds(milliseconds: int) -> str:
    return _("{seconds}s").format(seconds=ceil(milliseconds / 1000))
