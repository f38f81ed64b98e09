"""A copy of what the terminal shows, so that only the cells that change are sent."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, NamedTuple

from rich.cells import split_graphemes
from rich.segment import Segment
from textual.geometry import Offset, Region, Size

from gomoku_tui.ui.terminal.colours import Pen, change_pen, pen_of

# A widget fills the place of a picture with this noncharacter. Where it reaches the frame, nothing
# covers the picture.
PICTURE_CELL: Final = "\ufdd0"

_WORD: Final = re.compile(r"[a-z]{2}|[a-z]\d")


class _Cell(NamedTuple):
    text: str  # Empty in the right half of a wide character.
    pen: Pen


_UNKNOWN: Final = _Cell("\0", Pen())
_PICTURE: Final = _Cell(PICTURE_CELL, Pen().for_spaces())


def move_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


class Frame:
    def __init__(self, size: Size, colours: int) -> None:
        self.size = size
        self._colours = colours
        self._rows = [[_UNKNOWN] * size.width for _y in range(size.height)]
        self._pen: Pen | None = None
        self.wiped = Region()  # Around the cells of pictures that the last update blanked.

    def update(self, pieces: Iterable[tuple[Offset, Iterable[Segment]]]) -> str:
        """Takes parts of lines, and returns what to write to show them."""
        output = []
        cursor = None
        wiped = []
        for (x, y), segments in pieces:
            row = self._rows[y]
            for segment in segments:
                cells = _cells_of(segment.text, pen_of(segment.style, self._colours))
                old_cells = row[x : x + len(cells)]
                if cells != old_cells:
                    start, end = _span_to_write(segment.text, old_cells, cells)
                    if cursor != (x + start, y):
                        output.append(move_to(x + start, y))
                    output.append(self._write(cells[start:end]))
                    cursor = (x + end, y)
                    if cells[0] is _PICTURE:
                        wiped.append(Region(x + start, y, end - start, 1))
                    row[x : x + len(cells)] = cells
                x += len(cells)
        self.wiped = Region.from_union(wiped) if wiped else Region()
        return "".join(output)

    def _write(self, cells: list[_Cell]) -> str:
        pen = next((cell.pen for cell in cells if cell.pen.ink), cells[0].pen)
        escape_code, self._pen = change_pen(self._pen, pen)
        return escape_code + "".join(cell.text for cell in cells).replace(PICTURE_CELL, " ")

    def picture_parts(self, region: Region) -> list[Region]:
        """The rectangles of a region in which a picture is not covered."""
        region = region.intersection(self.size.region)
        parts: dict[tuple[int, int, int], Region] = {}  # By left, right and bottom edge.
        for y in region.line_range:
            cells = self._rows[y][region.x : region.right]
            flags = bytes(cell is _PICTURE for cell in cells)
            for run in re.finditer(b"\1+", flags):
                left = region.x + run.start()
                right = region.x + run.end()
                above = parts.pop((left, right, y), None)
                top = above.y if above else y
                parts[left, right, y + 1] = Region.from_corners(left, top, right, y + 1)
        return list(parts.values())


@lru_cache(maxsize=2048)
def _cells_of(text: str, pen: Pen) -> list[_Cell]:
    if text.startswith(PICTURE_CELL):  # Without its pen, which a dialog would dim.
        return [_PICTURE] * len(text)
    space = _Cell(" ", pen.for_spaces())
    if text.isascii():
        return [space if character == " " else _Cell(character, pen) for character in text]
    cells = []
    graphemes, _width = split_graphemes(text)
    for start, end, width in graphemes:
        grapheme = text[start:end]
        if width:
            cells.append(space if grapheme == " " else _Cell(grapheme, pen))
            cells += [_Cell("", pen)] * (width - 1)
    return cells


def _span_to_write(text: str, old: list[_Cell], new: list[_Cell]) -> tuple[int, int]:
    wanted = [x for x, cell in enumerate(new) if x >= len(old) or cell != old[x]]
    if _WORD.search(text):  # Words go whole, for scripts and screen readers that read the stream.
        wanted += [x for x, cell in enumerate(new) if cell.text != " "]
    start = min(wanted)
    end = max(wanted) + 1
    while start > 0 and not new[start].text:
        start -= 1
    while end < len(new) and not new[end].text:
        end += 1
    return start, end
