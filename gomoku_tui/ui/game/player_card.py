"""A player's name, colour, score and clock."""

from math import ceil
from typing import Final, NamedTuple

from textual.content import Content
from textual.reactive import reactive

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import colour_name, full_names
from gomoku_tui.i18n.language import _
from gomoku_tui.play.seat import Seat
from gomoku_tui.ui.widgets.match_view import MatchView, spread, swatch

_LOW_MS: Final = 20_000
_TICK_SECONDS: Final = 0.1


class ClockReading(NamedTuple):
    text: str = ""
    low: bool = False


class PlayerCard(MatchView):
    """Two lines in the panel, or one in a small terminal. It ticks by itself between updates."""

    reading = reactive(ClockReading(), init=False)

    def __init__(self, match: Match, seat: int, viewer: Seat) -> None:
        super().__init__(match)
        self._seat = seat
        self._now = viewer.now
        self._is_you = seat == viewer.number and match.setup.policy.needs_consent

    def on_mount(self) -> None:
        if self.match.setup.time:
            self.set_interval(_TICK_SECONDS, self._read_clock)
        self._read_clock()

    def watch_match(self) -> None:
        self._read_clock()

    def render(self) -> Content:
        width = self.size.width
        name = full_names(self.match.setup)[self._seat]
        name_style = "bold $primary" if self._on_turn else ""
        score = Content.styled(str(self.match.scores[self._seat]), "bold")
        if self.size.height == 1:
            right = Content(" ").join(filter(None, [score, self._clock()]))
            return spread(Content.assemble(self._stone(), (name, name_style)), right, width)
        above = Content.assemble(self._stone(), " ", (name, name_style))
        pointer = " ▸  " if self._on_turn else "    "
        below = Content.assemble((pointer, "$primary"), (self._colour_name(), "$muted"))
        return Content("\n").join(
            [spread(above, score, width), spread(below, self._clock(), width)]
        )

    @property
    def _on_turn(self) -> bool:
        return self.match.round.to_act == self._seat and not self.match.round.outcome

    def _stone(self) -> Content:
        round = self.match.round
        if not round.colours_settled:
            return Content(" ? ")
        return swatch(self.app, round.colour_of(self._seat))

    def _colour_name(self) -> str:
        round = self.match.round
        name = colour_name(round.colour_of(self._seat)) if round.colours_settled else _("Undecided")
        return _("{colour} (you)").format(colour=name) if self._is_you else name

    def _clock(self) -> Content:
        if self.reading.low:
            return Content.styled(self.reading.text, "bold reverse $error")
        return Content.styled(self.reading.text, "bold" if self._on_turn else "")

    def _read_clock(self) -> None:
        match = self.match.at(max(self._now(), self.match.time))
        self.reading = clock_reading(match, self._seat)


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
    if control.per_move and on_turn:
        left = control.per_move - spent
        parts.append(_("{seconds}s").format(seconds=ceil(left / 1000)))
        low = low or left <= min(_LOW_MS // 2, control.per_move // 3)
    return ClockReading(" ".join(parts), low)
