"""A whole board without lines or labels, for a room that the usual board does not fit."""

from typing import Final

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from gomoku_tui.core.lines import Colour
from gomoku_tui.core.point import Point
from gomoku_tui.i18n.language import _
from gomoku_tui.ui.board.scene import Scene
from gomoku_tui.ui.board.text.sprites import LETTERS
from gomoku_tui.ui.terminal.ascii import stones_are_letters

_EMPTY_POINT: Final = "."


class Miniature(Widget):
    scene = reactive(Scene(0))

    def render(self) -> Content:
        """If even this does not fit, it says so: a part of the board would mislead."""
        letters = stones_are_letters(self.app)
        lines = self._letter_lines() if letters else self._block_lines()
        if len(lines) > self.size.height or self.scene.size > self.size.width:
            return Content.styled(_("The window is too small for a preview."), "$muted")
        return Content("\n").join(lines)

    def _stone_at(self, x: int, y: int) -> Colour | None:
        spot = self.scene.spots.get(Point(x, y))
        return spot.stone if spot else None

    def _letter_lines(self) -> list[Content]:
        size = self.scene.size
        gap = " " if 2 * size - 1 <= self.size.width else ""
        lines = []
        for y in reversed(range(size)):
            stones = [self._stone_at(x, y) for x in range(size)]
            letters = [LETTERS[stone] if stone else _EMPTY_POINT for stone in stones]
            lines.append(Content(gap.join(letters)))
        return lines

    def _block_lines(self) -> list[Content]:
        """Each character shows two points, one above the other."""
        size = self.scene.size
        lines = []
        for y in range(size - 1, -1, -2):
            styles = [f"{self._colour(x, y - 1)} on {self._colour(x, y)}" for x in range(size)]
            lines.append(Content.assemble(*(("▄", style) for style in styles)))
        return lines

    def _colour(self, x: int, y: int) -> str:
        stone = self._stone_at(x, y)
        if stone:
            return f"$board-{stone}"
        return "$board-wood" if y >= 0 else "$board-outside"
