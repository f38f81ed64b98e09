"""Draws the winning chances through a game: Black's bars above a midline, White's below."""

from dataclasses import dataclass
from math import ceil
from typing import Final

from textual.content import Content
from textual.geometry import Size, clamp

from gomoku_tui.core.lines import Colour
from gomoku_tui.ui.board.text.sprites import LETTERS

SCALE_WIDTH: Final = 5  # "100%" and a tick.
_LOWER_EIGHTHS: Final = " ▁▂▃▄▅▆▇"
_NUMBER_STEPS: Final = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_COLUMNS_PER_NUMBER: Final = 5
_NARROWEST_BAR_WITH_GAP: Final = 3

Cell = tuple[str, str]  # A character and its style.


@dataclass(frozen=True, slots=True)
class Plot:
    chances: tuple[float | None, ...]  # Black's, after each move. None until it is known.
    mistakes: frozenset[int]
    current: int | None
    size: Size  # With the scale on the left, and a row of move numbers below.
    letters: bool  # Whether the terminal lacks colours or block characters.

    def draw(self) -> Content:
        """Rows are counted from the midline, upwards."""
        rows = range(self._reach, -self._reach - 1, -1)
        columns = [self._column(x, rows) for x in range(self._width)]
        lines = []
        for row, cells in zip(rows, zip(*columns, strict=True), strict=True):
            lines.append(Content.assemble((self._scale_label(row), "$muted"), *cells))
        lines.append(self._move_numbers().pad_left(SCALE_WIDTH))
        return Content("\n").join(lines).simplify()

    def move_at(self, x: int) -> int:
        """Of the moves that share a column, a mistake matters most."""
        moves = self._moves_in(clamp(x, 0, self._width - 1))
        return next((move for move in moves if move in self.mistakes), moves[-1])

    # Places

    @property
    def _width(self) -> int:
        return max(1, self.size.width - SCALE_WIDTH)

    @property
    def _reach(self) -> int:
        """How many rows lie on each side of the midline."""
        return max(1, (self.size.height - 2) // 2)

    def _moves_in(self, x: int) -> range:
        count = len(self.chances)
        first = x * count // self._width
        end = (x + 1) * count // self._width
        return range(first, max(end, first + 1))

    def _bar_of(self, move: int) -> range:
        """Its columns. A wide bar leaves the last one empty."""
        count = len(self.chances)
        if count > self._width:
            x = ((move + 1) * self._width - 1) // count
            return range(x, x + 1)
        first = ceil(move * self._width / count)
        end = ceil((move + 1) * self._width / count)
        has_gap = self._width // count >= _NARROWEST_BAR_WITH_GAP
        return range(first, end - 1 if has_gap else end)

    def _middle_of(self, move: int) -> int:
        bar = self._bar_of(move)
        return bar[(len(bar) - 1) // 2]

    # The bars

    def _column(self, x: int, rows: range) -> list[Cell]:
        move = self.move_at(x)
        chance = self.chances[move]
        height = 0.0
        if chance is not None and x in self._bar_of(move):
            height = (chance - 0.5) * 2 * self._reach
        is_current = self.current is not None and x == self._middle_of(self.current)
        is_mistake = move in self.mistakes and x == self._middle_of(move)
        mark_row = -1 if height > 0 else 1  # Opposite the bar, where there is always room.
        cells = []
        for row in rows:
            if is_mistake and row == mark_row:
                cells.append(self._mistake_mark())
            elif self.letters:
                cells.append(_letter_cell(height, row, is_current=is_current))
            else:
                cells.append(_block_cell(height, row, is_current=is_current))
        return cells

    def _mistake_mark(self) -> Cell:
        style = "bold reverse" if self.letters else "bold $board-white on $board-alert"
        return "?", style

    # The scales

    def _scale_label(self, row: int) -> str:
        quarters, remainder = divmod(2 * (row + self._reach), self._reach)
        has_room = quarters % 2 == 0 or self._reach > 2
        if remainder or not has_room:
            return "│".rjust(SCALE_WIDTH)
        return f"{25 * quarters}%┤".rjust(SCALE_WIDTH)

    def _move_numbers(self) -> Content:
        """Round numbers, but for those that would touch the current move's."""
        count = len(self.chances)
        least_step = _COLUMNS_PER_NUMBER * count / self._width
        step = next((step for step in _NUMBER_STEPS if step >= least_step), count)
        styles = {} if self.current is None else {self.current: "bold reverse $primary"}
        for move in range(0, count, step):
            styles.setdefault(move, "$muted")
        cells: dict[int, Cell] = {}
        for move, style in styles.items():
            digits = str(move)
            centred = self._middle_of(move) - (len(digits) - 1) // 2
            start = clamp(centred, 0, max(0, self._width - len(digits)))
            if cells.keys().isdisjoint(range(start - 1, start + len(digits) + 1)):
                cells |= {x: (digit, style) for x, digit in enumerate(digits, start)}
        return Content.assemble(*(cells.get(x, " ") for x in range(self._width)))


def _covered_eighths(height: float, row: int) -> int:
    """How much of a row a bar covers. It starts in the middle of row 0."""
    if row * height < 0:
        return 0
    start = max(0.0, abs(row) - 0.5)
    end = min(abs(height), abs(row) + 0.5)
    return max(0, round(8 * (end - start)))


def _block_cell(height: float, row: int, *, is_current: bool) -> Cell:
    """Only lower blocks come in eighths, so a bar that hangs down swaps the colours."""
    eighths = _covered_eighths(height, row)
    ground = "$board-cursor" if is_current else "$board-wood"
    bar = "$board-black" if height > 0 else "$board-white"
    if row == 0 and eighths < 2:
        return "─", f"$board-label on {ground}"
    if row == 0 and height > 0:
        return "▄", f"{ground} on {bar}"
    if row == 0:
        return "▄", f"{bar} on {ground}"
    if eighths == 0:
        return " ", f"on {ground}"
    if eighths == 8:
        return " ", f"on {bar}"
    if height > 0:
        return _LOWER_EIGHTHS[eighths], f"{bar} on {ground}"
    return _LOWER_EIGHTHS[8 - eighths], f"{ground} on {bar}"


def _letter_cell(height: float, row: int, *, is_current: bool) -> Cell:
    eighths = _covered_eighths(height, row)
    style = "bold $primary" if is_current else ""
    if row == 0:
        character = "+" if is_current else "-"
    elif eighths == 0:
        character = "|" if is_current else " "
    else:
        letter = LETTERS[Colour.BLACK if height > 0 else Colour.WHITE]
        character = letter if eighths >= 4 else letter.lower()
    return character, style
