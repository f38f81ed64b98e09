"""A player's name, colour, score and clock."""

from math import ceil
from typing import Final

from textual.content import Content
from textual.reactive import reactive

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import colour_name, full_names
from gomoku_tui.i18n.language import _
from gomoku_tui.play.seat import Seat
from gomoku_tui.ui.widgets.match_view import MatchView, spread, swatch

_LOW_MS: Final = 20_000
_TICK_SECONDS: Final = 0.1


class PlayerCard(MatchView):
    """Two lines in the panel, or one in a small terminal. It ticks by itself between updates."""

    reading = reactive(("", False), init=False)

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
        round, (time, low) = self.match.round, self.reading
        on_turn = round.to_act == self._seat and not round.outcome
        colour = round.colour_of(self._seat)
        stone = swatch(self.app, colour) if round.colours_settled else Content(" ? ")
        name = (full_names(self.match.setup)[self._seat], "bold $primary" if on_turn else "")
        score = Content.styled(str(self.match.scores[self._seat]), "bold")
        clock = Content.styled(time, "bold reverse $error" if low else "bold" if on_turn else "")
        if self.size.height == 1:
            right = Content(" ").join(filter(None, [score, clock]))
            return spread(Content.assemble(stone, name), right, self.size.width)
        side = colour_name(colour) if round.colours_settled else _("Undecided")
        side = _("{colour} (you)").format(colour=side) if self._is_you else side
        below = Content.assemble((" ▸  " if on_turn else "    ", "$primary"), (side, "$muted"))
        lines = [(Content.assemble(stone, " ", name), score), (below, clock)]
        return Content("\n").join(spread(*line, self.size.width) for line in lines)

    def _read_clock(self) -> None:
        match = self.match.at(max(self._now(), self.match.time))
        self.reading = clock_reading(match, self._seat)


def clock_reading(match: Match, seat: int) -> tuple[str, bool]:
    """What a seat's clock shows, and whether it is low."""
    control, round = match.setup.time, match.round
    spent = round.clocks.spent if round.to_act == seat else 0
    parts, low = [], False
    if control.bank:
        left = round.clocks.banks[seat] - spent
        minutes, seconds = divmod(ceil(left / 1000), 60)
        parts.append(f"{minutes}:{seconds:02}")
        low = left <= min(_LOW_MS, control.bank // 3)
    if control.per_move and round.to_act == seat:
        left = control.per_move - spent
        parts.append(_("{seconds}s").format(seconds=ceil(left / 1000)))
        low = low or left <= min(_LOW_MS // 2, control.per_move // 3)
    return " ".join(parts), low
