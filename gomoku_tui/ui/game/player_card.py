"""A player's name, colour, score and clock."""

from math import ceil
from typing import Any, Final, NamedTuple

from textual.app import App
from textual.content import Content

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import colour_name, full_names, points
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import hours_text
from gomoku_tui.play.seat import Seat
from gomoku_tui.ui.widgets.match_view import MatchView, spread, swatch

TICK_SECONDS: Final = 0.1
_MIN_TICK_MS: Final = 100
_MINUTE_MS: Final = 60_000
_LOW_MS: Final = 20_000
_SCORE_WIDTH: Final = 7


class ClockReading(NamedTuple):
    text: str = ""
    low: bool = False


class PlayerLines:
    """A player as the viewer sees them now, on two lines, on one or on half of one."""

    def __init__(self, app: App[Any], match: Match, seat: int, viewer: Seat) -> None:
        round = match.round
        is_under_way = not round.outcome and not match.setup.has_free_seat
        on_turn = is_under_way and round.to_act == seat
        self._name = Content.styled(full_names(match.setup)[seat], "bold" if on_turn else "")
        self._pointer = Content.styled("▸" if on_turn else " ", "bold $primary")
        has_score = not match.setup.single_game
        self._points = points(match.scores[seat]) if has_score else ""
        self._short_score = f"[{match.scores[seat]}]" if has_score else ""
        self._stone = Content(" ? ")
        self._colour = _("Undecided")
        if round.colours_settled:
            self._stone = swatch(app, round.colour_of(seat))
            self._colour = colour_name(round.colour_of(seat))
        if seat == viewer.number and match.setup.policy.needs_consent:
            self._colour = _("{colour} (you)").format(colour=self._colour)
        reading = clock_reading(_as_of_now(match, viewer), seat)
        clock_style = "bold" if on_turn else ""
        if reading.low:
            clock_style = "bold reverse $error"
        self._clock = Content.styled(reading.text, clock_style)

    def two_lines(self, width: int) -> list[Content]:
        above = Content(" ").join([self._pointer, self._stone, self._name])
        below = Content.styled(self._colour, "$muted").pad_left(6)
        score = Content.styled(self._points, "$muted")
        if not self._clock:
            return [above.truncate(width, ellipsis=True), spread(below, score, width)]
        return [spread(above, self._clock, width), spread(below, score, width)]

    def one_line(self, width: int) -> Content:
        left = Content(" ").join([self._pointer, self._stone, self._name])
        score = Content.styled(self._points, "$muted").right(_SCORE_WIDTH)
        return spread(left, Content(" ").join(filter(None, [self._clock, score])), width)

    def half_line(self, width: int) -> Content:
        score = Content.styled(self._short_score, "$muted")
        right = Content(" ").join(filter(None, [score, self._clock]))
        left = Content(" ").join([self._stone, self._name])
        return spread(left, right, width)


class PlayerCard(MatchView):
    """One player in a dialog. The clock ticks by itself."""

    def __init__(self, match: Match, seat: int, viewer: Seat) -> None:
        super().__init__(match)
        self._seat = seat
        self._viewer = viewer

    def on_mount(self) -> None:
        if self.match.setup.time:
            self.set_interval(TICK_SECONDS, self.redraw)

    def draw(self) -> list[Content]:
        player = PlayerLines(self.app, self.match, self._seat, self._viewer)
        if self.size.height == 1:
            return [player.one_line(self.size.width)]
        return player.two_lines(self.size.width)


def _as_of_now(match: Match, viewer: Seat) -> Match:
    """Now is later than the match's last update."""
    return match.at(max(viewer.now(), match.time))


def until_next_reading(match: Match, viewer: Seat) -> int:
    """The milliseconds until the running clock shows another second."""
    match = _as_of_now(match, viewer)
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
