"""The base of the widgets that draw their own lines, and repaint only those that change."""

from itertools import zip_longest

from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from gomoku_tui.ui.terminal.ascii import stones_are_letters
from gomoku_tui.ui.widgets.page import linked


class LineView(Widget):
    """Define `draw`, and call `redraw` when its result may have changed."""

    def __init__(self, *, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._drawn: list[Content] = []
        self._drawn_for: object = None

    def draw(self) -> list[Content]:
        """The lines from the top. None may be wider than the widget."""
        raise NotImplementedError

    def redraw(self) -> None:
        if self._drawn_for is None:  # The first paint is still to come.
            return
        before = self._drawn
        self._draw_now()
        pairs = zip_longest(before, self._drawn, fillvalue=Content())
        changed = [y for y, (old, new) in enumerate(pairs) if not old.is_same(new)]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._conditions() != self._drawn_for:
            self._draw_now()
        return super().render_lines(crop)

    def _conditions(self) -> object:
        return self.size, stones_are_letters(self.app)

    def _draw_now(self) -> None:
        self._drawn_for = self._conditions()
        self._drawn = self.draw()

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        if y >= len(self._drawn) or not self._drawn[y]:
            return Strip.blank(width, self.visual_style.rich_style)
        return Visual.to_strips(self, self._drawn[y], width, 1, self.visual_style, pad=True)[0]


def centred(text: Content, width: int) -> Content:
    fitted = text.truncate(width, ellipsis=True)
    return fitted.pad_left((width - fitted.cell_length) // 2)


def button_line(label: str, action: str, width: int) -> Content:
    """It looks like a button, and a click on it runs an action of the page."""
    text = centred(Content(label), width).truncate(width, pad=True)
    return linked(text.stylize("$focus-ink on $focus-ground $focus-style"), action)


def wrapped(text: Content, width: int) -> list[Content]:
    return [line.rstrip() for line in text.wrap(max(1, width), overflow="fold")]


def rule(width: int, left: str = "", right: str = "") -> Content:
    """A horizontal line, with a heading at either end."""
    start = Content.styled(f"{left} " if left else "", "$muted")
    end = Content.styled(f" {right}" if right else "", "$muted")
    line = "─" * (width - start.cell_length - end.cell_length)
    return Content.assemble(start, (line, "$edge"), end)


def side_by_side(columns: list[list[Content]], width: int, gap: int = 0) -> list[Content]:
    """Each column is cut or padded to `width`."""
    rows = zip_longest(*columns, fillvalue=Content())
    space = Content(" " * gap)
    return [
        space.join(cell.truncate(width, ellipsis=True, pad=True) for cell in row) for row in rows
    ]
