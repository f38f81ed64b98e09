"""The name of the game, on a row of stones."""

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from gomoku_tui.core.lines import Colour
from gomoku_tui.ui.board.scene import Spot
from gomoku_tui.ui.board.text.sprites import Crossing, sprite
from gomoku_tui.ui.terminal.ascii import stones_are_letters

_NAME = "GOMOKU"


class Logo(Widget):
    def render(self) -> Content:
        if self.size.height < 5 or self.app.native_ansi_color or stones_are_letters(self.app):
            return Content.styled("  ".join(_NAME), "bold $primary")
        crossing = Crossing(left=True, right=True, up=True, down=True, star=False)
        colours = [Colour.BLACK, Colour.WHITE] * 3
        stones = [Spot(colour, text=letter) for colour, letter in zip(colours, _NAME, strict=True)]
        sprites = [sprite(spot, crossing, Size(6, 3), False) for spot in stones]
        margin = Content.styled(" ", "on $board-wood")
        rows = [
            Content.assemble(
                margin,
                margin,
                *(
                    (dot.character, f"bold $board-{dot.ink} on $board-{dot.ground}")
                    for each in sprites
                    for dot in each[row]
                ),
                margin,
            )
            for row in range(3)
        ]
        rim = Content("▄" * rows[0].cell_length)
        top, bottom = rim.stylize("$board-wood"), rim.stylize("$background on $board-wood")
        return Content("\n").join([top, *rows, bottom])
