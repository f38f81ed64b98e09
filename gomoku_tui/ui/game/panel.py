"""The panel of the game screen. The more room it has, the more it shows."""

from typing import Final

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from gomoku_tui.core.match import Match
from gomoku_tui.core.named_openings import opening_of
from gomoku_tui.i18n.game import computer_is_thinking, move_count, round_name
from gomoku_tui.i18n.language import _
from gomoku_tui.i18n.terms import named_opening_text
from gomoku_tui.play.seat import Seat
from gomoku_tui.ui.board.page import BoardPage
from gomoku_tui.ui.game.player_card import PlayerLines
from gomoku_tui.ui.game.sections import key_lines, move_lines, round_lines, term_lines
from gomoku_tui.ui.game.ticking_view import TickingView
from gomoku_tui.ui.game.turn_prompt import SPIN_SECONDS, prompt_lines, prompt_text
from gomoku_tui.ui.widgets.line_view import centred, rule, side_by_side

_LOWEST_WITH_BLANK_LINES: Final = 30
_LOWEST_WITH_TWO_LINES_A_PLAYER: Final = 12
_LOWEST_WITH_RULE_BELOW_PLAYERS: Final = 7
_MOVE_ROWS_BEFORE_ROUNDS: Final = 3  # The moves keep so many rows before anything else shows.
_MOVE_ROWS_BEFORE_REFERENCE: Final = 7
_FEWEST_ROWS_FOR_KEYS: Final = 4


class Panel(Widget):
    """The frame around the summary and the chat."""

    def __init__(self, *parts: Widget) -> None:
        super().__init__(*parts, classes="panel")


class MatchSummary(TickingView):
    def __init__(self, match: Match, seat: Seat, page: BoardPage) -> None:
        super().__init__(match, seat, page.services.local_games.time_source)
        self._page = page
        self._spins = 0

    def on_mount(self) -> None:
        self._show_round_number()
        self.watch(self._page.board, "cursor", self.redraw, init=False)
        if any(self.match.setup.computers):
            self.set_interval(SPIN_SECONDS, self._spin)

    def watch_match(self) -> None:
        self._spins = 0
        self._show_round_number()
        super().watch_match()

    def _show_round_number(self) -> None:
        panel = self.parent
        opening = named_opening_text(opening_of(self.match.round.position))
        name = _("Game") if self.match.setup.single_game else round_name(len(self.match.rounds))
        title = " · ".join(filter(None, [name, opening]))
        if isinstance(panel, Panel) and panel.border_title != title:
            panel.border_title = title

    def _spin(self) -> None:
        if computer_is_thinking(self.match):
            self._spins += 1
            self.redraw()

    def draw(self) -> list[Content]:
        lines = self._players()
        lines += self._prompt(self.size.height - len(lines))
        return lines + self._lists(self.size.height - len(lines))

    def _players(self) -> list[Content]:
        width, height = self.size
        first, second = (PlayerLines(self.app, self.match, seat, self.seat) for seat in (0, 1))
        if height >= _LOWEST_WITH_TWO_LINES_A_PLAYER:
            return [*first.two_lines(width), *second.two_lines(width), rule(width)]
        if height >= _LOWEST_WITH_RULE_BELOW_PLAYERS:
            return [first.one_line(width), second.one_line(width), rule(width)]
        if height > 2:
            return [first.one_line(width), second.one_line(width)]
        half = (width - 1) // 2
        return side_by_side([[first.half_line(half)], [second.half_line(half)]], half, gap=1)

    def _prompt(self, rows: int) -> list[Content]:
        text = prompt_text(self.match, self._page.services.local_games.pool, self._spins)
        if rows <= 1:
            return [centred(Content.styled(text, "bold $primary"), self.size.width)]
        return prompt_lines(self.match, text, self.size.width)[:rows]

    def _lists(self, rows: int) -> list[Content]:
        """The moves take the rows that the other lists leave."""
        if rows < 1:
            return []
        width = self.size.width
        moves = self.match.round.position.moves
        heading = self._heading(move_count(len(moves)), self._cursor_text())
        rows -= len(heading)
        below = self._rounds(min(rows - _MOVE_ROWS_BEFORE_ROUNDS, max(4, rows // 3)))
        below += self._reference(rows - len(below) - _MOVE_ROWS_BEFORE_REFERENCE)
        shown = () if self.match.position_hidden else moves
        return [*heading, *move_lines(shown, Size(width, rows - len(below))), *below]

    def _heading(self, left: str, right: str = "") -> list[Content]:
        line = rule(self.size.width, left, right)
        return [Content(), line] if self.size.height >= _LOWEST_WITH_BLANK_LINES else [line]

    def _cursor_text(self) -> str:
        """Of one width for every point, so that a step of the cursor changes few cells."""
        cursor = self._page.board.cursor
        label = _("Cursor")
        return f"{label} {cursor!s:3}" if cursor else ""

    def _rounds(self, rows: int) -> list[Content]:
        earlier = self.match.rounds[:-1]
        heading = self._heading(_("Rounds"))
        rows -= len(heading)
        if not earlier or rows < 1:
            return []
        return heading + round_lines(earlier, self.size.width)[-rows:]

    def _reference(self, rows: int) -> list[Content]:
        """The terms and the keys, each of them whole or not at all."""
        if rows < 2:
            return []
        terms = self._heading(_("Terms")) + term_lines(self.match.setup, self.size.width)
        rows -= len(terms)
        if rows < 0:
            return []
        if rows < _FEWEST_ROWS_FOR_KEYS:  # Listing them only to drop them would slow every tick.
            return terms
        keys = self._heading(_("Keys")) + key_lines(self._page, self.size.width)
        return terms + keys if len(keys) <= rows else terms
