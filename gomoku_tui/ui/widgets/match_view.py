"""The base of the widgets that show a part of the match."""

from operator import attrgetter
from typing import Any

from textual.app import App
from textual.content import Content
from textual.reactive import Initialize, var

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.match import Match
from gomoku_tui.ui.board.text.sprites import LETTERS
from gomoku_tui.ui.terminal.ascii import stones_are_letters
from gomoku_tui.ui.widgets.line_view import LineView


class MatchView(LineView):
    """Bind `match` to the screen's, and draw it in `draw`."""

    match: var[Match] = var(Initialize(attrgetter("_first_match")), init=False)

    def __init__(self, match: Match, *, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._first_match = match  # A binding takes effect only after the widget has mounted.

    def watch_match(self) -> None:
        self.redraw()


def swatch(app: App[Any], colour: Colour) -> Content:
    """A stone on a piece of the board, so that it looks the same on any background."""
    glyph = LETTERS[colour] if stones_are_letters(app) else "●"
    return Content.styled(f" {glyph} ", f"not bold $board-{colour} on $board-wood")


def spread(left: Content, right: Content, width: int) -> Content:
    """One line with its parts at both ends. The left one is cut if they do not fit."""
    room = max(1, width - right.cell_length - 1)
    return Content.assemble(left.truncate(room, ellipsis=True, pad=True), " ", right)
