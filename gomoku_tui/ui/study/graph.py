"""Black's winning chances through a game. A click goes to that move."""

from dataclasses import dataclass
from typing import Final

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_tui.core.lines import Colour
from gomoku_tui.study.review import Review
from gomoku_tui.ui.terminal.ascii import stones_are_letters
from gomoku_tui.ui.widgets.match_view import swatch

_EIGHTHS: Final = " ▁▂▃▄▅▆▇ "
_LEGEND_WIDTH: Final = 4  # A stone of each colour, beside its side of the graph.


class Graph(Widget):
    chances = reactive[tuple[float | None, ...]](())
    mistakes = reactive[frozenset[int]](frozenset())
    current = reactive[int | None](None)

    @dataclass
    class Picked(Message):
        move: int

    def show(self, review: Review, move: int | None) -> None:
        self.chances = tuple(review.chances)
        self.mistakes = frozenset(mistake.number for mistake in review.mistakes)
        self.current = move

    def render(self) -> Content:
        rows = range(self.size.height - 1, -1, -1) if self.chances[1:] else ()
        columns = [self._moves_at(x) for x in range(_LEGEND_WIDTH, self.size.width)]
        legend = {self.size.height - 1: Colour.WHITE, 0: Colour.BLACK}
        return Content("\n").join(
            Content.assemble(
                swatch(self.app, legend[row]) + " " if row in legend else " " * _LEGEND_WIDTH,
                *(self._dot(moves, row) for moves in columns),
            )
            for row in rows
        )

    def on_click(self, event: events.Click) -> None:
        if self.chances:
            self.post_message(self.Picked(self._shown(self._moves_at(event.x))))

    def _moves_at(self, x: int) -> range:
        count, width = len(self.chances), max(1, self.size.width - _LEGEND_WIDTH)
        x = max(0, x - _LEGEND_WIDTH)
        first = min(x * count // width, count - 1)
        return range(first, max(first + 1, min((x + 1) * count // width, count)))

    def _shown(self, moves: range) -> int:
        """Of the moves that share a column, a mistake matters most."""
        return next((move for move in moves if move in self.mistakes), moves[-1])

    def _dot(self, moves: range, row: int) -> tuple[str, str]:
        chance, here, bad = (
            self.chances[self._shown(moves)],
            self.current in moves,
            self._shown(moves) in self.mistakes,
        )
        filled = (
            0 if chance is None else max(0, min(8, round(8 * (chance * self.size.height - row))))
        )
        if stones_are_letters(self.app):
            sign = "?" if bad else "#" if filled >= 4 else " " if chance is None else "."
            return sign, "reverse" if here else ""
        above = "cursor" if here else "barred" if chance is None else "foul" if bad else "white"
        below = "alert" if bad else "shade"
        if filled == 8:
            return " ", f"on $board-{'cursor' if here else below}"
        return _EIGHTHS[filled], f"$board-{below} on $board-{above}"
