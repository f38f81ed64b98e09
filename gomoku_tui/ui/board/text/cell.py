"""The characters that one point of the board takes up."""

from typing import Literal, NamedTuple

from gomoku_tui.ui.board.palette import Paint

# Letters are ASCII. Blocks are in every font. Smooth needs a terminal that draws wedges itself,
# and lets a large circle spread over the space after it.
Glyphs = Literal["letters", "blocks", "smooth"]
Rule = Literal["", "underline", "strike"]


class Dot(NamedTuple):
    """One character, and how it looks."""

    character: str
    ink: Paint
    ground: Paint
    rule: Rule = ""
    bold: bool = False


Sprite = list[list[Dot]]


class Cell(NamedTuple):
    """A square: twice as many columns as rows."""

    height: int
    glyphs: Glyphs

    @property
    def width(self) -> int:
        return 2 * self.height

    @property
    def has_gap(self) -> bool:
        """Whether neighbours share a column, which puts each point in the middle of a character.

        Otherwise a point lies between two columns.
        """
        if self.glyphs == "smooth" and self.height <= 2:  # Two columns wide, and three.
            return self.height == 2
        return self.glyphs == "letters" or self.height % 2 == 1

    @property
    def has_ruled_line(self) -> bool:
        """No glyph has a crossing on its edge, so such a level line is an underline or a strike."""
        if self.glyphs == "letters":
            return False
        return self.height % 2 == 0 or not self.has_gap

    @property
    def own_width(self) -> int:
        return self.width - 1 if self.has_gap else self.width

    @property
    def middle_column(self) -> int:
        return self.height - 1

    @property
    def middle_row(self) -> int:
        return (self.height - 1) // 2
