"""Sends the terminal only the cells that changed.

Textual repaints from a widget's left edge up to the change, which on a crowded row of stones is
thousands of bytes for one cursor key. This is the one use of its private compositor.
"""

from rich.console import Console, RenderableType
from rich.control import Control
from textual._compositor import ChopsUpdate


class _TightUpdate(ChopsUpdate):
    def render_segments(self, console: Console) -> str:
        output = []
        for y, left, right in self.spans:
            for end, (start, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or start >= right or end <= left:
                    continue
                if len(strip.text) == strip.cell_length:  # Never cut through a wide character.
                    first = max(start, left)
                    strip, start = strip.crop(first - start, min(end, right) - start), first
                output += [Control.move_to(start, y).segment.text, strip.render(console)]
        return "".join(output)


def tightened(update: RenderableType | None) -> RenderableType | None:
    if isinstance(update, ChopsUpdate):
        return _TightUpdate(update.chops, update.spans, update.chop_ends)
    return update
