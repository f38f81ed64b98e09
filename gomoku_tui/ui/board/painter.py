"""A painter turns a scene into what the terminal shows. The app has one for all its boards."""

from typing import Any, Protocol, cast

from textual.app import App
from textual.geometry import Size
from textual.strip import Strip

from gomoku_tui.ui.board.geometry import Geometry
from gomoku_tui.ui.board.scene import Spots


class Painter(Protocol):
    def fit(self, size: int, room: Size) -> Geometry:
        """The largest board that fits, or else as many of the smallest points as do."""

    def render_line(self, geometry: Geometry, spots: Spots, y: int) -> Strip: ...


class _HasPainter(Protocol):
    painter: Painter


def painter_of(app: App[Any]) -> Painter:
    return cast(_HasPainter, app).painter
