"""The review's graph. A click goes to that move."""

from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_tui.study.review import Review
from gomoku_tui.ui.study.plot import SCALE_WIDTH, Plot
from gomoku_tui.ui.terminal.ascii import stones_are_letters


class Graph(Widget):
    chances = reactive[tuple[float | None, ...]]((None,))
    mistakes = reactive[frozenset[int]](frozenset())
    current = reactive[int | None](None)

    @dataclass
    class Picked(Message):
        move: int

    def show(self, review: Review, move: int | None) -> None:
        self.chances = tuple(review.chances)
        self.mistakes = frozenset(mistake.number for mistake in review.mistakes)
        self.current = move

    @property
    def _plot(self) -> Plot:
        letters = stones_are_letters(self.app)
        return Plot(self.chances, self.mistakes, self.current, self.size, letters)

    def render(self) -> Content:
        return self._plot.draw()

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Picked(self._plot.move_at(event.x - SCALE_WIDTH)))
