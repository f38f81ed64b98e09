"""The board: one widget that repaints only the points that change."""

from dataclasses import dataclass, replace
from itertools import groupby
from string import ascii_uppercase
from typing import Final, get_args

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from gomoku_tui.core.point import Point
from gomoku_tui.ui.board.geometry import LEFT_MARGIN, RIGHT_MARGIN, Geometry, centre, star_points
from gomoku_tui.ui.board.scene import Paint, Scene, Spot
from gomoku_tui.ui.board.sprites import Crossing, Dot, sprite
from gomoku_tui.ui.terminal import stones_are_letters

_SCROLL_MARGIN: Final = 2
# Without colour, these grounds are shown in reverse video.
_REVERSED: Final = ("cursor", "lit", "foul", "black")


class Board(Widget):
    COMPONENT_CLASSES = {f"board--{paint}" for paint in get_args(Paint)}

    scene: var[Scene] = var(Scene(0), init=False)
    cursor: var[Point | None] = var(None, init=False)

    @dataclass
    class Clicked(Message):
        point: Point

    def __init__(self, scene: Scene, cursor: Point | None = None) -> None:
        super().__init__()
        self.set_reactive(Board.scene, scene)
        self.set_reactive(Board.cursor, cursor)
        self._geometry = Geometry.fit(scene.size, Size(0, 0))
        self._fitted_to = (0, Size(0, 0))
        self.always_clickable = False
        self._followed = self._last_cursor = cursor or centre(scene.size)
        self._styles: dict[tuple[Paint, Paint, bool], Style] = {}

    @property
    def geometry(self) -> Geometry:
        if self._fitted_to != (wanted := (self.scene.size, self.size)):
            self._fitted_to = wanted
            self._geometry = Geometry.fit(*wanted).showing(self._followed, self.scene.size)
        return self._geometry

    def follow(self, point: Point, margin: int = _SCROLL_MARGIN) -> None:
        """Scroll a point into view, and keep it there through a resize."""
        self._followed = point
        if (scrolled := self.geometry.showing(point, margin)) != self._geometry:
            self._geometry = scrolled
            self.refresh()

    def follow_last_move(self) -> None:
        self.follow(self.scene.last or centre(self.scene.size))

    def move_cursor(self, point: Point) -> None:
        self.cursor = point = self.geometry.clamp(point)
        self.follow(point)

    def show_cursor(self, shown: bool) -> None:
        """A cursor comes back where it was hidden."""
        if not shown:
            self._last_cursor, self.cursor = self.cursor or self._last_cursor, None
        elif not self.cursor:
            self.move_cursor(self._last_cursor)

    def step_cursor(self, right: int, up: int) -> None:
        if self.cursor:
            self.move_cursor(Point(self.cursor.x + right, self.cursor.y + up))

    def watch_cursor(self, old: Point | None, new: Point | None) -> None:
        self._repaint({point for point in (old, new) if point})

    def watch_scene(self, old: Scene, new: Scene) -> None:
        if old.size == new.size:
            self._repaint({point for point, _spot in old.spots.items() ^ new.spots.items()})
        else:
            self.refresh(layout=True)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        # No scrolling here, or the board would slide away from under the pointer.
        if self.cursor and self.geometry.grid.contains_point(event.offset):
            self.cursor = self.geometry.nearest_point(event.offset)

    def on_click(self, event: events.Click) -> None:
        point = self.geometry.nearest_point(event.offset)
        if not self.geometry.grid.contains_point(event.offset):
            self.follow(point)
        elif (self.cursor or self.always_clickable) and event.button == 1:
            self.cursor = point
            self.post_message(self.Clicked(point))

    def on_mouse_scroll_up(self) -> None:
        self._scroll_rows(1)

    def on_mouse_scroll_down(self) -> None:
        self._scroll_rows(-1)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._styles.clear()

    def render_line(self, y: int) -> Strip:
        geometry = self.geometry
        grid, (width, height) = geometry.grid, geometry.extent
        if geometry.framed and y in (0, height - 1):
            dots = [self._rim(lower=y > 0)] * width
        elif grid.y <= y < grid.bottom:
            dots = self._row(y - grid.y)
        else:
            columns = ascii_uppercase[geometry.left :][: geometry.columns]
            letters = "".join(f"{letter:^{geometry.cell.width}}" for letter in columns)
            dots = _label(" " * LEFT_MARGIN + letters + " " * RIGHT_MARGIN)
        return Strip(
            Segment("".join(dot.character for dot in run), self._style(*look))
            for look, run in groupby(dots, lambda dot: (dot.ink, dot.ground, dot.underline))
        )

    def _rim(self, *, lower: bool) -> Dot:
        if self.app.native_ansi_color:
            return Dot(" ", "wood", "wood")
        # Many fonts leave a gap above the upper half block, so the lower rim swaps colours.
        return Dot("▄", "outside", "wood") if lower else Dot("▄", "wood", "outside")

    def _row(self, line: int) -> list[Dot]:
        geometry, letters = self.geometry, stones_are_letters(self.app)
        from_top, within = divmod(line, geometry.cell.height)
        y = geometry.bottom + geometry.rows - 1 - from_top
        number = y + 1 if within == (geometry.cell.height - 1) // 2 else ""
        dots = _label(f"{number:>{LEFT_MARGIN - (geometry.cell.width != 3)}}".ljust(LEFT_MARGIN))
        stars, edge = star_points(geometry.size), geometry.size - 1
        for x in range(geometry.left, geometry.left + geometry.columns):
            point = Point(x, y)
            spot = self.scene.spots.get(point, Spot())
            if point == self.cursor:
                spot = spot._replace(ground="cursor")
            crossing = Crossing(x > 0, x < edge, y < edge, y > 0, point in stars)
            dots += sprite(spot, crossing, geometry.cell, letters)[within]
        return dots + _label(" " * RIGHT_MARGIN)

    def _style(self, ink: Paint, ground: Paint, underline: bool) -> Style:
        if (look := (ink, ground, underline)) not in self._styles:
            if ground == "cursor" and ink in ("line", "label", "alert"):
                ink = "white"
            self._styles[look] = Style(
                color=self.get_component_styles(f"board--{ink}").color.rich_color,
                bgcolor=self.get_component_styles(f"board--{ground}").color.rich_color,
                underline=underline or None,
                reverse=(self.app.no_color and ground in _REVERSED) or None,
            )
        return self._styles[look]

    def _repaint(self, points: set[Point]) -> None:
        grid = self.geometry.grid
        regions = (self.geometry.region_of(point) for point in points)
        if in_view := [region for region in regions if grid.contains_region(region)]:
            self.refresh(*in_view)

    def _scroll_rows(self, up: int) -> None:
        geometry = self.geometry
        if 0 <= (bottom := geometry.bottom + up) <= geometry.size - geometry.rows:
            self._geometry = replace(geometry, bottom=bottom)
            self.refresh()


def _label(text: str) -> list[Dot]:
    return [Dot(character, "label", "wood") for character in text]
