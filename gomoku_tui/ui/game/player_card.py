"""A player's name, colour, score and clock."""

from typing import Any, Final

from textual.app import App
from textual.content import Content

from gomoku_tui.core.match import Match
from gomoku_tui.i18n.game import colour_name, full_names, points
from gomoku_tui.i18n.language import _
from gomoku_tui.play.seat import Seat
from gomoku_tui.ui.game.clock_reading import as_of_now, clock_reading
from gomoku_tui.ui.game.ticking_view import TickingView
from gomoku_tui.ui.widgets.match_view import spread, swatch

_SCORE_WIDTH: Final = 7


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
        reading = clock_reading(as_of_now(match, viewer), seat)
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


class PlayerCard(TickingView):
    """The player who is to act, in a dialog."""

    def draw(self) -> list[Content]:
        player = PlayerLines(self.app, self.match, self.match.round.to_act, self.seat)
        if self.size.height == 1:
            return [player.one_line(self.size.width)]
        return player.two_lines(self.size.width)
